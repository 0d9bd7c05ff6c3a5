"""A sparse matrix as the iterative solvers see it: something to multiply by, either way round."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Self

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, balanced_spans, frozen, offsets_of, shares, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.factorize.basis import Basis
from firth.kernels import cells as kernels
from firth.kernels.interning import tally
from firth.kernels.products import PANEL, times_panel

_BLOCKS_PER_CALL = 16
# A cell takes 8, so a band of the transposed matrix is a sixteenth of the budget.
_BYTES_PER_SORTED_CELL = 128


class LinearMap(ABC):
    """What a solver needs of M, wherever its cells are. `on_device` rules out the dense solver."""

    shape: tuple[int, int]
    nnz: int
    workers: Workers
    on_device = False

    @property
    @abstractmethod
    def T(self) -> "LinearMap": ...

    @abstractmethod
    def times_panel(self, panel: Array, out: Array) -> None:
        """out = M @ panel, both PANEL wide. Rows past M's shape are not touched."""

    @abstractmethod
    def row_squares(self) -> Array: ...

    @abstractmethod
    def blocks(self) -> Iterable[RowBlock]: ...

    def panel(self, rows: int) -> Array:
        return large_zeros(self.workers.budget, np.float32, rows, PANEL)

    def basis(self, length: int, capacity: int, random: np.random.Generator) -> Basis:
        return Basis(length, capacity, random, self.workers)

    def times(self, dense: Array) -> Array:
        """M @ dense, in float32."""
        out = large_zeros(self.workers.budget, np.float32, self.shape[0], dense.shape[1])
        panel, product = self.panel(len(dense)), self.panel(len(out))
        for columns in spans(dense.shape[1], PANEL):
            width = columns.stop - columns.start
            panel[:, :width] = dense[:, columns]
            self.times_panel(panel, product)
            out[:, columns] = product[:, :width]
        return out


class Operator(LinearMap):
    """M by rows, and a transposed copy, so that every product writes each output row once."""

    def __init__(self, rows: SparseRows, columns: Callable[[], SparseRows], workers: Workers):
        self.shape, self.nnz, self.workers = rows.shape, rows.nnz, workers
        self._rows, self._columns = rows, columns

    @classmethod
    def of(cls, cells: SparseRows, workers: Workers) -> Self:
        return cls(cells, cache(lambda: transpose(cells, workers)), workers)

    @property
    def T(self) -> "Operator":
        return Operator(self._columns(), lambda: self._rows, self.workers)

    def times_panel(self, panel: Array, out: Array) -> None:
        held = frozen(panel)
        self.workers.each(
            lambda block: times_panel(*block[1:], held, out[block.rows]), self._rows.blocks
        )

    def row_squares(self) -> Array:
        return np.concatenate(self.workers.each(RowBlock.row_squares, self._rows.blocks))

    def blocks(self) -> list[RowBlock]:
        return self._rows.blocks


def transpose(cells: SparseRows, workers: Workers) -> SparseRows:
    """A counting sort by column. It is stable, so the way it is shared out does not show."""
    height, width = cells.shape
    parts = shares(cells.blocks, min(workers.threads, 8))
    groups = [[part[at] for at in spans(len(part), _BLOCKS_PER_CALL)] for part in parts]
    tallies = np.zeros((len(parts), width), np.int64)

    def count(at: int, run: Sequence[RowBlock]) -> None:
        for block in run:
            tally(block.indices, tallies[at])

    workers.in_rounds(count, groups)
    indptr = offsets_of(tallies.sum(axis=0))
    cursors = indptr[:-1] + np.cumsum(tallies, axis=0) - tallies

    def band(columns: slice) -> list[RowBlock]:
        own = indptr[columns.start : columns.stop + 1] - indptr[columns.start]
        places = cursors[:, columns] - indptr[columns.start]
        out = np.empty(own[-1], np.int32), np.empty(own[-1], np.float32)

        def place(at: int, run: Sequence[RowBlock]) -> None:
            for block in run:
                kernels.scatter_columns(*block, columns.start, places[at], *out)

        workers.in_rounds(place, groups)
        return RowBlock(columns.start, own, *out).split()

    # Scattering into a mapped file writes each page many times, so bands are sorted in memory.
    bands = balanced_spans(indptr, workers.budget.size // _BYTES_PER_SORTED_CELL)
    return SparseRows.spooled(
        (width, height), chain.from_iterable(map(band, bands)), workers.budget
    )
