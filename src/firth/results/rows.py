"""The named tuples that queries return."""

from typing import Any, NamedTuple, TypeVar

from firth.engines.arrays import Array
from firth.results import markup

T = TypeVar("T")

_ROWS_SHOWN = 50


class Answers(list[T]):
    """A list of named tuples, which a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return as_html(self)


def as_html(answers: list[Any], title: str = "", most: int = _ROWS_SHOWN) -> markup.Markup:
    part = f"the first {most} of {len(answers):,}" if len(answers) > most else ""
    caption = ": ".join(filter(None, [title, part])) if answers or title else "No answers"
    return markup.table([each._asdict() for each in answers[:most]], caption, p=".2g", q=".2g")


class Neighbour(NamedTuple):
    """A word, and its cosine with the query."""

    word: str
    cosine: float


class Associate(NamedTuple):
    """A context of a word, with its score and its count.

    `offset` is -1 or +1 for the word just before or after, and None for the window.
    """

    word: str
    offset: int | None
    score: float
    count: float  # type: ignore[assignment]


class Completion(NamedTuple):
    """An answer to an analogy."""

    word: str
    score: float


class Contribution(NamedTuple):
    """One context's part in a cosine, and its count with each of the two words."""

    context: str
    offset: int | None
    contribution: float
    count_a: float
    count_b: float


class Explanation(NamedTuple):
    """Why two words are alike.

    `cosine` is that of their vectors, and `context_cosine` that of their uncompressed rows.
    `contexts` lists what they share, and its contributions add up to `context_cosine`. `apart_a`
    and `apart_b` list the contexts much stronger for one word, which make up the rest of 1.
    """

    a: str
    b: str
    cosine: float
    context_cosine: float
    shared: int
    contexts: list[Contribution]
    apart_a: list[Contribution]
    apart_b: list[Contribution]

    def __repr__(self) -> str:
        cosines = f"cosine {self.cosine:.3f}, context cosine {self.context_cosine:.3f}"
        return f"<firth.Explanation of {self.a!r} and {self.b!r}: {cosines}>"

    def _parts(self) -> dict[str, list[Contribution]]:
        return {
            "Shared contexts": self.contexts,
            f"More with {self.a}": self.apart_a,
            f"More with {self.b}": self.apart_b,
        }

    def _repr_html_(self) -> str:
        cosines = {name: getattr(self, name) for name in self._fields[:5]}
        parts = (as_html(rows, title, 10) for title, rows in self._parts().items())
        return markup.join([markup.table([cosines]), parts])


class Part(NamedTuple):
    """One context's part in a score, and its count with each word. An axis has no `count_b`."""

    context: str
    offset: int | None
    part: float
    count_a: float
    count_b: float | None


class Source(NamedTuple):
    """A document, its part in a score, and its line that adds most."""

    id: str
    part: float
    left: str
    word: str
    right: str


class Trace(NamedTuple):
    """Where a cosine or an axis score comes from.

    `score` is the sum of the four numbers after it. `remainder` is what the solver's tolerance and
    rounding leave. The parts of all contexts add up to `from_contexts`, and so do those of all
    documents. `b` is None for an axis, and `documents` is None without a corpus.
    """

    a: str
    b: str | None
    score: float
    from_contexts: float
    from_spelling: float
    from_prior: float
    remainder: float
    contexts: list[Part]
    documents: list[Source] | None

    def __repr__(self) -> str:
        other = "on an axis" if self.b is None else f"and {self.b!r}"
        return f"<firth.Trace of {self.a!r} {other}: {self.score:.3f}>"

    def _repr_html_(self) -> str:
        sums = markup.table([dict(zip(self._fields[:7], self, strict=False))])
        documents = [] if self.documents is None else as_html(self.documents, "Documents", 10)
        return markup.join([sums, as_html(self.contexts, "Contexts", 10), documents])


class Collocate(NamedTuple):
    """A word found in another's span: how often, how often by chance, and how strongly."""

    word: str
    count: int  # type: ignore[assignment]
    frequency: int
    expected: float
    logdice: float
    log_likelihood: float


class Projection(NamedTuple):
    """A word's place along an axis or a dimension."""

    word: str
    score: float


class Departure(NamedTuple):
    """A word, its vector's cosine with its prior, and the share of it that is the text's own."""

    word: str
    cosine: float
    own: float


class Dimension(NamedTuple):
    """The words at each end of a singular vector, the furthest first. The first number is 1."""

    number: int
    singular_value: float
    low: list[str]
    high: list[str]


class Line(NamedTuple):
    """A use of a word, as the text has it, and the id of its document."""

    id: str
    left: str
    word: str
    right: str


class Phrase(NamedTuple):
    """A phrase that was joined, how often it occurs, and its normalised PMI."""

    phrase: str
    frequency: int
    npmi: float


class Hit(NamedTuple):
    """A document that a search found."""

    id: str
    score: float
    snippet: str


class Match(NamedTuple):
    """Why a document was found.

    `matched` are the query's words that it has, and `related` its other words that add most to its
    cosine with the query.
    """

    matched: list[str]
    related: list[str]


class Term(NamedTuple):
    """A word, and its weight in a document."""

    word: str
    weight: float


class DocumentVectors(NamedTuple):
    """Documents' ids, and a float32 array with a row for each."""

    ids: list[str]
    vectors: Array
