"""Find a word's uses among the tokens, and quote them as the text has them."""

import re
from functools import cache, cached_property, lru_cache

import numpy as np

from firth.data.answers import Line
from firth.data.tokens import DOCUMENT_END, FIRST_WORD
from firth.engines.arrays import Array, offsets_of
from firth.settings import Counting
from firth.text.documents import Documents

_SIDE = 80
_PIECE = re.compile(r"\S+")


class Quoter:
    """A position is a place in `stream`: the documents' tokens and marks, end to end."""

    def __init__(self, documents: Documents):
        self._documents, self._tokens = documents, documents.tokens
        self.stream = np.concatenate(self._tokens.chunks)
        self._ends = np.flatnonzero(self.stream == DOCUMENT_END)
        self._length = cache(lambda piece: len(self._tokens.tokenizer.tokens(piece)))
        self._pieces = lru_cache(1024)(self._cut)

    def positions(self, word: str) -> Array:
        number = self._numbers.get(word) or self._numbers.get(self._tokens.tokenizer.spell(word))
        return np.flatnonzero(self.stream == number) if number else np.zeros(0, np.int64)

    def near(self, word: str, context: str, offset: int | None, settings: Counting) -> Array:
        """Positions of the word with the context in its window or at `offset`, nearest first."""
        here, there = self.positions(word), self.positions(context)
        if not len(there):
            return there
        steps = {"left": [-1], "right": [1], "both": [-1, 1]}[settings.sides]
        reach = 1 if offset else len(self.stream) if settings.baskets else settings.window
        gaps = np.full(len(here), reach + 1)
        for step in [offset] if offset else steps:
            at = (
                np.searchsorted(there, here, "right")
                if step > 0
                else np.searchsorted(there, here) - 1
            )
            other = there.take(at, mode="clip")
            marks = np.searchsorted(self._marks, [here, other])
            met = ((other - here) * step > 0) & (marks[0] == marks[1])
            gaps = np.where(met, np.minimum(gaps, np.abs(other - here)), gaps)
        order = np.argsort(gaps, kind="stable")
        return np.asarray(here[order[gaps[order] <= reach]])

    def line(self, position: int) -> Line:
        document = int(np.searchsorted(self._ends, position))
        tokens = self.stream[self._ends[document - 1] + 1 if document else 0 : position]
        text, spans, firsts = self._pieces(document)
        piece = np.searchsorted(firsts, np.count_nonzero(tokens >= FIRST_WORD), "right") - 1
        start, stop = spans[piece].tolist()
        left, right = text[max(start - _SIDE, 0) : start].split(), text[stop : stop + _SIDE].split()
        left = ["...", *left[1:]] if start > _SIDE else left
        right = [*right[:-1], "..."] if stop + _SIDE < len(text) else right
        word = text[start : min(stop, start + _SIDE)]
        return Line(self._documents.ids[document], " ".join(left), word, " ".join(right))

    def _cut(self, document: int) -> tuple[str, Array, Array]:
        """The text, the span of each of its pieces, and how many tokens come before each."""
        tokenizer, texts = self._tokens.tokenizer, self._documents.texts
        tokens = self.stream[self._ends[document - 1] + 1 if document else 0 : self._ends[document]]
        tokens = tokens[tokens >= FIRST_WORD]
        if texts is not None and not (tokenizer.needs_documents or tokenizer.segment):
            pieces = list(_PIECE.finditer(text := texts[document]))
            firsts = offsets_of(np.array([self._length(piece[0]) for piece in pieces]))
            if firsts[-1] == len(tokens):
                return text, np.array([piece.span() for piece in pieces]), firsts
        # A token that holds a space, such as a phrase, is no part of one piece. Tokens are quoted.
        words = [self._tokens.words[token] for token in tokens.tolist()]
        starts = offsets_of(np.array([len(word) + 1 for word in words]))
        return (
            " ".join(words),
            np.column_stack([starts[:-1], starts[1:] - 1]),
            np.arange(len(words)),
        )

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self._tokens.words) if at >= FIRST_WORD}

    @cached_property
    def _marks(self) -> Array:
        return np.flatnonzero(self.stream < FIRST_WORD)
