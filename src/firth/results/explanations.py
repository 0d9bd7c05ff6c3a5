"""Why two words are alike, and where a score comes from."""

from typing import NamedTuple

from firth.errors import plural
from firth.results.contract import Result
from firth.results.layout import Details, Heading, Layout, Quotation, ResultTable

# A smaller part of a score would be shown as zero.
_VISIBLE = 0.0005


class Contribution(NamedTuple):
    """One context's part in a cosine, and its count with each of the two words."""

    context: str
    offset: int | None
    contribution: float
    count_a: float
    count_b: float


class _Explanation(NamedTuple):
    a: str
    b: str
    cosine: float
    context_cosine: float
    shared: int
    contexts: list[Contribution]
    apart_a: list[Contribution]
    apart_b: list[Contribution]


class Explanation(_Explanation, Result):
    """Why two words are alike.

    `cosine` is that of their vectors, and `context_cosine` that of their uncompressed rows.
    `contexts` lists what they share, and its contributions add up to `context_cosine`. `apart_a`
    and `apart_b` list the contexts much stronger for one word, which make up the rest of 1.
    """

    def __repr__(self) -> str:
        cosines = f"cosine {self.cosine:.3f}, context cosine {self.context_cosine:.3f}"
        return f"<firth.Explanation of {self.a!r} and {self.b!r}: {cosines}>"

    def layout(self) -> Layout:
        yield Details(zip(self._fields[:5], self, strict=False))
        yield f"Cosine of the vectors: {self.cosine:.3f}"
        yield from self.rows_compared()

    def rows_compared(self) -> Layout:
        """The part of the layout that concerns the uncompressed rows."""
        yield (
            f"Cosine of the uncompressed rows: {self.context_cosine:.3f}, the sum over "
            f"{plural(self.shared, 'shared context')}"
        )
        for name, rows, title in (
            ("contexts", self.contexts, "Shared contexts"),
            ("apart_a", self.apart_a, f"More with {self.a}"),
            ("apart_b", self.apart_b, f"More with {self.b}"),
        ):
            yield ResultTable(name, rows, title, empty="There are none.")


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


class _Trace(NamedTuple):
    a: str
    b: str | None
    score: float
    from_contexts: float
    from_spelling: float
    from_prior: float
    remainder: float
    contexts: list[Part]
    documents: list[Source] | None


class Trace(_Trace, Result):
    """Where a cosine or an axis score comes from.

    `score` is the sum of the four numbers after it. `remainder` is what the solver's tolerance and
    rounding leave. The parts of all contexts add up to `from_contexts`, and so do those of all
    documents. `b` is None for an axis, and `documents` is None without a corpus.
    """

    def __repr__(self) -> str:
        other = "on an axis" if self.b is None else f"and {self.b!r}"
        return f"<firth.Trace of {self.a!r} {other}: {self.score:.3f}>"

    def layout(self) -> Layout:
        yield Details(zip(self._fields[:7], self, strict=False), documents=None)
        parts = {
            "from contexts": self.from_contexts,
            "from spelling": self.from_spelling,
            "from the prior": self.from_prior,
            "left by the solver's tolerance": self.remainder,
        }
        named = [f"{part:.3f} {name}" for name, part in parts.items() if abs(part) >= _VISIBLE]
        title = "Score on the axis" if self.b is None else "Cosine of the vectors"
        yield f"{title}: {self.score:.3f}" + f", which is {', '.join(named)}" * (len(named) > 1)
        title, none = "The contexts that add most", "None of it comes from contexts."
        yield ResultTable("contexts", self.contexts, title, empty=none)
        if self.contexts:
            listed = sum(each.part for each in self.contexts)
            yield f"These make {listed:.3f}, and the others {self.from_contexts - listed:.3f}."
        if self.documents is not None:
            yield ResultTable("documents", self.documents, None)
            yield Heading("The documents that add most")
            for each in self.documents:
                yield Quotation(each.id, each.left, each.word, each.right, f"{each.part:.4f}")
            if not self.documents:
                yield "The text has none."
