"""Soft PMI in single precision, for a table that is only projected.

It is several times faster than `Formula.apply`, and agrees with it to about 1e-6.
"""

from collections.abc import Mapping

import numpy as np

from firth.data.sparse import RowBlock
from firth.engines.arrays import frozen, offsets_of
from firth.kernels.core import place_ratios
from firth.weighting.pmi import Formula


class QuickFormula:
    def __init__(self, formula: Formula):
        self._formula, settings = formula, formula.settings
        self._factors = {
            name: (each.rows.prod(axis=0) * 0.5 / settings.shift, each.columns.prod(axis=0))
            for name, each in formula.marginals.items()
        }

    def apply(self, counts: Mapping[str, RowBlock]) -> RowBlock:
        formula, settings = self._formula, self._formula.settings
        if settings.measure != "soft" or settings.add_k:
            return formula.apply(counts)
        blocks = [RowBlock.of(*counts[name]) for name in self._factors]
        lengths = np.stack([np.diff(block.indptr) for block in blocks], axis=1)
        indptr, rows, first = offsets_of(lengths.sum(axis=1)), blocks[0].rows, 0
        columns, values = np.empty(indptr[-1], np.int32), np.empty(indptr[-1], np.float32)
        cursors = indptr[:-1].copy()
        for block, (by_row, by_column) in zip(blocks, self._factors.values(), strict=True):
            factors = frozen(by_row[rows]), frozen(by_column)
            place_ratios(*block[1:], *factors, first, cursors, columns, values)
            first += len(by_column)
        scales = np.full(lengths.shape, settings.adjacent_weight)
        scales[:, 0] = 1
        if formula.row_weights is not None:
            scales *= formula.row_weights[rows, None]
        np.log(values, out=values)
        values *= np.repeat(scales.astype(np.float32).ravel(), lengths.ravel())
        return RowBlock.of(rows.start, indptr, columns, values)
