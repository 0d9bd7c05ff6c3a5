"""A sparse matrix as the iterative solvers see it: something to multiply by, either way round."""

from typing import NamedTuple, Self

import numpy as np

from firth.arrays import Array, aligned_zeros, offsets_of, spans
from firth.engines.threads import Workers
from firth.kernels import cells as kernels
from firth.kernels.interning import tally
from firth.kernels.products import PANEL, times_panel
from firth.sparse import RowBlock, SparseRows

_CELLS_PER_CALL = 1 << 24


class Operator(NamedTuple):
    """M by rows, and a transposed copy, so that every product writes each output row once."""

    rows: SparseRows
    columns: SparseRows
    workers: Workers

    @classmethod
    def of(cls, cells: SparseRows, workers: Workers) -> Self:
        return cls(cells, transpose(cells, workers), workers)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.shape

    @property
    def T(self) -> "Operator":
        return Operator(self.columns, self.rows, self.workers)

    def times_panel(self, panel: Array, out: Array) -> None:
        """out = M @ panel, both PANEL wide. Rows past M's shape are not touched."""
        self.workers.each(
            lambda block: times_panel(*block[1:], panel, out[block.rows]), self.rows.blocks
        )

    def times(self, dense: Array) -> Array:
        """M @ dense, in float32."""
        out = np.empty((self.shape[0], dense.shape[1]), np.float32)
        panel, product = aligned_zeros(len(dense), PANEL), aligned_zeros(len(out), PANEL)
        for columns in spans(dense.shape[1], PANEL):
            width = columns.stop - columns.start
            panel[:, :width] = dense[:, columns]
            self.times_panel(panel, product)
            out[:, columns] = product[:, :width]
        return out


def transpose(cells: SparseRows, workers: Workers) -> SparseRows:
    """A counting sort by column. It is stable, so the way it is shared out does not show."""
    height, width = cells.shape
    shares = max(min(workers.threads, 8), -(-cells.nnz // _CELLS_PER_CALL))
    groups = [cells.blocks[at] for at in spans(len(cells.blocks), -(-len(cells.blocks) // shares))]

    def count(group: list[RowBlock]) -> Array:
        totals = np.zeros(width, np.int64)
        for block in group:
            tally(block.indices, totals)
        return totals

    tallies = np.array(workers.map(count, groups))
    indptr = offsets_of(tallies.sum(axis=0))
    cursors = indptr[:-1] + np.cumsum(tallies, axis=0) - tallies
    indices, data = np.empty(cells.nnz, np.int32), np.empty(cells.nnz, np.float32)

    def place(at: int) -> None:
        for block in groups[at]:
            kernels.scatter_columns(*block, cursors[at], indices, data)

    workers.each(place, range(len(groups)))
    return SparseRows((width, height), RowBlock(0, indptr, indices, data).split())
