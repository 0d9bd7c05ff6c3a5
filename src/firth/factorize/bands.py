"""A table as bands of rows, wherever they are, and the core solver's passes over them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, aligned_zeros, balanced_spans, frozen, offsets_of, spans
from firth.engines.threads import Workers
from firth.kernels import core as kernels
from firth.kernels.products import PANEL, times_panel

R = TypeVar("R")
Band = Sequence[RowBlock]

_CELLS_PER_BAND = 1 << 21


class Banded(Protocol):
    @property
    def shape(self) -> tuple[int, int]: ...

    def map(self, task: Callable[..., R], *shared: Any) -> Iterator[R]:
        """`task(band, *shared)` for each band, in order. The data alone fixes the cuts."""


class LocalBands:
    def __init__(self, cells: SparseRows, workers: Workers):
        self.shape, self._workers = cells.shape, workers
        rows = balanced_spans(offsets_of(cells.row_lengths()), _CELLS_PER_BAND)
        self._bands = [cells.parts(each) for each in rows]

    def map(self, task: Callable[..., R], *shared: Any) -> Iterator[R]:
        return self._workers.stream(lambda band: task(band, *shared), self._bands, ahead=1)


def measure(band: Band, places: Array) -> Array:
    """For each row: its sum of squares, that sum within the core, and its cells within the core."""
    parts = [np.empty((len(block.indptr) - 1, 3)) for block in band]
    for block, out in zip(band, parts, strict=True):
        kernels.measure_rows(*RowBlock.of(*block)[1:], frozen(places), out)
    return np.concatenate(parts)


def contexts_of(band: Band, wanted: Array) -> Array:
    """The columns that the wanted rows have cells in."""
    chosen = [block.indices[block.per_cell(wanted)] for block in band if wanted[block.rows].any()]
    return np.unique(np.concatenate([np.zeros(0, np.int32), *chosen]))


def select(band: Band, places: Array, least: Array) -> list[RowBlock]:
    """The cells in the core's columns, renumbered, that exceed their row's `least` in size."""
    blocks = []
    for block in band:
        indptr, room = np.empty_like(block.indptr), len(block.data) + 1
        indices, data = np.empty(room, np.int32), np.empty(room, np.float32)
        given = *RowBlock.of(*block)[1:], frozen(places), frozen(least[block.rows])
        kernels.select_cells(*given, indptr, indices, data)
        for array in (indices, data):
            array.resize(indptr[-1], refcheck=False)
        blocks.append(RowBlock.of(block.start, indptr, indices, data))
    return blocks


def project(band: Band, places: Array, panels: Array, width: int) -> Array:
    """The rows times V, given as panels. Each serves the whole band while it is in cache."""
    first, stop = band[0].start, band[-1].stop
    blocks = select(band, places, np.zeros(stop, np.float32))
    out, product = np.empty((stop - first, width), np.float32), aligned_zeros(stop - first, PANEL)
    for columns, panel in zip(spans(width, PANEL), frozen(panels), strict=True):
        for block in blocks:
            times_panel(*block[1:], panel, product[block.start - first : block.stop - first])
        out[:, columns] = product[:, : columns.stop - columns.start]
    return out


def normal_product(band: Band, x: Array) -> Array:
    """This band's part of Mt M x."""
    out = np.zeros_like(x)
    for block in band:
        kernels.add_normal_product(*RowBlock.of(*block)[1:], frozen(x), out)
    return out
