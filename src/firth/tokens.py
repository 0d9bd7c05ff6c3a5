"""A corpus after reading: numbers in place of words."""

from dataclasses import dataclass

from firth.arrays import Array
from firth.tokenizer import Tokenizer

# Number 0 in a stream ends a document. Its entry in `words` is not a word.
DOCUMENT_END = 0
FIRST_WORD = 1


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

    @property
    def documents(self) -> int:
        return int(self.frequencies[DOCUMENT_END])
