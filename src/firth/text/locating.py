"""Find where each of a document's tokens stands in the text as it was written."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np
import regex

from firth.data.tokenizer import JOINER, MAX_TOKEN_LENGTH, Tokenizer
from firth.engines.arrays import Array

LONGEST_PIECE = 80
# Text is cut at spaces, and a run that is too long to show is also cut after each punctuation mark.
_SHORT_PIECES = re.compile(rf"\S{{1,{LONGEST_PIECE}}}(?!\S)|\S*?[^\w\s'\u2019]|\S+")
_RUNS = re.compile(r"\S+")
_NEXT_WORD = regex.compile(r"\w[\w'\u2019]*")
# A token that may have been respelled is sought only within this many characters.
_REACH = 60

Span = tuple[int, int]


class Locator:
    """It reads a document again as the tokeniser did, and keeps track of places."""

    def __init__(self, tokenizer: Tokenizer):
        self._tokenizer = tokenizer.unjoined
        self._tokens_of = cache(replace(self._tokenizer, segment=False).tokens)
        self._every_word = replace(tokenizer.unstemmed, stop_words=None, drop_numbers=False)
        self._folded = cache(lambda letter: tokenizer.normalize(letter).casefold())

    def spans(self, text: str, tokens: list[str]) -> Array:
        """A row for each token, with its start and its stop. A phrase spans all of its words."""
        for words, spans in self._readings(text):
            if words == tokens:
                return spans
            if (edges := _phrase_edges(words, tokens)) is not None:
                return np.column_stack([spans[edges[:-1], 0], spans[edges[1:] - 1, 1]])
        # The reader and the tokeniser disagree, as when a given token holds a space.
        return np.array(self._sought(text, tokens, exact=False))

    def _readings(self, text: str) -> Iterator[tuple[list[str], Array]]:
        """The text's tokens before phrases are joined, and their spans, in each way of reading."""
        tokenizer = self._tokenizer
        if tokenizer.needs_documents:
            words = self._every_word.tokens(text)
            spans = np.array(self._sought(text, words, exact=not tokenizer.tokenizer))
            kept = [bool(tokenizer.kept([word])) for word in words]
            yield tokenizer.stemmed(tokenizer.kept(words)), spans[kept]
            return
        spaced = tokenizer.segmented(text) if tokenizer.segment else text
        for pattern in (_SHORT_PIECES, _RUNS):
            pieces = pattern.findall(spaced)
            found = [self._tokens_of(p) if len(p) <= MAX_TOKEN_LENGTH else [] for p in pieces]
            spans = np.repeat(_places_of(pieces, text), list(map(len, found)), axis=0)
            yield list(chain.from_iterable(found)), spans

    def _sought(self, text: str, words: list[str], *, exact: bool) -> list[Span]:
        """Search for each word after the one before it, whatever its case and its accents' form.

        Unless the words are `exact`, one that is not near, such as a lemma, takes the next word.
        """
        letters = regex.findall(r"\X", text)
        folded = list(map(self._folded, letters))
        plain, lengths = "".join(folded), list(map(len, letters))
        stops = np.repeat(np.cumsum(lengths, dtype=int), list(map(len, folded)))
        starts = stops - np.repeat(lengths, list(map(len, folded)))
        spans, at = list[Span](), 0
        for word in words:
            found = _find(plain, word.casefold(), at, anywhere=exact)
            if found is None and (following := _NEXT_WORD.search(plain, at)):
                found = following.span()
            if found is None or found[0] == found[1]:
                spans.append(spans[-1] if spans else (0, 0))
                continue
            spans.append((int(starts[found[0]]), int(stops[found[1] - 1])))
            at = found[1]
        return spans


def _find(text: str, word: str, at: int, *, anywhere: bool) -> Span | None:
    """The first place where a word stands whole, or goes on directly from the one before."""
    near, start = at + _REACH + len(word), at - 1
    while (start := text.find(word, start + 1, near)) >= 0:
        stop = start + len(word)
        inside = text[start - 1 : start].isalnum() or text[stop : stop + 1].isalnum()
        if not inside or not any(map(str.isalnum, text[at:start])):
            return start, stop
    if not anywhere:
        return None
    # An item may be written with more white space than its token has.
    found = re.compile(r"\s+".join(map(re.escape, word.split()))).search(text, at)
    return found.span() if found else None


def _places_of(pieces: list[str], text: str) -> Array:
    """The span of each piece. Segmenting only adds spaces, so the text has them all, in order."""
    stops, stop = [], 0
    for piece in pieces:
        stops.append(stop := text.index(piece, stop) + len(piece))
    return np.column_stack([np.subtract(stops, list(map(len, pieces))), stops])


def _phrase_edges(words: list[str], tokens: list[str]) -> Array | None:
    """How many words come before each token and before the end, unless they do not join up so."""
    edges = [0]
    for token in tokens:
        start, stop = edges[-1], edges[-1] + 1
        while (joined := JOINER.join(words[start:stop])) != token:
            if stop >= len(words) or not token.startswith(joined + JOINER):
                return None
            stop += 1
        edges.append(stop)
    return np.array(edges) if edges[-1] == len(words) else None
