"""The words that rows stand for."""

from collections import Counter
from collections.abc import Callable, Iterable, Set
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data.tokenizer import AS_GIVEN, Tokenizer
from firth.engines.arrays import Array
from firth.errors import InputError, SettingError, UnknownWordError, listed, plural, suggest

TextOrTokens = str | Iterable[str]


class Pruned(NamedTuple):
    """The words that were seen but not kept."""

    words: list[str]
    frequencies: Array


def _nothing_pruned() -> Pruned:
    return Pruned([], np.zeros(0, np.int64))


def with_numbers_spelled(tokens: list[Any]) -> list[str]:
    """A list of whole numbers, such as a walk on a graph, stands for their digits."""
    numbers = tokens and type(tokens[0]) is not str and isinstance(tokens[0], int | np.integer)
    return [str(t) if isinstance(t, int | np.integer) else t for t in tokens] if numbers else tokens


def distinct_words(words: str | Iterable[str]) -> list[str]:
    """One word or several, as a list without repeats. A set's are sorted, so that a run repeats."""
    several = [words] if isinstance(words, str) or not isinstance(words, Iterable) else list(words)
    if others := [word for word in several if not isinstance(word, str)]:
        raise InputError(f"A word is a string, and {others[0]!r:.60} is not.")
    return sorted(several) if isinstance(words, Set) else list(dict.fromkeys(several))


class Vocabulary:
    """Words in row order, how often each occurred (if known), and how to spell a query."""

    def __init__(
        self,
        words: list[str],
        frequencies: Array | None = None,
        tokenizer: Tokenizer = AS_GIVEN,
        pruned: Callable[[], Pruned] = _nothing_pruned,
    ):
        self.words = list(words)
        self.frequencies = frequencies
        self.tokenizer = tokenizer
        self._read_pruned = pruned

    @classmethod
    def of_matrix(
        cls, shape: tuple[int, int], words: Iterable[str] | None, contexts: Iterable[str] | None
    ) -> tuple[Self, Self]:
        """Name a matrix's rows and columns. A square one's columns default to its rows."""
        rows = cls.of_labels(words, shape[0], "words")
        if contexts is None and shape[0] == shape[1]:
            return rows, rows
        return rows, cls.of_labels(contexts, shape[1], "contexts")

    @classmethod
    def of_labels(cls, labels: Iterable[str] | None, size: int, what: str) -> Self:
        """Name the rows or columns of a user's matrix. Without labels they are numbered."""
        words = [str(label) for label in (range(size) if labels is None else labels)]
        if len(words) != size:
            raise InputError(f"The matrix needs {size:,} {what}, and {len(words):,} were given.")
        if repeated := [word for word, times in Counter(words).items() if times > 1]:
            raise InputError(f"The {what} must differ, but these repeat: {listed(repeated)}.")
        return cls(words)

    def __len__(self) -> int:
        return len(self.words)

    def __getstate__(self) -> dict[str, Any]:
        """The pruned words go in place of the function that reads them."""
        return self.__dict__ | {"pruned": self.pruned, "_read_pruned": _nothing_pruned}

    @cached_property
    def pruned(self) -> Pruned:
        return self._read_pruned()

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def known_frequencies(self, option: str) -> Array:
        if self.frequencies is None:
            raise SettingError(
                f"{option} needs each word's frequency, and these counts came without a corpus. "
                "Set it to 0."
            )
        return self.frequencies

    def places(self, words: Iterable[str]) -> Array:
        """The int32 row of each word as it is spelled, or the number of rows if it has none."""
        return np.fromiter(map(self.rows.get, words, repeat(len(self))), np.int32)

    def find(self, word: str) -> int | None:
        """The row of a word as typed or, failing that, as the tokeniser spells it."""
        if not isinstance(word, str):
            raise UnknownWordError(f"A word is a string, and {word!r:.60} is not. Pass str(word).")
        row = self.rows.get(word)
        return row if row is not None else self.rows.get(self.tokenizer.spell(word))

    def meant(self, word: str) -> str:
        """A word that a person typed, as the corpus would have it.

        With stems, `find` takes "accident" as it is, though that is the stem of "accidental".
        """
        spelled = self.tokenizer.spell(word) if isinstance(word, str) else word
        if self.tokenizer.stem and spelled in self.rows:
            return spelled
        return word if (row := self.find(word)) is None else self.words[row]

    def row(self, word: str) -> int:
        row = self.find(word)
        if row is None:
            raise UnknownWordError(self.why_unknown(word))
        return row

    def tokens(self, text: TextOrTokens) -> list[str]:
        if not isinstance(text, Iterable):
            raise InputError(f"Expected a text or a list of tokens, not {text!r:.60}.")
        return (
            self.tokenizer.tokens(text)
            if isinstance(text, str)
            else self.tokenizer.joined(with_numbers_spelled(list(text)))
        )

    def bag(self, text: TextOrTokens) -> tuple[Array, Array]:
        """The rows of a text's known words, ascending, and how often each occurs."""
        rows = [row for row in map(self.find, self.tokens(text)) if row is not None]
        found, times = np.unique(np.array(rows, np.int64), return_counts=True)
        return found, times.astype(np.float64)

    def no_contexts(self, row: int) -> UnknownWordError:
        return UnknownWordError(
            f"{self.words[row]!r:.80} has no contexts to compare: it stood near no other word "
            "more often than chance, or shares none with the words that the vectors describe."
        )

    def why_unknown(self, word: str, *, certain: bool = False) -> str:
        """With `certain`, a word that the corpus has is not taken for a misspelling."""
        spelled = self.tokenizer.spell(word)
        fact = f"{word!r:.80} is not in the vocabulary"
        if spelled in self.pruned.words:
            seen = int(self.pruned.frequencies[self.pruned.words.index(spelled)])
            fact += f": it occurs {plural(seen, 'time')} and was pruned"
            if certain:
                return f"{fact}."
        elif (
            not self.tokenizer.kept([spelled])
            or self.tokenizer.normalize(word) in self.tokenizer.stopped
        ):
            fact += ": the tokeniser removes it, as a stop word or a number"
        elif not self.tokenizer.tokenizer and len(parts := self.tokenizer.tokens(word)) > 1:
            fact += f": the tokeniser reads it as {listed(map(repr, parts), 5)}"
        return f"{fact}.{suggest(spelled, self.words)}"
