"""The corpus as rows of the vocabulary, with the positions at which each word occurs."""

from typing import NamedTuple

import numpy as np

from firth.data.tokens import FIRST_WORD, Tokens
from firth.engines.arrays import Array, offsets_of, shares, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.kernels import windows
from firth.kernels.interning import tally

MARK = -1
_NOTHING = -2
_TOKENS_PER_CALL = 1 << 24


class Positions(NamedTuple):
    """Word w occurs in `stream` at `positions[starts[w]:starts[w + 1]]`, in text order."""

    stream: Array
    positions: Array
    starts: Array


def position_type(length: int) -> type[np.uint32] | type[np.int64]:
    return np.uint32 if length < 2**32 else np.int64


def build_stream(tokens: Tokens, rows: Array, size: int, drop: bool, workers: Workers) -> Array:
    """Renumber tokens by `rows`, between marks. Number `size` is unknown, and may be dropped."""
    numbers = rows.copy()
    numbers[:FIRST_WORD] = MARK
    skip = size if drop else _NOTHING

    def length(chunk: Array) -> int:
        return int(np.count_nonzero((numbers != size).take(chunk))) if drop else len(chunk)

    starts = 1 + offsets_of(np.array(workers.map(length, tokens.chunks), np.int64))
    stream = large_zeros(workers.budget, np.int32, int(starts[-1]) + 1)
    stream[0] = stream[-1] = MARK
    workers.each(
        lambda at: windows.renumber(tokens.chunks[at], numbers, skip, stream[starts[at] :]),
        range(len(tokens.chunks)),
    )
    return stream


def sort_positions(stream: Array, size: int, workers: Workers) -> Positions:
    """A counting sort. It is stable, so the way the stream is shared out does not show."""
    step = min(_TOKENS_PER_CALL, -(-len(stream) // workers.threads))
    parts = shares(spans(len(stream), step), min(workers.threads, 8))
    tallies = np.zeros((len(parts), size), np.int64)
    workers.in_rounds(lambda at, part: tally(stream[part], tallies[at]), parts)
    starts = offsets_of(tallies.sum(axis=0))
    cursors = starts[:-1] + np.cumsum(tallies, axis=0) - tallies
    positions = large_zeros(workers.budget, position_type(len(stream)), int(starts[-1]))
    workers.in_rounds(
        lambda at, part: windows.place_positions(stream[part], part.start, cursors[at], positions),
        parts,
    )
    return Positions(stream, positions, starts)
