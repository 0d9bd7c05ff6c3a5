"""A sparse matrix as the iterative solvers see it: something to multiply by, either way round."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Self

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, balanced_spans, frozen, offsets_of, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.factorize.bands import row_squares
from firth.factorize.basis import Basis
from firth.kernels import cells as kernels
from firth.kernels.interning import tally
from firth.kernels.products import PANEL, round_panel, times_panel

_CELLS_PER_CALL, _ROUNDED_PER_CALL = 1 << 23, 1 << 20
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

    def inner_panel(self, rows: int) -> Array:
        """A panel that only this matrix will read and write, and that may lie beside its cells."""
        return self.panel(rows)

    def dot(self, a: Array, b: Array) -> Array:
        """A dense product, made where this matrix makes its own."""
        return np.asarray(a @ b)

    def basis(self, length: int, capacity: int, random: np.random.Generator) -> Basis:
        return Basis(length, capacity, random, self.workers)

    def rough(self) -> "LinearMap":
        """The same matrix, if it may round what it multiplies to 8 binary digits for speed."""
        return self

    def times(self, dense: Array) -> Array:
        """M @ dense, in float32."""
        out = large_zeros(self.workers.budget, np.float32, self.shape[0], dense.shape[1])
        for columns, product in zip(spans(out.shape[1], PANEL), self.products(dense), strict=True):
            out[:, columns] = product[:, : columns.stop - columns.start]
        return out

    def products(self, dense: Array) -> Iterator[Array]:
        """M @ dense as panels, with zeros after the last column. Each overwrites the one before."""
        panel, product = self.panel(len(dense)), self.panel(self.shape[0])
        for columns in spans(dense.shape[1], PANEL):
            width = columns.stop - columns.start
            panel[:, :width], panel[:, width:] = dense[:, columns], 0
            self.times_panel(panel, product)
            yield product


class Operator(LinearMap):
    """M by rows, and a transposed copy, so that every product writes each output row once."""

    def __init__(
        self,
        rows: SparseRows,
        columns: Callable[[], SparseRows],
        workers: Workers,
        scratch: Array | None = None,
    ):
        # With `scratch`, each panel is first rounded into it.
        self.shape, self.nnz, self.workers = rows.shape, rows.nnz, workers
        self.cells, self._columns, self._scratch = rows, columns, scratch

    @classmethod
    def of(cls, cells: SparseRows, workers: Workers) -> Self:
        return cls(cells, cache(lambda: transpose(cells, workers)), workers)

    @property
    def T(self) -> "Operator":
        return Operator(self._columns(), lambda: self.cells, self.workers, self._scratch)

    def rough(self) -> "Operator":
        scratch = large_zeros(self.workers.budget, np.uint16, max(self.shape), PANEL)
        return Operator(self.cells, self._columns, self.workers, scratch)

    def times_panel(self, panel: Array, out: Array) -> None:
        if self._scratch is not None:
            panel = rounded(panel[: self.shape[1]], self._scratch[: self.shape[1]], self.workers)
        held = frozen(panel)
        self.workers.each(
            lambda block: times_panel(*block[1:], held, out[block.rows]), self.cells.blocks
        )

    def row_squares(self) -> Array:
        return np.concatenate(self.workers.each(row_squares, self.cells.blocks))

    def blocks(self) -> Sequence[RowBlock]:
        return self.cells.blocks


def rounded(panel: Array, out: Array, workers: Workers) -> Array:
    """Write a panel to `out` as bfloat16."""
    bits, flat = panel.reshape(-1).view(np.uint32), out.reshape(-1)
    workers.each(lambda at: round_panel(bits[at], flat[at]), spans(len(bits), _ROUNDED_PER_CALL))
    return out


def transpose(cells: SparseRows, workers: Workers) -> SparseRows:
    """A counting sort by column. It is stable, so the way it is shared out does not show."""
    height, width = cells.shape
    parts = _runs(list(cells.blocks), cells.nnz // min(workers.threads, 8) + 1)
    groups = [_runs(part, _CELLS_PER_CALL) for part in parts]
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


def _runs(blocks: list[RowBlock], cells: int) -> list[list[RowBlock]]:
    """Consecutive blocks in runs of about this many cells."""
    offsets = offsets_of(np.array([len(block.data) for block in blocks], np.int64))
    return [blocks[run] for run in balanced_spans(offsets, cells)]
