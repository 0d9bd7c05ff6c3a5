"""The words that rows stand for."""

import fnmatch
import glob
import re
from collections import Counter
from collections.abc import Callable, Iterable, Set
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data.stems import Spellings, Stem, commonest_spellings
from firth.data.tokenizer import AS_GIVEN, Tokenizer
from firth.engines.arrays import Array
from firth.errors import InputError, SettingError, UnknownWordError, listed, plural, suggest, warn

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


def check_words(*words: object) -> None:
    for word in words:
        if not isinstance(word, str):
            raise InputError(f"A word is a string, and {word!r:.60} is not.")


def distinct_words(words: str | Iterable[str]) -> list[str]:
    """One word or several, as a list without repeats. A set's are sorted, so that a run repeats."""
    several = [words] if isinstance(words, str) or not isinstance(words, Iterable) else list(words)
    check_words(*several)
    return sorted(several) if isinstance(words, Set) else list(dict.fromkeys(several))


class Vocabulary:
    """Words in row order, how often each occurred (if known), and how to look up a query.

    Attributes:
        words: What answers show. A stem is shown by its commonest spelling. A folder older than
            format 3 records none, and its words are the stems themselves.
        keys: The token that each row counts, by which the rows of two texts are matched. It
            differs from `words` only if the tokeniser stems.
    """

    def __init__(
        self,
        words: list[str],
        frequencies: Array | None = None,
        tokenizer: Tokenizer = AS_GIVEN,
        pruned: Callable[[], Pruned] = _nothing_pruned,
        *,
        keys: list[str] | None = None,
        spellings: Callable[[], Spellings] | None = None,
    ):
        self.words = self.keys = list(words)
        if tokenizer.stem:
            self.keys = list(map(Stem, map(tokenizer.spell, words) if keys is None else keys))
        self._read_spellings = spellings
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

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def __getstate__(self) -> dict[str, Any]:
        """The pruned words go in place of the function that reads them."""
        read = {"pruned": self.pruned, "spellings": self.spellings}
        return self.__dict__ | read | {"_read_pruned": _nothing_pruned, "_read_spellings": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An older pickle has only words, which are stems if its tokeniser stems."""
        if "keys" not in state:
            words = list(map(Stem, state["words"])) if state["tokenizer"].stem else state["words"]
            state = state | {"words": words, "keys": words, "_read_spellings": None}
        self.__dict__.update(state)

    @cached_property
    def pruned(self) -> Pruned:
        """The pruned tokens, which like `keys` are stems if the tokeniser stems."""
        words, frequencies = self._read_pruned()
        return Pruned(list(map(Stem, words)) if self.tokenizer.stem else words, frequencies)

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each of `keys`. A word that a person gave goes through `find` instead."""
        return dict(zip(self.keys, range(len(self.keys)), strict=True))

    @cached_property
    def spellings(self) -> Spellings:
        """How the text wrote its stems. Without a record, each shown word stands for all uses."""
        if not self.tokenizer.stem:
            return Spellings()
        if self._read_spellings is not None:
            return self._read_spellings()
        seen = np.ones(len(self), int) if self.frequencies is None else self.frequencies
        rows = self._spelled_rows.items()
        return Spellings({(str(self.keys[row]), word): int(seen[row]) for word, row in rows})

    @cached_property
    def _spelled_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words) if not isinstance(word, Stem)}

    @cached_property
    def _commonest_spellings(self) -> dict[str, str]:
        return commonest_spellings(self.spellings) | self.tokenizer.phrase_spellings

    def shown(self, token: str) -> str:
        """A token of the text as answers show it, even if it was pruned."""
        if not self.tokenizer.stem:
            return token
        row = self.rows.get(token)
        return self._commonest_spellings.get(token, Stem(token)) if row is None else self.words[row]

    def known_frequencies(self, option: str) -> Array:
        if self.frequencies is None:
            raise SettingError(
                f"{option} needs each word's frequency, and these counts came without a corpus. "
                "Set it to 0."
            )
        return self.frequencies

    def places(self, words: Iterable[str]) -> Array:
        """The int32 row of each of another text's words, or the number of rows if it has none."""
        keys = map(self._stem_of, words) if self.tokenizer.stem else words
        return np.fromiter(map(self.rows.get, keys, repeat(len(self))), np.int32)

    def places_in(self, other: "Vocabulary") -> Array:
        """The row in another space of each of these words, or its number of rows if it has none.

        If only these words are stemmed, the other's are stemmed too. A stem takes the row of its
        commonest spelling or, failing that, of the first word there that has this stem.
        """
        places = other.places(self.words)
        if self.tokenizer.stem and not other.tokenizer.stem:
            places[[isinstance(word, Stem) for word in self.words]] = len(other)
            rows, firsts = np.unique(self.places(other.words), return_index=True)
            by_stem = np.full(len(self) + 1, len(other), np.int32)
            by_stem[rows] = firsts
            places = np.where(places < len(other), places, by_stem[:-1])
        return places

    def find(self, word: str) -> int | None:
        """The row of a word that a person gave. Every query, list and seed is looked up here.

        The word is treated as the text was. Only if the text has no such word is it taken as a
        stem. Where nothing is stemmed, a word that has a row as it is typed takes that row.
        """
        if not isinstance(word, str):
            raise UnknownWordError(f"A word is a string, and {word!r:.60} is not. Pass str(word).")
        if not self.tokenizer.stem:
            row = self.rows.get(word)
            return row if row is not None else self.rows.get(self.tokenizer.spell(word))
        if isinstance(word, Stem):
            return self.rows.get(word)
        if self.tokenizer.unstemmed.spell(word) in self.tokenizer.stopped:
            # A row that is shown by a stem may look like a stop word, but is never another stem.
            row = self.rows.get(word)
            return row if row is not None and isinstance(self.words[row], Stem) else None
        if (stem := self._stem_of(word)) in self.rows:
            return self.rows[stem]
        if (row := self.rows.get(word)) is None or stem in self.pruned.words:
            return None
        if (shown := self.words[row]) != word and word not in self._taken_as_stems:
            self._taken_as_stems.add(word)
            warn(f"The text lacks the word {word!r:.60}, so it is taken as the stem of {shown!r}.")
        return row

    @cached_property
    def _taken_as_stems(self) -> set[str]:
        """The words that have had their warning. One question looks a word up several times."""
        return set()

    def _stem_of(self, word: str) -> str:
        if isinstance(word, Stem):
            return word
        row = self._spelled_rows.get(word)
        return self.tokenizer.spell(word) if row is None else self.keys[row]

    def matching(self, pattern: str) -> list[int]:
        """The rows of the words that fit a pattern, in which * stands for any letters or none.

        A stem fits if any of its spellings does.
        """
        parts = self.tokenizer.normalize(pattern).strip().split("*")
        fits = re.compile(fnmatch.translate("*".join(map(glob.escape, parts)))).match
        rows = {row for row, word in enumerate(self.words) if fits(word)}
        stems = (stem for stem, word in self.spellings if fits(word))
        return sorted(rows | {self.rows[stem] for stem in stems if stem in self.rows})

    def meant(self, word: str) -> str:
        """A word that a person gave, as answers show it, or unchanged if it has no row."""
        return word if (row := self.find(word)) is None else self.words[row]

    def row(self, word: str) -> int:
        row = self.find(word)
        if row is None:
            raise UnknownWordError(self.why_unknown(word))
        return row

    def tokens(self, text: TextOrTokens) -> list[str]:
        if not isinstance(text, Iterable):
            raise InputError(f"Expected a text or a list of tokens, not {text!r:.60}.")
        if isinstance(text, str):
            return self.tokenizer.tokens(text)
        tokens = with_numbers_spelled(list(text))
        if self.tokenizer.stem:
            tokens = [self.tokenizer.spell(t) if isinstance(t, str) else t for t in tokens]
        return self.tokenizer.joined(tokens)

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
        spelled, written = self.tokenizer.spell(word), self.tokenizer.unstemmed.spell(word)
        fact = f"{word!r:.80} is not in the vocabulary"
        if spelled in self.pruned.words and written not in self.tokenizer.stopped:
            seen = int(self.pruned.frequencies[self.pruned.words.index(spelled)])
            fact += f": it occurs {plural(seen, 'time')} and was pruned"
            if certain:
                return f"{fact}."
        elif not self.tokenizer.kept([written]):
            fact += ": the tokeniser removes it, as a stop word or a number"
        elif not self.tokenizer.tokenizer and len(parts := self.tokenizer.tokens(word)) > 1:
            fact += f": the tokeniser reads it as {listed(map(repr, parts), 5)}"
        return f"{fact}.{suggest(written if self.tokenizer.stem else spelled, self.words)}"
