"""Counts that are never whole: each pass counts a band from the text, uses it, and lets it go."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from firth.counting.cooccurrence import Countable, RowCounter
from firth.data.count_bands import CountBand
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers

R = TypeVar("R")

# A row's cost is the most cells that it can have, and one for every so many of its pairs.
_COST_PER_BAND, _PAIRS_PER_CELL = 1 << 22, 8
# The first bands, which take longest to count for their size, are kept up to this many cells.
_CELLS_KEPT, _BYTES_PER_CELL = 1 << 27, 8


def cut_rows(pairs: Array, most_cells: int, cost: int) -> list[slice]:
    """Bands of about this cost, for words with so many pairs, which fill at most so many cells."""
    return balanced_spans(
        offsets_of(np.minimum(pairs, most_cells) + pairs // _PAIRS_PER_CELL), cost
    )


class RecountedBands:
    def __init__(self, countable: Countable, workers: Workers):
        self._counter, self._workers = RowCounter(countable), workers
        self._bands = cut_rows(countable.pairs, len(countable.pairs), _COST_PER_BAND)
        self._kept: dict[int, CountBand] = {}
        self._room, self._passes = _CELLS_KEPT, 0

    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        results = self._workers.stream(lambda at: task(self._band(at, rows), *shared), self._bands)
        self._passes += 1
        if self._passes > 1:
            return results
        return self._workers.reported("Counting", results, len(self._bands))

    def _band(self, rows: slice, wanted: Array | None) -> CountBand:
        if rows.start in self._kept:
            return self._kept[rows.start]._replace(wanted=wanted)
        band, budget = CountBand.of(self._counter.band(rows, wanted)), self._workers.budget
        cells = sum(each.nnz for each in band.cells.values())
        if wanted is None and cells <= self._room and budget.has_room(_BYTES_PER_CELL * cells):
            self._room -= cells
            self._kept[rows.start] = band
            for block in (block for each in band.cells.values() for block in each.held()):
                budget.hold(block.indices)
                budget.hold(block.data)
        return band._replace(wanted=wanted)
