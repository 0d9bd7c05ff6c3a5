"""The named tuples that queries return, and the ranking behind them."""

from typing import NamedTuple

import numpy as np

from firth.arrays import Array
from firth.errors import SettingError


class Neighbour(NamedTuple):
    word: str
    cosine: float


class Associate(NamedTuple):
    """A context: its place beside the word (None for the window), its weight and its raw count."""

    word: str
    offset: int | None
    score: float
    count: float  # type: ignore[assignment]


class Completion(NamedTuple):
    """An answer to an analogy."""

    word: str
    score: float


class Phrase(NamedTuple):
    phrase: str
    frequency: int
    npmi: float


class Hit(NamedTuple):
    """A document that a search found."""

    id: str
    score: float
    snippet: str


class Term(NamedTuple):
    word: str
    weight: float


class DocumentVectors(NamedTuple):
    """A float32 row for each id."""

    ids: list[str]
    vectors: Array


def best(scores: Array, n: int) -> list[tuple[int, float]]:
    """The places and values of the n largest scores above -inf, largest first, ties by place."""
    if isinstance(n, bool) or not isinstance(n, int | np.integer) or n < 1:
        raise SettingError(f"-n must be a whole number, at least 1; it is {n!r}.")
    floor = np.partition(scores, -n)[-n] if n < len(scores) else -np.inf
    candidates = np.flatnonzero((scores >= floor) & (scores > -np.inf))
    chosen = candidates[np.argsort(-scores[candidates], kind="stable")[: min(n, len(scores))]]
    return list(zip(chosen.tolist(), scores[chosen].tolist(), strict=True))
