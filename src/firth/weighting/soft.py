"""Soft PMI in single precision, for a table that is only projected.

It is several times faster than `Formula.apply`, and agrees with it to about 1e-6.
"""

from collections.abc import Mapping

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, frozen, offsets_of
from firth.kernels.core import place_ratios, scale_runs
from firth.weighting.pmi import Formula


class QuickFormula:
    def __init__(self, formula: Formula):
        self._formula, settings = formula, formula.settings
        self._factors = {
            name: (each.rows.prod(axis=0) * 0.5 / settings.shift, each.columns.prod(axis=0))
            for name, each in formula.marginals.items()
        }
        self._applies = settings.measure == "soft" and not settings.add_k

    def rows(self, counts: Mapping[str, SparseRows], rows: slice, wanted: Array | None) -> RowBlock:
        """These rows of the table, from the counts as they are held."""
        if not self._applies:
            return self._formula.apply(self._formula.counts_in(counts, rows, wanted))
        cells = [counts[name] for name in self._factors]
        blocks = [each.held_band(rows, wanted) for each in cells]
        return self._reweighted(blocks, list(map(SparseRows.divisor, cells, blocks)))

    def _reweighted(self, blocks: list[RowBlock], divisors: list[int]) -> RowBlock:
        formula, settings = self._formula, self._formula.settings
        lengths = np.stack([np.diff(block.indptr) for block in blocks], axis=1)
        indptr, rows, first = offsets_of(lengths.sum(axis=1)), blocks[0].rows, 0
        columns, values = np.empty(indptr[-1], np.int32), np.empty(indptr[-1], np.float32)
        cursors = indptr[:-1].copy()
        for block, divisor, name in zip(blocks, divisors, self._factors, strict=True):
            by_row, by_column = self._factors[name]
            factors = frozen(by_row[rows] / divisor), frozen(by_column)
            place_ratios(*block[1:], *factors, first, cursors, columns, values)
            first += len(by_column)
        scales = np.full(lengths.shape, settings.adjacent_weight)
        scales[:, 0] = 1
        if formula.row_weights is not None:
            scales *= formula.row_weights[rows, None]
        np.log(values, out=values)
        scale_runs(offsets_of(lengths.ravel()), scales.astype(np.float32).ravel(), values)
        return RowBlock.of(rows.start, indptr, columns, values)
