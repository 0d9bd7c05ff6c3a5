"""What a question is about: a word, a pattern, a phrase, or a named list of those.

A pattern has `*` for any letters, as in `immigr*`. A phrase is several words or patterns in a row.
A list is written `NAME=first,second`. A word that the text has as it is typed is always that word.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from firth.data.tokens import FIRST_WORD, Tokens
from firth.data.vocabulary import Vocabulary, check_words, distinct_words
from firth.engines.arrays import Array
from firth.errors import InputError, listed, warn

Targets = str | Iterable[str] | Mapping[str, Iterable[str]]

_LIST = re.compile(r"\s*([^=]*[^=\s])\s*=(.*)", re.DOTALL)


class Found(NamedTuple):
    """The uses of a target, which never overlap unless it is one phrase.

    Attributes:
        name: What results call it.
        starts: The place of each use's first token, in order.
        lengths: The number of its tokens.
        pooled: Whether it is a pattern or a list, and so may stand for several words.
    """

    name: str
    starts: Array
    lengths: Array
    pooled: bool

    def lengths_at(self, starts: Array) -> Array:
        return np.asarray(self.lengths[np.searchsorted(self.starts, starts)])


def distinct_targets(targets: Targets) -> list[str]:
    """As `distinct_words`, but a dictionary gives named lists."""
    if not isinstance(targets, Mapping):
        return distinct_words(targets)
    lists = {str(name): distinct_words(items) for name, items in targets.items()}
    for name, items in lists.items():
        if "=" in name or not name.strip() or not items or any("," in each for each in items):
            raise InputError(
                f"The list {name!r:.40} needs a name without = and words without commas."
            )
    return [f"{name}={','.join(items)}" for name, items in lists.items()]


def one_target(target: Targets) -> str:
    """A dictionary that holds one list is that list."""
    if isinstance(target, Mapping) and len(lists := distinct_targets(target)) == 1:
        return lists[0]
    check_words(target)
    return str(target)


class TargetFinder:
    """`stream` is the text's tokens and marks, end to end."""

    def __init__(self, tokens: Tokens, stream: Array):
        self._tokens, self._stream = tokens, stream

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Every word of the text, by which a query is looked up as it is in a model."""
        tokens = self._tokens
        shown, keys = tokens.shown[FIRST_WORD:], tokens.words[FIRST_WORD:]
        return Vocabulary(
            shown, None, tokens.tokenizer, keys=keys, spellings=lambda: tokens.spellings
        )

    def find(self, target: str) -> Found:
        named = self.vocabulary.find(target) is None and _LIST.fullmatch(target)
        if not named:
            run = self._run(target)
            starts = self._starts(run)
            return Found(target, starts, np.full(len(starts), len(run)), self.is_pattern(target))
        items = [item.strip().strip('"') for item in named[2].split(",") if item.strip()]
        runs = list(map(self._run, items))
        each = [self._starts(run) for run in runs]
        absent = [item for item, starts in zip(items, each, strict=True) if not len(starts)]
        if absent and len(absent) < len(items):
            warn(f"Of the list {named[1]!r:.40}, the text lacks {listed(absent, 30)}.")
        starts = np.concatenate([np.zeros(0, np.int64), *each])
        lengths = np.repeat(np.array(list(map(len, runs)), np.int64), list(map(len, each)))
        # Where two overlap, the earlier counts, or else the longer.
        order = np.lexsort((-lengths, starts))
        starts, lengths = starts[order], lengths[order]
        apart = starts >= np.maximum.accumulate(np.append(0, starts + lengths))[:-1]
        return Found(named[1], starts[apart], lengths[apart], True)

    def is_pattern(self, word: str) -> bool:
        return "*" in word and self.vocabulary.find(word) is None

    def spelled(self, word: str) -> list[str]:
        """A word as the text's tokens: one, or a run of them for several words."""
        tokenizer = self._tokens.tokenizer
        if (row := self.vocabulary.find(word)) is not None:
            return [self.vocabulary.keys[row]]
        run = tokenizer.tokens(word)
        return run if len(run) > 1 and len(word.split()) > 1 else [tokenizer.spell(word)]

    def why_absent(self, target: str) -> str | None:
        """Why a pattern, a phrase or a list has no use. For one word, the vocabulary says."""
        if self.vocabulary.find(target) is None and (named := _LIST.fullmatch(target)):
            return f"The text has nothing of the list {named[1]!r:.40}: {named[2]!r:.80}."
        if self.is_pattern(target):
            return f"Nothing in the text matches the pattern {target!r:.80}."
        if len(self.spelled(target)) == 1:
            return None
        cause = ", with its phrases joined," if self._tokens.tokenizer.phrase_list else ""
        return f"The text{cause} never has the words {target!r:.80} in a row."

    def matched(self, starts: Array, lengths: Array) -> dict[str, int]:
        """What these uses are, and how many of each, the commonest first."""
        steps = np.arange(lengths.max(initial=1))
        tokens = self._stream.take(starts[:, None] + steps, mode="clip") * (
            steps < lengths[:, None]
        )
        runs, times = np.unique(tokens, axis=0, return_counts=True)
        shown = self._tokens.shown
        spelled = (" ".join(shown[token] for token in run if token) for run in runs.tolist())
        return dict(sorted(zip(spelled, times.tolist(), strict=True), key=lambda p: (-p[1], p[0])))

    def _run(self, item: str) -> list[list[int]]:
        """For each place in a row, the rows of the words that may stand there."""
        vocabulary = self.vocabulary
        if not self.is_pattern(item):
            if len(run := self.spelled(item)) == 1 and vocabulary.find(item) is None:
                # A stop word was removed, even if another word has its stem.
                return [[]]
            return [self._rows(token) for token in run]
        places: list[list[int]] = []
        for part in item.split():
            if self.is_pattern(part):
                places.append(vocabulary.matching(part))
            else:
                places += map(self._rows, vocabulary.tokenizer.tokens(part))
        return places

    def _rows(self, token: str) -> list[int]:
        return [self.vocabulary.rows[token]] if token in self.vocabulary.rows else []

    def _starts(self, run: list[list[int]]) -> Array:
        allowed = np.zeros((len(run), len(self._tokens.words)), bool)
        for place, rows in zip(allowed, run, strict=True):
            place[FIRST_WORD:][rows] = True
        found = np.flatnonzero(allowed[0][self._stream])
        for step in range(1, len(run)):
            found = found[allowed[step][self._stream.take(found + step, mode="clip")]]
        return found
