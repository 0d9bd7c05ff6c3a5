"""A table that is never held whole: each pass over it reweights its counts again, band by band.

Reweighting a band that is in cache takes less time than writing it to memory and reading it back.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

import numpy as np

from firth.data.count_bands import CountBand, CountBands
from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.weighting.pmi import Formula
from firth.weighting.soft import QuickFormula

R = TypeVar("R")


class ReweightedBands:
    def __init__(self, counts: CountBands, formula: Formula):
        self.counts, self.formula, self._quick = counts, formula, QuickFormula(formula)
        self.shape = next(iter(formula.marginals.values())).rows.shape[1], sum(formula.widths)

    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        return self.counts.map(partial(_on_reweighted, task), self._quick, *shared, rows=rows)

    def whole(self, workers: Workers) -> SparseRows:
        workers.report("Reweighting", 0, None)
        blocks = (block for band in self.counts.map(reweighted, self.formula) for block in band)
        return SparseRows.spooled(self.shape, blocks, workers.budget)


def reweighted(band: CountBand, formula: Formula) -> list[RowBlock]:
    """A band of the table, as exactly as single precision holds it."""
    return [formula.apply(formula.counts_in(band.cells, part)) for part in band.parts]


def _on_reweighted(
    task: Callable[..., R], band: CountBand, formula: QuickFormula, *shared: Any
) -> R:
    def block(part: slice) -> RowBlock:
        if band.wanted is None or band.wanted[part].any():
            return formula.rows(band.cells, part, band.wanted)
        indptr = np.zeros(part.stop - part.start + 1, np.int64)
        return RowBlock.of(part.start, indptr, np.zeros(0, np.int32), np.zeros(0, np.float32))

    return task(map(block, band.parts), *shared)
