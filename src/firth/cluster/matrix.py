"""The reweighted table and its transpose as bands on the workers. Only panels travel."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

import numpy as np

from firth.cluster.connection import Cluster, on_worker
from firth.cluster.counting import Band, Bands, alone, cut
from firth.data.counts import Counts
from firth.data.sparse import RowBlock, SparseRows, side_by_side
from firth.data.table import Origin
from firth.engines.arrays import Array, aligned_zeros, frozen
from firth.factorize.operator import LinearMap, transpose
from firth.kernels.products import PANEL, times_panel
from firth.settings import Reweighting
from firth.weighting.marginals import ArrayPair, add_up, marginals_from, subsampling_weights
from firth.weighting.pmi import Formula
from firth.weighting.soft import QuickFormula

R = TypeVar("R")


class SpreadMatrix(LinearMap):
    def __init__(self, rows: Bands, columns: Bands, nnz: int, cluster: Cluster):
        self.shape = rows.rows[-1].stop, columns.rows[-1].stop
        self.nnz, self.workers = nnz, cluster.local
        self._rows, self._columns, self._cluster = rows, columns, cluster

    @property
    def T(self) -> "SpreadMatrix":
        return SpreadMatrix(self._columns, self._rows, self.nnz, self._cluster)

    def times_panel(self, panel: Array, out: Array) -> None:
        shared = self._cluster.share(np.array(panel))
        futures = [self._cluster.submit(_multiply, band, shared) for band in self._rows.futures]
        for rows, product in zip(self._rows.rows, self._cluster.gather(futures), strict=True):
            out[rows] = product

    def row_squares(self) -> Array:
        futures = [self._cluster.submit(RowBlock.row_squares, band) for band in self._rows.futures]
        return np.concatenate(self._cluster.gather(futures))

    def blocks(self) -> Iterable[RowBlock]:
        return (future.result() for future in self._rows.futures)


class SpreadTable:
    """The reweighted table as bands of rows on the workers."""

    def __init__(self, bands: Bands, width: int, cluster: Cluster):
        self.shape, self._bands, self._cluster = (bands.rows[-1].stop, width), bands, cluster

    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        cluster, sent = self._cluster, self._cluster.share((rows, *shared))
        futures = [
            cluster.submit(partial(_apply, task), band, sent) for band in self._bands.futures
        ]
        return (futures.pop(0).result() for _ in self._bands.futures)

    def whole(self) -> SpreadMatrix:
        """With its transpose, for a solver that takes every cell."""
        cluster, table, width = self._cluster, self._bands, self.shape[1]
        tallies = [cluster.submit(partial(_column_lengths, width), band) for band in table.futures]
        lengths = sum(cluster.fetch("Reweighting", tallies), np.zeros(width, np.int64))
        parts, heights = cut(lengths), [rows.stop - rows.start for rows in table.rows]
        turned = [cluster.submit(partial(_transpose, width), band) for band in table.futures]
        pieces = ([cluster.submit(RowBlock.part, each, part) for each in turned] for part in parts)
        joined = [cluster.submit(partial(_join, heights), *each) for each in pieces]
        return SpreadMatrix(table, Bands(parts, joined), int(lengths.sum()), cluster)


def reweight_bands(
    counts: Counts, bands: Bands, settings: Reweighting, cluster: Cluster, *, quick: bool
) -> tuple[Origin, SpreadTable]:
    marginals = {}
    for name, block in counts.stored.blocks.items():
        keep = subsampling_weights(counts, block, settings)
        shared = cluster.share(keep)
        futures = [cluster.submit(partial(_sums, name), band, shared) for band in bands.futures]
        rows, columns = (np.zeros(size) for size in block.cells.shape)
        for by_row, by_column in cluster.fetch("Reweighting", futures):
            rows += by_row
            columns += by_column
        marginals[name] = marginals_from((rows, columns), keep, settings)
    origin = Origin(counts, marginals)
    formula = Formula.of(origin, settings)
    chosen = QuickFormula(formula) if quick else formula
    shared, apply = cluster.share(chosen), type(chosen).apply
    table = Bands(bands.rows, [cluster.submit(apply, shared, each) for each in bands.futures])
    return origin, SpreadTable(table, sum(formula.widths), cluster)


def _apply(task: Callable[..., R], block: RowBlock, shared: tuple[Any, ...]) -> R:
    return task(RowBlock.of(*block).only(shared[0]).split(), *shared[1:])


def _sums(name: str, band: Band, keep: ArrayPair) -> ArrayPair:
    shape = len(keep[0]), len(keep[1])
    return add_up(SparseRows(shape, [RowBlock.of(*band[name])]), *keep)


def _column_lengths(width: int, block: RowBlock) -> Array:
    return np.bincount(block.indices, minlength=width)


def _transpose(width: int, block: RowBlock) -> RowBlock:
    with on_worker() as (workers, _):
        return transpose(alone(block, width), workers).band(slice(0, width))


def _join(widths: list[int], *blocks: RowBlock) -> RowBlock:
    return side_by_side(blocks, widths)


def _multiply(block: RowBlock, panel: Array) -> Array:
    aligned, out = aligned_zeros(*panel.shape), aligned_zeros(len(block.indptr) - 1, PANEL)
    aligned[:] = panel
    times_panel(*RowBlock.of(*block)[1:], frozen(aligned), out)
    return out
