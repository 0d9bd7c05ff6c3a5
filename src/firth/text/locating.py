"""Find where each of a document's tokens stands in the text as it was written."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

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
Located = list[tuple[str, Span]]


class Locator:
    """It reads a document again as the tokeniser did, and keeps track of places."""

    def __init__(self, tokenizer: Tokenizer):
        self._tokenizer = tokenizer.unjoined
        self._tokens_of = cache(replace(self._tokenizer, segment=False).tokens)
        self._every_word = replace(tokenizer.unstemmed, stop_words=None, drop_numbers=False)
        self._folded = cache(lambda letter: tokenizer.normalize(letter).casefold())

    def spans(self, text: str, tokens: list[str]) -> Array:
        """A row for each token, with its start and its stop. A phrase spans all of its words."""
        for located in self._readings(text):
            if (spans := _with_phrases(located, tokens)) is not None:
                return np.array(spans)
        # The reader and the tokeniser disagree, as when a given token holds a space.
        return np.array(self._sought(text, tokens, exact=False))

    def _readings(self, text: str) -> Iterator[Located]:
        tokenizer = self._tokenizer
        if tokenizer.needs_documents:
            words = self._every_word.tokens(text)
            spans = self._sought(text, words, exact=not tokenizer.tokenizer)
            pairs = zip(words, tokenizer.stemmed(words), spans, strict=True)
            yield [(stem, span) for word, stem, span in pairs if tokenizer.kept([word])]
            return
        spaced = tokenizer.segmented(text) if tokenizer.segment else text
        for pattern in (_SHORT_PIECES, _RUNS):
            located, stop = Located(), 0
            # Segmenting only adds spaces, so the pieces are those of the text, in its order.
            for piece in pattern.findall(spaced):
                start = text.index(piece, stop)
                stop = start + len(piece)
                if len(piece) <= MAX_TOKEN_LENGTH:
                    located += [(token, (start, stop)) for token in self._tokens_of(piece)]
            yield located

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


def _with_phrases(located: Located, tokens: list[str]) -> list[Span] | None:
    """Each token's span, or None if the located words do not join up into these tokens."""
    spans, words = [], iter(located)
    for token in tokens:
        joined, (start, stop) = next(words, ("", (0, 0)))
        while joined != token:
            if not token.startswith(joined + JOINER) or (more := next(words, None)) is None:
                return None
            joined, stop = joined + JOINER + more[0], more[1][1]
        spans.append((start, stop))
    return spans
