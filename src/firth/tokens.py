"""A corpus after reading: numbers in place of words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from firth.arrays import Array
from firth.tokenizer import Tokenizer

# These two numbers in a stream are marks. Their entries in `words` are not words.
DOCUMENT_END, SENTENCE_END = 0, 1
FIRST_WORD = 2


@dataclass(frozen=True)
class Tokens:
    """`chunks`, end to end, hold an index into `words` and `frequencies` for every token.

    Words come in order of first appearance, which does not depend on how the text was cut up.
    """

    words: list[str]
    frequencies: Array
    chunks: list[Array]
    tokenizer: Tokenizer

    @property
    def total(self) -> int:
        return int(self.frequencies[FIRST_WORD:].sum())

    @cached_property
    def documents(self) -> int:
        """How many documents hold a token."""
        found, previous = 0, DOCUMENT_END
        for chunk in self.chunks:
            if self.frequencies[SENTENCE_END]:
                chunk = chunk[chunk != SENTENCE_END]
            ends = np.flatnonzero(chunk == DOCUMENT_END)
            found += int(np.count_nonzero(np.where(ends > 0, chunk[ends - 1], previous)))
            previous = chunk[-1] if len(chunk) else previous
        return found

    def statistics(self) -> dict[str, int]:
        distinct = int(np.count_nonzero(self.frequencies[FIRST_WORD:]))
        return {"tokens": self.total, "documents": self.documents, "distinct": distinct}
