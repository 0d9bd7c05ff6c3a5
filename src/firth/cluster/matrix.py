"""The reweighted table and its transpose as bands on the workers. Only panels travel."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from firth.cluster.connection import Cluster, on_worker
from firth.cluster.counting import Band, Bands, alone, cut
from firth.data.counts import Counts
from firth.data.sparse import RowBlock, side_by_side
from firth.data.table import Origin
from firth.engines.arrays import Array, aligned_zeros
from firth.factorize.operator import LinearMap, transpose
from firth.kernels.products import PANEL, times_panel
from firth.settings import Reweighting
from firth.weighting.marginals import ArrayPair, add_up, marginals_from, subsampling_weights
from firth.weighting.pmi import Formula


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


def reweight_bands(
    counts: Counts, bands: Bands, settings: Reweighting, cluster: Cluster
) -> tuple[Origin, SpreadMatrix]:
    marginals = {}
    for name, block in counts._blocks.items():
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
    shared, width = cluster.share(formula), sum(formula.widths)
    table = Bands(bands.rows, [cluster.submit(_reweight, shared, each) for each in bands.futures])

    tallies = [cluster.submit(partial(_column_lengths, width), band) for band in table.futures]
    lengths = sum(cluster.fetch("Reweighting", tallies), np.zeros(width, np.int64))
    parts, heights = cut(lengths), [rows.stop - rows.start for rows in table.rows]
    turned = [cluster.submit(partial(_transpose, width), band) for band in table.futures]
    joined = [
        cluster.submit(
            partial(_join, heights), *(cluster.submit(partial(_part, part), t) for t in turned)
        )
        for part in parts
    ]
    return origin, SpreadMatrix(table, Bands(parts, joined), int(lengths.sum()), cluster)


def _sums(name: str, band: Band, keep: ArrayPair) -> ArrayPair:
    return add_up([RowBlock.of(*band[name])], *keep)


def _reweight(formula: Formula, band: Band) -> RowBlock:
    return formula.apply(band)


def _column_lengths(width: int, block: RowBlock) -> Array:
    return np.bincount(block.indices, minlength=width)


def _transpose(width: int, block: RowBlock) -> RowBlock:
    with on_worker() as (workers, _):
        return transpose(alone(block, width), workers).band(slice(0, width))


def _part(rows: slice, block: RowBlock) -> RowBlock:
    return block.part(rows)


def _join(widths: list[int], *blocks: RowBlock) -> RowBlock:
    return side_by_side(blocks, widths)


def _multiply(block: RowBlock, panel: Array) -> Array:
    aligned, out = aligned_zeros(*panel.shape), aligned_zeros(len(block.indptr) - 1, PANEL)
    aligned[:] = panel
    times_panel(*RowBlock.of(*block)[1:], aligned, out)
    return out
