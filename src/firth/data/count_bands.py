"""Counts as bands of rows, for passes that need not know where the counts are, or that they exist.

A band may be held on this machine or on a cluster, or be counted again whenever it is needed.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol, Self, TypeVar

import numpy as np

from firth.data.counts import Counts
from firth.data.sparse import SparseRows
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers

R = TypeVar("R")

# Enough for a panel of the basis to be worth fetching into cache.
_CELLS_PER_BAND = 1 << 21


class CountBand(NamedTuple):
    """Consecutive rows of every block of counts.

    Attributes:
        cells: The blocks, by name. They may lack the rows of other bands.
        parts: The band's rows, in runs that fit in cache.
        wanted: A mask over all the rows. Those that it leaves out are to be taken as empty.
    """

    cells: Mapping[str, SparseRows]
    parts: list[slice]
    wanted: Array | None = None

    @classmethod
    def of(cls, cells: Mapping[str, SparseRows]) -> Self:
        """Every row that these blocks have."""
        return cls(cells, next(iter(cells.values())).bands())

    @property
    def rows(self) -> slice:
        return slice(self.parts[0].start, self.parts[-1].stop)


class CountBands(Protocol):
    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        """`task(band, *shared)` for each `CountBand`, in order. `rows` is what is `wanted`."""


class HeldBands:
    def __init__(self, counts: Counts, workers: Workers):
        self._cells, self._workers, main = counts.stored.cells, workers, counts.stored.main.cells
        parts, offsets = main.bands(), offsets_of(main.row_lengths())
        ends = offsets[np.array([0, *(part.stop for part in parts)])]
        self._runs = [parts[run] for run in balanced_spans(ends, _CELLS_PER_BAND)]

    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        return self._workers.stream(
            lambda parts: task(CountBand(self._cells, parts, rows), *shared), self._runs
        )
