"""Add counts that were made apart, in the order given, so that rounding repeats."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, offsets_of
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.kernels import sums, windows


class Addend(NamedTuple):
    """Cells, with the int32 place in the sum of each row and column: one past the end for none."""

    cells: SparseRows
    rows: Array
    columns: Array

    @classmethod
    def aligned(cls, cells: SparseRows) -> Self:
        return cls(cells, *(np.arange(size, dtype=np.int32) for size in cells.shape))


def add_cells(terms: Sequence[Addend], shape: tuple[int, int], workers: Workers) -> SparseRows:
    lengths = np.zeros(shape[0] + 1, np.int64)
    for term in terms:
        lengths[term.rows] += term.cells.row_lengths()
    starts = offsets_of(lengths[:-1])
    cursors = starts[:-1].copy()
    columns = large_zeros(workers.budget, np.int32, int(starts[-1]))
    values = large_zeros(workers.budget, np.float64, len(columns))

    def append(term: Addend, block: RowBlock) -> None:
        sums.append_rows(*block[1:], term.rows[block.rows], term.columns, cursors, columns, values)

    for term in terms:
        workers.each(partial(append, term), term.cells.blocks)

    def add(block: RowBlock) -> RowBlock:
        indptr, room = np.empty_like(block.indptr), len(block.data) + 1
        indices, data = np.empty(room, np.int32), np.empty(room)
        sums.sum_repeats(*block[1:], *windows.scratch_row(shape[1]), indptr, indices, data)
        return RowBlock.of(block.start, indptr, indices[: indptr[-1]], data[: indptr[-1]])

    blocks = RowBlock(0, starts, columns, values).split()
    added = workers.reported("Adding", workers.stream(add, blocks), len(blocks))
    return SparseRows.spooled(shape, added, workers.budget)
