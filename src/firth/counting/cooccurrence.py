"""Count which words stand near which, a block of rows at a time."""

import threading

import numpy as np

from firth.counting.positions import Positions
from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers
from firth.kernels import windows
from firth.settings import Counting

_PAIRS_PER_BLOCK = 1 << 20
_FEW_BLOCKS = 4


def count_windows(text: Positions, settings: Counting, workers: Workers) -> SparseRows:
    numerators, divisor = settings.distance_weights()
    weights = np.array(numerators)
    left = weights[: 0 if settings.sides == "right" else None]
    right = weights[: 0 if settings.sides == "left" else None]
    pairs = np.diff(text.starts) * (len(left) + len(right))
    return count_rows(text, pairs, left, right, divisor, workers)


def count_rows(
    text: Positions, pairs: Array, left: Array, right: Array, divisor: float, workers: Workers
) -> SparseRows:
    """`pairs` is the most pairs that each word can have."""
    size = len(pairs)
    # Each thread keeps its buffers: fresh pages cost more than a copy of what was filled.
    scratch = threading.local()

    def count(rows: slice) -> RowBlock:
        most = int(np.minimum(pairs[rows], size).sum()) + 1
        indptr = np.empty(rows.stop - rows.start + 1, np.int64)
        if len(getattr(scratch, "data", ())) < most:
            room = max(most, min(int(pairs.sum()), _PAIRS_PER_BLOCK + size))
            scratch.indices, scratch.data = np.empty(room, np.int32), np.empty(room)
        indices, data = scratch.indices, scratch.data
        row, seen = windows.scratch_row(size)
        starts = text.starts[rows.start : rows.stop + 1]
        windows.count_rows(
            *(text.stream, text.positions, starts, pairs[rows], left, right, divisor),
            *(row, seen, indptr, indices, data),
        )
        return RowBlock.of(
            rows.start, indptr, indices[: indptr[-1]].copy(), data[: indptr[-1]].copy()
        )

    parts = balanced_spans(offsets_of(pairs), _PAIRS_PER_BLOCK)
    blocks = workers.reported("Counting", workers.stream(count, parts, ahead=4), len(parts))
    eager = workers.budget.saving and len(parts) > _FEW_BLOCKS
    return SparseRows.spooled((size, size), blocks, workers.budget, eager)
