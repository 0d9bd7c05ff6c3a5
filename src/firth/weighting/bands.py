"""A table that is never held whole: each pass over it reweights its counts again, band by band.

Reweighting a band that is in cache takes less time than writing it to memory and reading it back.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from firth.data.counts import Counts
from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers
from firth.weighting.marginals import whole_table
from firth.weighting.pmi import Formula
from firth.weighting.soft import QuickFormula

R = TypeVar("R")

# Enough for a panel of the basis to be worth fetching into cache.
_CELLS_PER_BAND = 1 << 21


class ReweightedBands:
    def __init__(self, counts: Counts, formula: Formula, workers: Workers):
        self._counts, self._formula, self._workers = counts, formula, workers
        self.shape, cells = (len(counts), sum(formula.widths)), counts.stored.main.cells
        parts, offsets = cells.bands(), offsets_of(cells.row_lengths())
        ends = offsets[np.array([0, *(part.stop for part in parts)])]
        self._bands = [parts[run] for run in balanced_spans(ends, _CELLS_PER_BAND)]

    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        formula = QuickFormula(self._formula)

        def block(part: slice) -> RowBlock:
            if rows is None or rows[part].any():
                return formula.rows(self._counts, part, rows)
            indptr = np.zeros(part.stop - part.start + 1, np.int64)
            return RowBlock.of(part.start, indptr, np.zeros(0, np.int32), np.zeros(0, np.float32))

        return self._workers.stream(lambda band: task(map(block, band), *shared), self._bands)

    def whole(self) -> SparseRows:
        return whole_table(self._counts, self._formula, self._workers)
