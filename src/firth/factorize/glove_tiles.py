"""CellArrays laid out in P x P tiles. The tiles of one diagonal share no row and no column."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from firth.data.sparse import SparseRows
from firth.engines.arrays import Array, frozen, offsets_of, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.kernels import glove_tiles as kernels

STAGE = "Tiling"

# Within a tile, cells are shuffled among this many rows at a time, whose vectors stay in cache.
# The groups of rows come in random order.
_ROWS_PER_GROUP = 64
_CELLS_PER_TASK = 1 << 20

# Row numbers, column numbers and counts.
CellArrays = tuple[Array, Array, Array]


class Tiles(NamedTuple):
    """Cells by tile. Tile (i, j) runs from `starts[i * blocks + j]` to the next start."""

    blocks: int
    starts: Array
    cells: Array
    weights: Array

    def of(self, row_block: int, column_block: int) -> tuple[Array, Array]:
        tile = row_block * self.blocks + column_block
        cells = slice(self.starts[tile], self.starts[tile + 1])
        return self.cells[cells], self.weights[cells]


def block_count(shape: tuple[int, int], dim: int) -> int:
    """P, a power of two. It follows from the problem alone, so threads never show in a result.

    More blocks keep a tile's vectors in cache and give threads more to share, but every vector is
    fetched from memory P times in an epoch.
    """
    rows = max(shape)
    wanted = max(min(rows / 512, 32), min(rows * dim / 2**19, 128), rows / 2**16, 1)
    return int(2 ** math.ceil(math.log2(wanted)))


def tile_counts(
    counts: SparseRows, blocks: int, x_max: float, power: float, seed: int, workers: Workers
) -> Tiles:
    """Lay out a matrix, with the cells of each tile shuffled."""
    random = np.random.default_rng(seed)
    groups = spans(counts.shape[0], _ROWS_PER_GROUP * blocks)
    numbers = np.arange(counts.shape[0], dtype=np.int32)

    def cells_of(group: int) -> Iterator[CellArrays]:
        for block in counts.parts(groups[group]):
            yield block.per_cell(numbers), block.indices, block.data

    order = random.permuted(np.tile(np.arange(len(groups)), (blocks**2, 1)), axis=1)
    seeds = random.integers(2**64, size=len(groups), dtype=np.uint64)
    return _lay_out(cells_of, order, seeds, blocks, x_max, power, workers)


def tile_in_order(
    cells: CellArrays, blocks: int, x_max: float, power: float, workers: Workers
) -> Tiles:
    """Lay out a list of cells that is already shuffled, keeping their order within each tile."""
    groups = spans(len(cells[0]), _CELLS_PER_TASK)

    def cells_of(group: int) -> list[CellArrays]:
        rows, columns, counts = (np.ascontiguousarray(each[groups[group]]) for each in cells)
        return [(rows, columns, counts)]

    order = np.tile(np.arange(len(groups)), (blocks**2, 1))
    return _lay_out(cells_of, order, None, blocks, x_max, power, workers)


def _lay_out(
    cells_of: Callable[[int], Iterable[CellArrays]],
    order: Array,
    seeds: Sequence[np.uint64] | Array | None,
    blocks: int,
    x_max: float,
    power: float,
    workers: Workers,
) -> Tiles:
    """A counting sort by tile, and within tile t by the order of groups `order[t]`."""
    shift, groups = blocks.bit_length() - 1, range(order.shape[1])

    def tally(group: int) -> Array:
        totals = np.zeros(blocks**2, np.int64)
        for rows, columns, _ in cells_of(group):
            kernels.tally_tiles(frozen(rows), frozen(columns), shift, totals)
        return totals

    sizes = np.array(workers.each(tally, groups)).T
    offsets = offsets_of(np.take_along_axis(sizes, order, axis=1).ravel())
    starts = np.empty_like(sizes)
    np.put_along_axis(starts, order, offsets[:-1].reshape(order.shape), axis=1)
    cells = large_zeros(workers.budget, kernels.CELL, int(offsets[-1]))

    def place(group: int) -> None:
        firsts, cursors = starts[:, group].copy(), starts[:, group].copy()
        for rows, columns, counts in cells_of(group):
            kernels.place_cells(
                frozen(rows), frozen(columns), np.log(counts), shift, cursors, cells
            )
        if seeds is not None:
            kernels.shuffle_runs(cells.view(np.uint64), firsts, cursors, seeds[group])

    workers.map(place, groups, STAGE)
    weights = large_zeros(workers.budget, np.float32, len(cells))

    def weigh(part: slice) -> None:
        exponents = (cells["log"][part] - np.float32(math.log(x_max))) * np.float32(power)
        np.exp(np.minimum(exponents, 0, out=exponents), out=weights[part])

    workers.each(weigh, spans(len(cells), _CELLS_PER_TASK // 8))
    return Tiles(blocks, offsets[:: len(groups)], cells, weights)
