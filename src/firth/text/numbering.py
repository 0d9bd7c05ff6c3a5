"""Turn batches of text or of token lists into one stream of numbered tokens."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np

from firth.data.tokenizer import MAX_TOKEN_LENGTH, Tokenizer
from firth.data.tokens import DOCUMENT_END, FIRST_WORD, SENTENCE_END, Tokens
from firth.engines.arrays import Array, with_room
from firth.engines.spool import Spool
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.kernels import interning
from firth.text.checks import blank_overlong, warn_if_unsegmented, warn_of_overlong
from firth.text.layout import mark_sentences
from firth.text.pieces import LINES, PieceTable, find_pieces

_TOKENS_PER_CHUNK = 1 << 18


class _Numbering(defaultdict[object, int]):
    """Numbers each key when it is first seen, after the keys that are marks."""

    def __init__(self, document_end: object, sentence_end: object):
        marks = {document_end: DOCUMENT_END, sentence_end: SENTENCE_END}
        super().__init__(count(FIRST_WORD).__next__, marks)

    def numbers(self, keys: Iterable[object]) -> Array:
        return np.fromiter(map(self.__getitem__, keys), np.int32)

    def words(self) -> list[str]:
        words: list[Any] = [""] * FIRST_WORD + list(self)[FIRST_WORD:]
        if set(map(type, words)) == {str}:
            return words
        if strange := [word for word in words if not isinstance(word, str)]:
            raise InputError(f"A token is a string, and {strange[0]!r:.60} is not.")
        return [str(word) for word in words]


def read_text(
    batches: Iterable[bytes], tokenizer: Tokenizer, sentences: bool, workers: Workers
) -> Tokens:
    """Read UTF-8 in which a line feed ends each document. Batches are cut at white space."""

    skipped: list[str] = []

    def spell(distinct: bytes) -> list[str]:
        lines = distinct.replace(b" ", b"\n").decode()
        ends = np.flatnonzero(np.frombuffer(distinct, np.uint8) == ord(" "))
        if np.diff(ends, prepend=0).max(initial=0) >= MAX_TOKEN_LENGTH:
            lines = blank_overlong(lines, skipped)
        return tokenizer.lines_to_tokens(mark_sentences(lines) if sentences else lines)

    tokens = read_pieces(batches, spell, tokenizer, workers)
    warn_of_overlong(skipped)
    if not tokenizer.segment:
        warn_if_unsegmented(tokens)
    return tokens


class _PieceTokens:
    """The tokens of every piece seen so far. Piece p has `tokens[starts[p]:stops[p]]`."""

    def __init__(self, spell: Callable[[bytes], Iterable[str]], kinds: Array):
        self.numbering = _Numbering("\n", "\r")
        self._spell, self._pieces = spell, PieceTable(kinds, 1 << 20)
        # Piece 0 is the mark.
        self._tokens, self._size = np.array([DOCUMENT_END], np.int32), 1
        self._starts, self._stops, self._known = np.array([0]), np.array([1]), 1

    def look_up(self, distinct: bytes) -> tuple[Array, Array, Array]:
        """Where the tokens of the mark and of each of these pieces start and stop, and in what."""
        pieces, new = self._pieces.add(distinct)
        tokens = self.numbering.numbers(self._spell(new))
        stops = self._size + np.flatnonzero(tokens == DOCUMENT_END)
        self._starts = _appended(self._starts, self._known, np.append(self._size, stops + 1)[:-1])
        self._stops = _appended(self._stops, self._known, stops)
        self._tokens = _appended(self._tokens, self._size, tokens)
        self._known, self._size = self._known + len(stops), self._size + len(tokens)
        pieces = np.append(0, pieces)
        return self._starts[pieces], self._stops[pieces], self._tokens


def _appended(array: Array, used: int, items: Array) -> Array:
    array = with_room(array, used, len(items))
    array[used : used + len(items)] = items
    return array


def read_pieces(
    batches: Iterable[bytes],
    spell: Callable[[bytes], Iterable[str]],
    tokenizer: Tokenizer,
    workers: Workers,
    kinds: Array = LINES,
) -> Tokens:
    """`spell` is given each distinct piece and a space, and returns its tokens and a line feed.

    This thread spells one batch's new pieces while the workers split the next batches.
    """
    spellings = _PieceTokens(spell, kinds)
    found = workers.stream(lambda batch: find_pieces(batch, kinds), batches)
    spelled = ((ids, *spellings.look_up(distinct)) for ids, distinct in found)
    chunks = workers.stream(lambda batch: _expand(*batch), spelled)
    return _gather(spellings.numbering, chunks, tokenizer, workers)


def _expand(ids: Array, starts: Array, stops: Array, tokens: Array) -> Array:
    times = np.zeros(len(starts), np.int64)
    interning.tally(ids, times)
    out = np.empty(int(times @ (stops - starts)), np.int32)
    interning.expand(ids, starts, stops, tokens, out)
    return out


def read_token_lists(
    documents: Iterable[Sequence[list[str]]], tokenizer: Tokenizer, workers: Workers
) -> Tokens:
    """A document is its sentences, each a list of tokens that are taken as they are."""
    document_end, sentence_end = object(), object()
    numbering = _Numbering(document_end, sentence_end)

    def numbered(flat: list[object]) -> Array:
        try:
            return numbering.numbers(flat)
        except TypeError as error:
            raise InputError(f"A token is a string, but a document holds an {error}.") from error

    def chunks() -> Iterator[Array]:
        flat: list[object] = []
        for sentences in documents:
            for sentence in sentences:
                flat += sentence
                flat.append(sentence_end)
            flat[-1] = document_end
            if len(flat) >= _TOKENS_PER_CHUNK:
                yield numbered(flat)
                flat = []
        yield numbered(flat)

    return _gather(numbering, chunks(), tokenizer, workers)


def _gather(
    numbering: _Numbering, chunks: Iterable[Array], tokenizer: Tokenizer, workers: Workers
) -> Tokens:
    spool = Spool(workers.budget)
    for chunk in chunks:
        spool.append(chunk)
        workers.budget.hold_words(len(numbering))
    frequencies, kept = np.zeros(len(numbering), np.int64), spool.parts()
    for chunk in kept:
        interning.tally(chunk, frequencies)
    return Tokens(numbering.words(), frequencies, kept, tokenizer)
