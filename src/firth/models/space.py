"""The geometry of a model: its words' rows, their lengths, cosines and rotations."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, frozen
from firth.engines.threads import serial_blas
from firth.errors import InputError

WordOrVector = str | Array
RowSelection = Sequence[int] | Array | slice


class Space:
    """A vector for each word.

    `make` gives the array when it is first needed. `guess` gives the vector of a word outside the
    vocabulary, or None. `make_part` gives some rows without making the others.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        dim: int,
        make: Callable[[], Array],
        guess: Callable[[str], Array | None] = lambda _: None,
        make_part: Callable[[slice], Array] | None = None,
    ):
        self.vocabulary, self.dim, self._make, self._guess = vocabulary, dim, make, guess
        self._make_part = make_part

    def first(self, words: int) -> "Space":
        """The space of the first words alone."""
        if words >= len(self.vocabulary):
            return self
        make = partial(self._make_part or self.rows, slice(words))
        return Space(Vocabulary(self.vocabulary.keys[:words]), self.dim, make)

    @cached_property
    def vectors(self) -> Array:
        return frozen(self._make())

    def vector(self, word: str) -> Array:
        guessed = None if word in self.vocabulary else self._guess(word)
        return np.asarray(self.rows(self.vocabulary.row(word)) if guessed is None else guessed)

    def is_inferred(self, word: str) -> bool:
        return word not in self.vocabulary and self._guess(word) is not None

    def has_vector(self, word: str) -> bool:
        return (word in self.vocabulary or self.is_inferred(word)) and bool(self.vector(word).any())

    @cached_property
    def lengths(self) -> Array:
        """Each vector's length: 0 for a word with no contexts."""
        squares = np.einsum("ij,ij->i", self.vectors, self.vectors).astype(np.float64)
        # Single precision is several times faster, and enough unless a square left its range.
        redo = np.flatnonzero(~((squares > 1e-30) & (squares < 1e30)))
        squares[redo] = np.square(self.vectors[redo], dtype=np.float64).sum(axis=1)
        return frozen(np.sqrt(squares))

    def usable_row(self, word: str) -> int:
        row = self.vocabulary.row(word)
        if not self.lengths[row]:
            raise self.vocabulary.no_contexts(row)
        return row

    def unit(self, rows: RowSelection) -> Array:
        """These rows at unit length; a zero row stays zero."""
        vectors, lengths = self.rows(rows), self.lengths[rows][:, None]
        unit: Array = np.divide(vectors, lengths, out=np.zeros_like(vectors), where=lengths > 0)
        return unit

    def cosines(self, direction: Array) -> Array:
        return self.as_cosines(self.dots(direction))

    def rows(self, rows: RowSelection | int) -> Array:
        return np.asarray(self.vectors[rows])

    def dots(self, directions: Array) -> Array:
        """Every word's dot product with a vector, or with each row of an array."""
        return np.asarray(directions @ self.vectors.T)

    def as_cosines(self, dots: Array) -> Array:
        cosines = np.divide(dots, self.lengths, out=np.zeros(len(dots)), where=self.lengths > 0)
        return np.asarray(np.clip(cosines, -1, 1))

    def axis_direction(self, ends: list[tuple[str, str]]) -> Array:
        if not ends:
            raise InputError("An axis needs a pair of words, such as poor and rich.")
        total = sum(self.direction(high) - self.direction(low) for low, high in ends)
        return self.direction(np.asarray(total))

    def direction(self, query: WordOrVector) -> Array:
        """A word's vector, or any other, at unit length."""
        if not isinstance(query, np.ndarray) and not self.is_inferred(query):
            return np.asarray(self.unit([self.usable_row(query)])[0])
        vector = query if isinstance(query, np.ndarray) else self.vector(query)
        if vector.shape != (self.dim,) or not np.isfinite(vector).all():
            raise InputError(f"A vector needs {self.dim} finite numbers; this has {vector.shape}.")
        if not (length := np.linalg.norm(vector.astype(np.float64))):
            raise InputError("The query has no direction: it is zero, or its words cancel out.")
        return np.asarray(vector / length, np.float32)


def nearest_rotation(square: Array) -> Array:
    with serial_blas:
        left, _, right = np.linalg.svd(square)
        return np.asarray(left @ right)


def rotate(vectors: Array, rotation: Array) -> Array:
    with serial_blas:
        return np.asarray(vectors @ rotation[: vectors.shape[1]].astype(np.float32))
