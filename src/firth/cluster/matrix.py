"""The reweighted table and its transpose as bands on the workers. Only panels travel."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from firth.cluster.bands import SpreadBands, cut
from firth.cluster.connection import Cluster, on_worker
from firth.cluster.remote import Remote
from firth.data.count_bands import CountBand
from firth.data.sparse import RowBlock, SparseRows, end_to_end, side_by_side
from firth.engines.arrays import Array, aligned, aligned_zeros, frozen
from firth.factorize.operator import LinearMap, transpose
from firth.kernels.products import PANEL, times_panel
from firth.weighting.bands import reweighted
from firth.weighting.pmi import Formula


class _Blocks(NamedTuple):
    rows: list[slice]
    blocks: list[Remote]


class SpreadMatrix(LinearMap):
    def __init__(self, rows: _Blocks, columns: _Blocks, nnz: int, cluster: Cluster):
        self.shape = rows.rows[-1].stop, columns.rows[-1].stop
        self.nnz, self.workers = nnz, cluster.local
        self._rows, self._columns, self._cluster = rows, columns, cluster

    @classmethod
    def of(cls, counts: SpreadBands, formula: Formula) -> Self:
        cluster, width = counts.cluster, sum(formula.widths)
        table = _Blocks(counts.rows, counts.tasks(_reweighted, formula))
        tallies = [cluster.task(partial(_column_lengths, width), each) for each in table.blocks]
        lengths = sum(cluster.fetch(tallies, "Reweighting"), np.zeros(width, np.int64))
        parts, heights = cut(lengths, cluster), [rows.stop - rows.start for rows in table.rows]
        turned = [cluster.task(partial(_transpose, width), each) for each in table.blocks]

        def joined(part: slice) -> Remote:
            pieces = (cluster.task(partial(_part, part), each, passing=True) for each in turned)
            return cluster.task(partial(_join, heights), *pieces)

        matrix = cls(table, _Blocks(parts, list(map(joined, parts))), int(lengths.sum()), cluster)
        # This pass makes the transpose, after which its pieces can go.
        matrix.T.row_squares()
        for each in turned:
            each.release()
        return matrix

    @property
    def T(self) -> "SpreadMatrix":
        return SpreadMatrix(self._columns, self._rows, self.nnz, self._cluster)

    def times_panel(self, panel: Array, out: Array) -> None:
        shared = self._cluster.share(np.array(panel))
        tasks = [self._cluster.task(_multiply, block, shared) for block in self._rows.blocks]
        for rows, product in zip(self._rows.rows, self._cluster.fetch(tasks), strict=True):
            out[rows] = product

    def row_squares(self) -> Array:
        tasks = [self._cluster.task(RowBlock.row_squares, block) for block in self._rows.blocks]
        return np.concatenate(list(self._cluster.fetch(tasks)))

    def blocks(self) -> Iterable[RowBlock]:
        copy = partial(_part, slice(0, max(self.shape)))
        return self._cluster.fetch([self._cluster.task(copy, each) for each in self._rows.blocks])


def _reweighted(band: CountBand, formula: Formula) -> RowBlock:
    return end_to_end(reweighted(band, formula))


def _column_lengths(width: int, block: RowBlock) -> Array:
    return np.bincount(block.indices, minlength=width)


def _transpose(width: int, block: RowBlock) -> RowBlock:
    alone = SparseRows((len(block.indptr) - 1, width), RowBlock.of(0, *block[1:]).split())
    with on_worker() as (workers, _):
        return transpose(alone, workers).band(slice(0, width))


def _part(rows: slice, block: RowBlock) -> RowBlock:
    return block.part(rows)


def _join(widths: list[int], *blocks: RowBlock) -> RowBlock:
    return side_by_side(blocks, widths)


def _multiply(block: RowBlock, panel: Array) -> Array:
    out = aligned_zeros(len(block.indptr) - 1, PANEL)
    times_panel(*RowBlock.of(*block)[1:], frozen(aligned(panel)), out)
    return out
