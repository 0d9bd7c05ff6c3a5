"""Words with a vector each, and the questions that vectors alone can answer."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from firth.answers import Completion, Neighbour, best
from firth.arrays import Array, frozen
from firth.extras import need
from firth.settings import check_choice
from firth.vocabulary import HasWords, Vocabulary

ANALOGY_METHODS = ("add", "mul")


def analogy_scores(a: Array, b: Array, c: Array, method: str) -> Array:
    """3CosAdd or 3CosMul, from the candidates' cosines with the three given words."""
    if method == "add":
        added: Array = b - a + c
        return added
    multiplied: Array = (1 + b) / 2 * (1 + c) / 2 / (np.maximum(1 + a, 0) / 2 + 1e-6)
    return multiplied


class Vectors(HasWords):
    """`make` gives the array when it is first needed, so that opening a model reads nothing."""

    def __init__(self, vocabulary: Vocabulary, dim: int, make: Callable[[], Array]):
        self.vocabulary = vocabulary
        self.dim = dim
        self._make = make

    @cached_property
    def vectors(self) -> Array:
        """A read-only float32 array with a row for each word."""
        return frozen(self._make())

    def __getitem__(self, word: str) -> Array:
        vector: Array = self.vectors[self.vocabulary.row(word)]
        return vector

    def similarity(self, a: str, b: str) -> float:
        """The cosine of two words."""
        first, second = self.unit([self.usable_row(a), self.usable_row(b)])
        return float(np.clip(first @ second, -1, 1))

    def similar(self, word: str, n: int = 10) -> list[Neighbour]:
        """The n words nearest by cosine: those that could stand in this word's place."""
        rows = [self.usable_row(word)]
        return [Neighbour(*found) for found in self._rank(self._cosines(rows[0]), rows, n)]

    def analogy(
        self, a: str, b: str, c: str, n: int = 10, *, method: str = "add"
    ) -> list[Completion]:
        """`a` is to `b` as `c` is to what? `method` is "add" (3CosAdd) or "mul" (3CosMul)."""
        check_choice("method", method, ANALOGY_METHODS)
        rows = [self.usable_row(word) for word in (a, b, c)]
        with_a, with_b, with_c = map(self._cosines, rows)
        scores = analogy_scores(with_a, with_b, with_c, method)
        return [Completion(*found) for found in self._rank(scores, rows, n)]

    def to_gensim(self) -> Any:
        """A copy as gensim's `KeyedVectors`."""
        keyed = need("gensim.models", "to_gensim").KeyedVectors(self.dim)
        keyed.add_vectors(self.words, self.vectors)
        if self.vocabulary.frequencies is not None:
            keyed.expandos["count"] = np.array(self.vocabulary.frequencies)
        return keyed

    def to_pandas(self) -> Any:
        """A copy as a data frame, with a row for each word."""
        pandas = need("pandas", "to_pandas")
        return pandas.DataFrame(self.vectors, pandas.Index(self.words, name="word"), copy=True)

    def to_torch(self, *, freeze: bool = True) -> Any:
        """A copy as a `torch.nn.Embedding`, whose row i is `words[i]`."""
        torch = need("torch", "to_torch")
        return torch.nn.Embedding.from_pretrained(torch.tensor(self.vectors), freeze=freeze)

    @cached_property
    def lengths(self) -> Array:
        """Each vector's length: 0 for a word with no contexts."""
        squares = np.einsum("ij,ij->i", self.vectors, self.vectors).astype(np.float64)
        # Single precision is several times faster, and enough unless a square left its range.
        redo = np.flatnonzero(~((squares > 1e-30) & (squares < 1e30)))
        squares[redo] = np.square(self.vectors[redo], dtype=np.float64).sum(axis=1)
        lengths: Array = np.sqrt(squares)
        return lengths

    def usable_row(self, word: str) -> int:
        row = self.vocabulary.row(word)
        if not self.lengths[row]:
            raise self.vocabulary.no_contexts(row)
        return row

    def unit(self, rows: Sequence[int] | Array | slice) -> Array:
        """These rows at unit length; a zero row stays zero."""
        vectors, lengths = self.vectors[rows], self.lengths[rows][:, None]
        unit: Array = np.divide(vectors, lengths, out=np.zeros_like(vectors), where=lengths > 0)
        return unit

    def _cosines(self, row: int) -> Array:
        dots = self.vectors @ self.unit([row])[0]
        cosines = np.divide(dots, self.lengths, out=np.zeros(len(self)), where=self.lengths > 0)
        clipped: Array = np.clip(cosines, -1, 1)
        return clipped

    def _rank(self, scores: Array, given: list[int], n: int) -> list[tuple[str, float]]:
        scores[self.lengths == 0] = scores[given] = -np.inf
        return [(self.words[row], score) for row, score in best(scores, n)]
