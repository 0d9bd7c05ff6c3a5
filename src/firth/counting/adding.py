"""Add counts that were made apart, in the order given, so that rounding repeats."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers
from firth.kernels import sums, windows

_FEWEST_CELLS, _MOST_CELLS, _FEW_BANDS = 1 << 19, 1 << 21, 4


class Addend(NamedTuple):
    """Cells, with the int32 place in the sum of each row and column: one past the end for none."""

    cells: SparseRows
    rows: Array
    columns: Array

    @classmethod
    def aligned(cls, cells: SparseRows) -> Self:
        return cls(cells, *(np.arange(size, dtype=np.int32) for size in cells.shape))


def add_cells(addends: Sequence[Addend], shape: tuple[int, int], workers: Workers) -> SparseRows:
    """A band of the sum's rows is gathered and added at a time, while it is in cache."""
    lengths, sources = np.zeros(shape[0] + 1, np.int64), []
    for addend in addends:
        lengths[addend.rows] += addend.cells.row_lengths()
        order = np.argsort(addend.rows, kind="stable").astype(np.int32)
        sources.append((order, addend.rows[order]))
    offsets = offsets_of(lengths[:-1])

    def add(band: slice) -> RowBlock:
        starts = offsets[band.start : band.stop + 1] - offsets[band.start]
        cursors, room = starts[:-1].copy(), starts[-1] + 1
        columns, values = np.empty(room, np.int32), np.empty(room)
        for addend, (order, places) in zip(addends, sources, strict=True):
            first, stop = np.searchsorted(places, np.array([band.start, band.stop], np.int32))
            for block, rows in addend.cells.blocks_with(np.sort(order[first:stop])):
                chosen = rows - np.int32(block.start), addend.rows[rows] - np.int32(band.start)
                sums.append_rows(*block[1:], *chosen, addend.columns, cursors, columns, values)
        # A row's sum is never longer than its parts, so it is written over them.
        indptr, scratch = np.empty_like(starts), windows.scratch_row(shape[1])
        sums.sum_repeats(starts, columns, values, *scratch, indptr)
        for array in (columns, values):
            array.resize(indptr[-1], refcheck=False)
        return RowBlock.of(band.start, indptr, columns, values)

    bands = balanced_spans(offsets, min(max(_FEWEST_CELLS, offsets[-1] >> 9), _MOST_CELLS))
    added = workers.reported("Adding", workers.stream(add, bands), len(bands))
    eager = workers.budget.saving and len(bands) > _FEW_BANDS
    return SparseRows.spooled(shape, added, workers.budget, eager)
