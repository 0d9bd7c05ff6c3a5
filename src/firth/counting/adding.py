"""Add counts that were made apart, in the order given, so that rounding repeats."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from firth.data.sparse import WHOLE, RowBlock, SparseRows
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers
from firth.kernels import sums, windows

_FEWEST_CELLS, _MOST_CELLS = 1 << 20, 1 << 21


class Addend(NamedTuple):
    """Cells, with the int32 place in the sum of each row and column: one past the end for none."""

    cells: SparseRows
    rows: Array
    columns: Array

    @classmethod
    def aligned(cls, cells: SparseRows) -> Self:
        return cls(cells, *(np.arange(size, dtype=np.int32) for size in cells.shape))


def add_cells(
    addends: Sequence[Addend], shape: tuple[int, int], workers: Workers, scale: int = 0
) -> SparseRows:
    """A band of the sum's rows is gathered and added at a time, while it is in cache.

    With a `scale`, the cells are whole multiples of one over it, and are added as whole numbers.
    """
    lengths = np.zeros(shape[0] + 1, np.int64)
    for addend in addends:
        lengths[addend.rows] += addend.cells.row_lengths()
    offsets, scratch = offsets_of(lengths[:-1]), threading.local()
    sources = [_Source(addend, scale, workers) for addend in addends]

    def add(band: slice) -> RowBlock:
        starts = offsets[band.start : band.stop + 1] - offsets[band.start]
        if len(getattr(scratch, "values", ())) <= starts[-1]:
            room = starts[-1] + starts[-1] // 4 + 1
            scratch.columns, scratch.values = np.empty(room, np.int32), np.empty(room)
        cursors, columns, values = starts[:-1].copy(), scratch.columns, scratch.values
        for source in sources:
            source.append(band, cursors, columns, values)
        # A row's sum is never longer than its parts, so it is written over them.
        indptr = np.empty_like(starts)
        sums.sum_repeats(starts, columns, values, *windows.scratch_row(shape[1]), indptr)
        return RowBlock(band.start, indptr, columns[: indptr[-1]], values[: indptr[-1]])

    def blocks(band: slice) -> list[RowBlock]:
        return [block.over(scale) for block in add(band).split()]

    def added() -> Iterator[RowBlock]:
        for band in workers.reported("Adding", workers.stream(blocks, bands), len(bands)):
            yield from band
            for source in sources:
                source.release(band[-1].stop)

    bands = balanced_spans(offsets, min(max(_FEWEST_CELLS, offsets[-1] >> 9), _MOST_CELLS))
    return SparseRows.spooled(shape, added(), workers.budget, scale)


def add_bands(bands: Sequence[SparseRows], workers: Workers) -> SparseRows:
    """The sum of the same band of several matrices."""
    if len(bands) == 1:
        return bands[0]
    first, rows = bands[0], bands[0].bands()
    start, shape = rows[0].start, (rows[-1].stop - rows[0].start, first.shape[1])

    def moved(cells: SparseRows, by: int, shape: tuple[int, int]) -> SparseRows:
        blocks = [block._replace(start=block.start + by) for block in cells.held()]
        return SparseRows.trusted(shape, blocks, first.scale)

    places = Addend.aligned(moved(first, -start, shape))[1:]
    addends = [Addend(moved(each, -start, shape), *places) for each in bands]
    return moved(add_cells(addends, shape, workers, first.scale), start, first.shape)


class _Source:
    """An addend's blocks. Each is let go after its last row, so that the sum can use its memory."""

    def __init__(self, addend: Addend, scale: int, workers: Workers):
        cells, self._rows, self._columns = addend.cells.for_random_access(workers), *addend[1:]
        self._blocks = dict(enumerate(cells.held() if cells.scale == scale else cells.blocks))
        self._starts = np.array([block.start for block in self._blocks.values()], np.int32)
        self._lasts, self._scale = np.maximum.reduceat(self._rows, self._starts), float(scale)
        self._order = np.argsort(self._rows, kind="stable").astype(np.int32)
        self._places = self._rows[self._order]

    def append(self, band: slice, *out: Array) -> None:
        first, stop = np.searchsorted(self._places, np.array([band.start, band.stop], np.int32))
        rows = np.sort(self._order[first:stop])
        targets = self._rows[rows] - np.int32(band.start)
        bounds = np.append(np.searchsorted(rows, self._starts), len(rows))
        for at in np.flatnonzero(np.diff(bounds)).tolist():
            block, own = self._blocks[at], slice(bounds[at], bounds[at + 1])
            scale = 0.0 if block.data.dtype == WHOLE else self._scale
            chosen = rows[own] - np.int32(block.start), targets[own]
            sums.append_rows(*block[1:], *chosen, self._columns, scale, *out)

    def release(self, rows_done: int) -> None:
        for at in np.flatnonzero(self._lasts < rows_done).tolist():
            self._blocks.pop(at, None)
