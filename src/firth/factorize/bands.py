"""A table as bands of rows, wherever they are, and the core solver's passes over them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

import numpy as np

from firth.data.sparse import RowBlock, end_to_end
from firth.engines.arrays import Array, frozen
from firth.kernels import core as kernels

R = TypeVar("R")
# Consecutive blocks, which may be made as they are taken, and so can be taken only once.
Band = Iterable[RowBlock]


class Banded(Protocol):
    @property
    def shape(self) -> tuple[int, int]: ...

    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        """`task(band, *shared)` for each band, in order. Rows outside the mask `rows` are empty."""


def row_squares(block: RowBlock) -> Array:
    squares = np.empty(len(block.indptr) - 1)
    kernels.row_squares(frozen(block.indptr), frozen(block.data), squares)
    return squares


def measure(band: Band, places: Array) -> Array:
    """For each row: its sum of squares, that sum within the core, and its cells within the core."""
    parts = []
    for block in band:
        inside = _selected(block, places)
        parts.append([row_squares(block), row_squares(inside), np.diff(inside.indptr)])
    return np.concatenate(parts, axis=1)


def contexts_of(band: Band) -> Array:
    """The columns that have cells."""
    return np.unique(np.concatenate([block.indices for block in band]))


def select(band: Band, places: Array, least: Array) -> list[RowBlock]:
    """The cells in the core's columns, renumbered, that exceed their row's `least` in size."""
    # The solver passes over these many times, and few large blocks take fewer calls.
    return end_to_end([_selected(block, places, least[block.rows]) for block in band]).split()


def _selected(block: RowBlock, places: Array, least: Array | None = None) -> RowBlock:
    indptr, room = np.empty_like(block.indptr), len(block.data) + 1
    indices, data = np.empty(room, np.int32), np.empty(room, np.float32)
    least = np.zeros(len(indptr), np.float32) if least is None else least
    given = *RowBlock.of(*block)[1:], frozen(places), frozen(least)
    kernels.select_cells(*given, indptr, indices, data)
    return RowBlock.of(block.start, indptr, indices[: indptr[-1]], data[: indptr[-1]])


def project(band: Band, places: Array, times_basis: Callable[..., Array]) -> tuple[Array, Array]:
    """The rows times V, and their sums of squares."""
    blocks, squares = zip(*((_selected(b, places), row_squares(b)) for b in band), strict=True)
    return times_basis(blocks), np.concatenate(squares)
