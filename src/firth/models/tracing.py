"""Split a cosine or an axis score into exact parts by context."""

from collections.abc import Iterable, Sequence

import numpy as np

from firth.engines.arrays import Array
from firth.engines.top import best
from firth.errors import InputError
from firth.models.base import Model
from firth.models.vectors import as_pairs
from firth.results.contract import Answers
from firth.results.explanations import Part, Source, Trace


class Tracing:
    """A cosine is split from each word's side, with the other's vector held still, and averaged.

    Attributes:
        sides: For each word that has counts, its row and the part of each column of the table.
        sign: Whether the score is positive or negative. Parts that push that way come first.
    """

    def __init__(
        self, model: Model, word: str, other: str | None, pairs: Iterable[Sequence[str]] | None
    ):
        if (other is None) == (pairs is None):
            raise InputError("Give either a second word, or the pairs of words of an axis.")
        self.model, vocabulary = model, model.vocabulary
        self.rows = model._weighted_rows("a trace")
        asked = [word] if other is None else [word, other]
        directions = [model.space.direction(each) for each in reversed(asked)]
        if pairs is not None:
            directions = [model.space.axis_direction(as_pairs(pairs))]
        self.score = model.similarity(word, directions[0] if other is None else other)
        self.sign = -1 if self.score < 0 else 1
        self._splits = [model._split(*each) for each in zip(asked, directions, strict=True)]
        found = [vocabulary.find(each) for each in asked]
        self.words = [
            w if row is None else vocabulary.words[row] for w, row in zip(asked, found, strict=True)
        ]
        no_counts = 0 * self._splits[0].contexts
        self._counts = [no_counts if row is None else self.rows.raw(row) for row in found]
        self.sides = [
            (row, split.contexts / len(asked))
            for row, split in zip(found, self._splits, strict=True)
            if row is not None
        ]

    def trace(self, n: int | None, documents: list[Source] | None = None) -> Trace:
        parts, spelling, prior = (np.mean(each, axis=0) for each in zip(*self._splits, strict=True))
        sums = float(parts.sum()), float(spelling), float(prior)
        contexts = Answers(self._part(column, parts) for column in self.ranked(parts, n))
        a, b = self.words[0], self.words[1] if len(self.words) > 1 else None
        return Trace(a, b, self.score, *sums, self.score - sum(sums), contexts, documents)

    def ranked(self, parts: Array, n: int | None) -> list[int]:
        """The places of the first n parts that are not zero, or of all."""
        scores = np.where(parts != 0, self.sign * parts, -np.inf)
        return [at for at, _ in best(scores, len(parts) if n is None else n)]

    def _part(self, column: int, parts: Array) -> Part:
        a, *b = (float(counts[column]) for counts in self._counts)
        return Part(*self.rows.label(column), float(parts[column]), a, b[0] if b else None)
