"""Find a word's uses among the tokens, and quote them as the text has them."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from firth.data.tokens import DOCUMENT_END, FIRST_WORD
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.results.contract import Answers
from firth.results.rows import Line
from firth.settings import Counting
from firth.text.documents import Documents
from firth.text.locating import LONGEST_PIECE, Locator
from firth.text.targets import TargetFinder

_SIDE = LONGEST_PIECE
_TARGETS_KEPT = 4


class Quoter:
    """A position is a place in `stream`: the documents' tokens and marks, end to end."""

    def __init__(self, documents: Documents):
        self._documents, self._tokens = documents, documents.tokens
        self.stream = np.concatenate(self._tokens.chunks)
        self._ends = np.flatnonzero(self.stream == DOCUMENT_END)
        self._locator = Locator(self._tokens.tokenizer)
        self._located = lru_cache(1024)(self._locate)
        self.targets = TargetFinder(self._tokens, self.stream)
        self.find = lru_cache(_TARGETS_KEPT)(self.targets.find)

    @property
    def words(self) -> list[str]:
        """The word that each number of the stream stands for."""
        return self._tokens.words

    @property
    def vocabulary(self) -> Vocabulary:
        return self.targets.vocabulary

    def positions(self, word: str) -> Array:
        """Where each use of a target starts."""
        return self.find(word).starts

    def documents_of(self, positions: Array) -> Array:
        return np.searchsorted(self._ends, positions)

    def around(
        self, positions: Array, reach: int, kept: Array | None = None, length: Array | int = 1
    ) -> Iterator[tuple[int, Array, Array]]:
        """For each step to the left and right, the uses that have a token there, and those tokens.

        No step passes a mark. With `kept`, the other words take no place.
        """
        stream = self.stream
        if kept is not None:
            staying = np.flatnonzero(kept[stream] | (stream < FIRST_WORD))
            stream, positions = stream[staying], np.searchsorted(staying, positions)
        for side, edges in ((-1, positions), (1, positions + np.asarray(length) - 1)):
            uses = np.arange(len(positions))
            for step in range(side, side * (reach + 1), side):
                # The stream ends with a mark, which so stands before its start too.
                tokens = stream[edges[uses] + step]
                if not len(uses := uses[tokens >= FIRST_WORD]):
                    break
                yield step, uses, tokens[tokens >= FIRST_WORD]

    def in_baskets(self, positions: Array, kept: Array, most: int) -> tuple[Array, Array]:
        """The first use in each document, once with each of that document's distinct items."""
        documents, firsts = np.unique(self.documents_of(positions), return_index=True)
        tokens = (np.unique(self._tokens_of(document)) for document in documents.tolist())
        items = [each[kept[each]][: None if kept[each].sum() <= most else 0] for each in tokens]
        return np.repeat(firsts, list(map(len, items))), np.concatenate([firsts[:0], *items])

    def room(self, reach: int) -> tuple[Array, Array]:
        """For each word, how many tokens within reach its uses have to their left and right."""
        starts, sizes = self._marks[:-1] + 1, np.diff(self._marks) - 1
        starts, sizes = np.append(0, starts), np.append(self._marks[0], sizes)
        left = reach * np.bincount(self.stream, minlength=len(self.words))
        right = left.copy()
        # Only the first and last few tokens between two marks have less than their reach.
        for place in range(min(reach, int(sizes.max()))):
            starts, sizes = starts[sizes > place], sizes[sizes > place]
            for room, at in ((left, starts + place), (right, starts + sizes - 1 - place)):
                room -= (reach - place) * np.bincount(self.stream[at], minlength=len(room))
        left[:FIRST_WORD] = right[:FIRST_WORD] = 0
        return left, right

    def near(self, word: str, context: str, offset: int | None, settings: Counting) -> Array:
        """Positions of the word with the context in its window or at `offset`, nearest first."""
        own_uses, contexts = self.find(word), self.find(context)
        here, there = own_uses.starts, contexts.starts
        lasts = here + own_uses.lengths - 1, np.sort(there + contexts.lengths - 1)
        if not len(there):
            return there
        steps = {"left": [-1], "right": [1], "both": [-1, 1]}[settings.sides]
        reach = 1 if offset else len(self.stream) if settings.baskets else settings.window
        gaps = np.full(len(here), reach + 1)
        for step in [offset] if offset else steps:
            own, others = (lasts[0], there) if step > 0 else (here, lasts[1])
            other = others.take(np.searchsorted(others, own + (step > 0)) - (step < 0), mode="clip")
            marks = np.searchsorted(self._marks, [own, other])
            met = ((other - own) * step > 0) & (marks[0] == marks[1])
            gaps = np.where(met, np.minimum(gaps, np.abs(other - own)), gaps)
        order = np.argsort(gaps, kind="stable")
        return np.asarray(here[order[gaps[order] <= reach]])

    def lines(self, positions: Array, lengths: Array) -> list[Line]:
        """They are made in the text's order, so that each document is cut up once."""
        uses = sorted(zip(positions.tolist(), lengths.tolist(), strict=True))
        made = {position: self.line(position, length) for position, length in uses}
        return Answers(map(made.__getitem__, positions.tolist()))

    def opening(self, document: int) -> Line:
        """The start of a document, in place of a word."""
        texts = self._documents.texts
        text = self._located(document)[0] if texts is None else texts[document]
        words = text[: 2 * _SIDE].split()
        shown = [*words[:-1], "..."] if len(text) > 2 * _SIDE else words
        return Line(self._documents.ids[document], "", " ".join(shown), "")

    def line(self, position: int, length: int = 1) -> Line:
        document = int(self._ends.searchsorted(position))
        opening = self._ends[document - 1] + 1 if document else 0
        marks = self._marks.searchsorted([opening, position])
        text, spans = self._located(document)
        before = position - opening - (marks[1] - marks[0])
        start, stop = int(spans[before, 0]), int(spans[before + length - 1, 1])
        left, right = text[max(start - _SIDE, 0) : start].split(), text[stop : stop + _SIDE].split()
        left = ["...", *left[1:]] if start > _SIDE else left
        right = [*right[:-1], "..."] if stop + _SIDE < len(text) else right
        word = text[start : min(stop, start + _SIDE)]
        return Line(self._documents.ids[document], " ".join(left), word, " ".join(right))

    def _tokens_of(self, document: int) -> Array:
        tokens = self.stream[self._ends[document - 1] + 1 if document else 0 : self._ends[document]]
        return np.asarray(tokens[tokens >= FIRST_WORD])

    def _locate(self, document: int) -> tuple[str, Array]:
        """A document's text, and where each of its tokens starts and stops in it."""
        words = [self._tokens.words[token] for token in self._tokens_of(document).tolist()]
        texts = self._documents.texts
        text = " ".join(words) if texts is None else texts[document]
        return text, self._locator.spans(text, words)

    @cached_property
    def _marks(self) -> Array:
        return np.flatnonzero(self.stream < FIRST_WORD)
