"""Turn batches of text or of token lists into one stream of numbered tokens."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

from firth.arrays import Array, offsets_of
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.kernels import interning
from firth.text.pieces import Pieces, find_pieces
from firth.text.screening import blank_overlong, warn_if_unsegmented
from firth.tokenizer import Tokenizer
from firth.tokens import DOCUMENT_END, Tokens


class _Numbering(defaultdict[object, int]):
    """Numbers each key when it is first seen, after the key that ends a document."""

    def __init__(self, document_end: object):
        super().__init__(count(DOCUMENT_END + 1).__next__, {document_end: DOCUMENT_END})

    def numbers(self, keys: Iterable[object]) -> Array:
        return np.fromiter(map(self.__getitem__, keys), np.int32)

    def words(self) -> list[str]:
        words: list[Any] = ["", *list(self)[1:]]
        if set(map(type, words)) == {str}:
            return words
        if strange := [word for word in words if not isinstance(word, str)]:
            raise InputError(f"A token is a string, and {strange[0]!r:.60} is not.")
        return [str(word) for word in words]


def read_text(batches: Iterable[bytes], tokenizer: Tokenizer, workers: Workers) -> Tokens:
    """Read UTF-8 in which a line feed ends each document. Batches are cut at white space."""
    chunks = list(workers.stream(find_pieces, batches))
    firsts = offsets_of(np.array([chunk.size for chunk in chunks], np.int64))
    spellings, guess = b"".join(chunk.distinct for chunk in chunks), min(int(firsts[-1]), 1 << 23)
    pieces = workers.call(lambda: find_pieces(spellings, expected=guess))

    # One line for each distinct piece, after a first that stands for the end of a document.
    numbering = _Numbering("\n")
    lines = blank_overlong(pieces.distinct.decode().replace(" ", "\n"))
    tokens = np.append(
        np.full(1, DOCUMENT_END, np.int32), numbering.numbers(tokenizer.lines_to_tokens(lines))
    )
    stops = np.flatnonzero(tokens == DOCUMENT_END)
    starts = np.append(0, stops[:-1] + 1)
    stops[0] = 1

    def expand(number: int) -> Array:
        chunk: Pieces = chunks[number]
        chunks[number] = chunk._replace(ids=chunk.ids[:0].copy(), distinct=b"")
        shared = np.append(0, pieces.ids[firsts[number] : firsts[number + 1]])
        times = np.zeros(len(shared), np.int64)
        interning.tally(chunk.ids, times)
        begin, end = starts[shared], stops[shared]
        out = np.empty(int(times @ (end - begin)), np.int32)
        interning.expand(chunk.ids, begin, end, tokens, out)
        return out

    result = _gather(numbering, workers.map(expand, range(len(chunks))), tokenizer)
    warn_if_unsegmented(result)
    return result


def read_token_lists(batches: Iterable[Sequence[Iterable[str]]], tokenizer: Tokenizer) -> Tokens:
    """Take each document's tokens as they are."""
    end = object()
    numbering = _Numbering(end)
    chunks = []
    for batch in batches:
        flat: list[object] = []
        for document in batch:
            flat += document
            flat.append(end)
        try:
            chunks.append(numbering.numbers(flat))
        except TypeError as error:
            raise InputError(f"A token is a string, but a document holds an {error}.") from error
    return _gather(numbering, chunks, tokenizer)


def _gather(numbering: _Numbering, chunks: list[Array], tokenizer: Tokenizer) -> Tokens:
    frequencies = np.zeros(len(numbering), np.int64)
    for chunk in chunks:
        interning.tally(chunk, frequencies)
    return Tokens(numbering.words(), frequencies, chunks, tokenizer)
