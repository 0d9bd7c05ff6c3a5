"""The named tuples that queries return."""

from typing import NamedTuple

from firth.engines.arrays import Array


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
