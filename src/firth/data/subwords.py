"""What the character n-grams of a word say about its vector."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.engines.arrays import Array
from firth.settings import Spelling
from firth.storage.folder import Folder

# A longer token is no word, and its ends are enough.
_LONGEST = 60


def marked(word: str) -> str:
    """Angle brackets mark the word's ends."""
    half = _LONGEST // 2
    return f"<{word if len(word) <= _LONGEST else word[:half] + word[-half:]}>"


def ngrams(word: str, settings: Spelling) -> list[str]:
    """The distinct ones, in order."""
    text, sizes = marked(word), range(settings.min_n, settings.max_n + 1)
    return list({text[at : at + n]: 0 for n in sizes for at in range(len(text) - n + 1)})


class Subwords(NamedTuple):
    """Rows like those of U, to be scaled by the singular values as U is.

    `words` gives each word's row with its spelling mixed in. `parts` has a row for each of `grams`,
    and then the mean word's.
    """

    words: Callable[[], Array]
    grams: Callable[[], dict[str, int]]
    parts: Array

    def guess(self, word: str, settings: Spelling) -> Array | None:
        """With no contexts of its own, the word takes the prediction in their place too."""
        if (predicted := self.predicted(word, settings)) is None:
            return None
        with np.errstate(all="ignore"):
            return np.asarray(self.parts[-1] + (1 + settings.subword_weight) * predicted)

    def predicted(self, word: str, settings: Spelling) -> Array | None:
        """The sum of the rows of the word's n-grams, if any is known."""
        known = self.grams()
        rows = [known[gram] for gram in ngrams(word, settings) if gram in known]
        with np.errstate(all="ignore"):
            return np.asarray(self.parts[rows].sum(axis=0)) if rows else None

    def first(self, dim: int) -> "Subwords":
        return Subwords(lambda: self.words()[:, :dim], self.grams, self.parts[:, :dim])

    def contents(self) -> saved_form.Contents:
        return {
            "subwords.u": self.words(),
            "subwords.grams": list(self.grams()),
            "subwords.parts": self.parts,
        }

    @classmethod
    def read(cls, folder: Folder, words: int, dim: int) -> Self:
        if not len(parts := folder.array("subwords.parts", np.float32, None, dim)):
            raise folder.damaged("subwords.parts.npy is empty")

        @cache
        def grams() -> dict[str, int]:
            listed = folder.strings("subwords.grams", len(parts) - 1)
            return {gram: row for row, gram in enumerate(listed)}

        def mixed() -> Array:
            rows = folder.array("subwords.u", np.float32, words, dim)
            if not (rows.min() > -1e12 and rows.max() < 1e12):
                raise folder.damaged("subwords.u.npy holds values that cannot be there")
            return rows

        return cls(mixed, grams, parts)
