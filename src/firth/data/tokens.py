"""A corpus after reading: numbers in place of words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np

from firth.data.stems import Spellings, Stem, commonest_spellings
from firth.data.tokenizer import Tokenizer
from firth.engines.arrays import Array
from firth.engines.budget import Budget
from firth.engines.spool import Spool

# These two numbers in a stream are marks. Their entries in `words` are not words.
DOCUMENT_END, SENTENCE_END = 0, 1
FIRST_WORD = 2
# Two people can write the same document of fewer tokens than this, and neither has copied.
SHORTEST_COPY = 10


@dataclass(frozen=True)
class Tokens:
    """A text as numbers: `chunks`, end to end, hold an index into `words` for every token.

    Words come in order of first appearance, which does not depend on how the text was cut up.
    If the tokeniser stems, `words` are stems, and `spellings` says how the text wrote them.
    """

    words: list[str]
    frequencies: Array
    chunks: list[Array]
    tokenizer: Tokenizer
    spellings: Spellings = field(default_factory=Spellings)

    def __post_init__(self) -> None:
        if self.tokenizer.stem:
            object.__setattr__(self, "words", list(map(Stem, self.words)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update({"spellings": Spellings()} | state)
        self.__post_init__()

    @cached_property
    def shown(self) -> list[str]:
        """Each of `words` as answers show it, which for a stem is its commonest spelling."""
        if not self.tokenizer.stem:
            return self.words
        usual = commonest_spellings(self.spellings) | self.tokenizer.phrase_spellings
        return [usual.get(stem, stem) for stem in self.words]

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


def original_tokens(corpus: Mapping[str, int]) -> int:
    """The size of a text without its copies, from its statistics. It is 0 if there is no text."""
    return corpus.get("tokens", 0) - corpus.get("copied_tokens", 0)


def repetition(corpus: Mapping[str, int]) -> float:
    """How many occurrences in a text are worth one independent one. It is 1 without copies."""
    return corpus.get("repetition_percent", 100) / 100


def pool_words(parts: Iterable[tuple[list[str], Array]]) -> tuple[list[str], Array, list[Array]]:
    """The words of several texts, their summed frequencies, and each text's words as numbers.

    Lists of words and frequencies, in and out, start with the marks.
    """
    numbering: defaultdict[str, int] = defaultdict(count(FIRST_WORD).__next__)
    totals, numbers = np.zeros(FIRST_WORD, np.int64), []
    for words, frequencies in parts:
        found = chain(range(FIRST_WORD), map(numbering.__getitem__, words[FIRST_WORD:]))
        numbers.append(np.fromiter(found, np.int32))
        totals = np.pad(totals, (0, FIRST_WORD + len(numbering) - len(totals)))
        totals[numbers[-1]] += frequencies
    return [""] * FIRST_WORD + list(numbering), totals, numbers


def renumbered(parts: Iterable[tuple[list[Array], Array]], budget: Budget) -> list[Array]:
    """Several texts' chunks end to end, each under its numbers from `pool_words`."""
    spool = Spool(budget)
    for chunks, numbers in parts:
        for chunk in chunks:
            spool.append(numbers.take(chunk))
    return spool.parts()
