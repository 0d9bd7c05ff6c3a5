"""Count which words stand near which, a block of rows at a time."""

import threading
from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from firth.counting.positions import Positions
from firth.data.sparse import RowBlock, RowSpool, SparseRows
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers
from firth.kernels import windows as kernels
from firth.settings import Counting

_PAIRS_PER_BLOCK = 1 << 20


class Window(NamedTuple):
    """The weight at each distance, times any `scale`, and the most pairs of each word."""

    left: Array
    right: Array
    scale: int
    pairs: Array

    @classmethod
    def of(cls, settings: Counting, text: Positions) -> Self:
        weights = np.array(settings.distance_weights()[0])
        left = weights[: 0 if settings.sides == "right" else None]
        right = weights[: 0 if settings.sides == "left" else None]
        return cls(left, right, settings.scale, np.diff(text.starts) * (len(left) + len(right)))


def count_windows(
    text: Positions, windows: Mapping[str, Window], workers: Workers
) -> dict[str, SparseRows]:
    """Each window counts the same rows in turn, while their part of the text is in cache."""
    size, pairs = len(text.starts) - 1, next(iter(windows.values())).pairs
    # Each thread keeps its buffers: fresh pages cost more than a copy of what was filled.
    scratch = threading.local()

    def count(rows: slice, window: Window) -> RowBlock:
        most = int(np.minimum(window.pairs[rows], size).sum()) + 1
        if len(getattr(scratch, "data", ())) < most:
            room = max(most, min(int(pairs.sum()), _PAIRS_PER_BLOCK + size))
            scratch.indices, scratch.data = np.empty(room, np.int32), np.empty(room)
            scratch.row = kernels.scratch_row(size)
        indptr = np.empty(rows.stop - rows.start + 1, np.int64)
        kernels.count_rows(
            *(text.stream, text.positions, text.starts[rows.start : rows.stop + 1]),
            *(window.pairs[rows], window.left, window.right),
            *(*scratch.row, indptr, scratch.indices, scratch.data),
        )
        filled = scratch.indices[: indptr[-1]], scratch.data[: indptr[-1]]
        return RowBlock(rows.start, indptr, *filled).over(window.scale)

    parts = balanced_spans(offsets_of(pairs), _PAIRS_PER_BLOCK)
    bands = workers.stream(lambda at: [count(at, each) for each in windows.values()], parts, 4)
    spools = {name: RowSpool(workers.budget) for name in windows}
    for band in workers.reported("Counting", bands, len(parts)):
        for spool, block in zip(spools.values(), band, strict=True):
            spool.append(block)
    return {name: spools[name].matrix((size, size), each.scale) for name, each in windows.items()}
