"""Counts as bands of rows on the workers, where every pass over them runs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Self, TypeVar

import numpy as np

from firth.cluster.connection import Cluster, on_worker
from firth.cluster.remote import Remote
from firth.data.compact import FrameSpool, frames_of
from firth.data.count_bands import CountBand
from firth.data.counts import WINDOW, Counts, holding
from firth.engines.arrays import Array, balanced_spans, offsets_of

R = TypeVar("R")

# Adding up a band, or a pass over it, takes about this much memory for each of its cells.
_BYTES_PER_CELL = 100
_MOST_CELLS, _BANDS_PER_THREAD = 1 << 25, 8


def band_size(cells: int, cluster: Cluster) -> int:
    """The cells of one band, for a table of so many."""
    even = cells // (_BANDS_PER_THREAD * cluster.threads) + 1
    return min(even, cluster.spare_memory // _BYTES_PER_CELL, _MOST_CELLS)


def cut(cells_by_row: Array, cluster: Cluster) -> list[slice]:
    offsets = offsets_of(cells_by_row)
    return balanced_spans(offsets, band_size(int(offsets[-1]), cluster))


class SpreadBands:
    """`bands` are the `CountBand`s that have these `rows`."""

    def __init__(self, rows: list[slice], bands: list[Remote], cluster: Cluster):
        self.rows, self.cluster, self._bands = rows, cluster, bands
        self._sent: dict[int, Remote] = {}

    @classmethod
    def send(cls, counts: Counts, cluster: Cluster) -> Self:
        """Counts that were made elsewhere."""

        def band(rows: slice) -> CountBand:
            cells = counts.stored.cells.items()
            return CountBand.of({name: each.only(rows) for name, each in cells})

        rows = cut(counts.stored.main.cells.row_lengths(), cluster)
        return cls(rows, [cluster.send(partial(band, each)) for each in rows], cluster)

    def map(self, task: Callable[..., R], *shared: Any, rows: Array | None = None) -> Iterator[R]:
        return self.cluster.fetch(self.tasks(task, *shared, rows=rows))

    def tasks(
        self, task: Callable[..., Any], *shared: Any, rows: Array | None = None
    ) -> list[Remote]:
        """As `map`, but the results stay there. What the last pass shared is not sent again."""
        values, earlier = (rows, *shared), self._sent
        self._sent = {
            id(each): earlier.get(id(each)) or self.cluster.share(each) for each in values
        }
        sent = [self._sent[id(each)] for each in values]
        return [self.cluster.task(partial(_on_band, task), band, *sent) for band in self._bands]

    def count(self) -> int:
        """Wait until every band is there, and give the number of cells."""
        return sum(self.cluster.fetch(self.tasks(_cells), "Counting"))

    def fetched(self, outline: Counts) -> Counts:
        """The workers pack the counts as a folder holds them, so the client only writes bytes."""
        blank, sums = outline.stored.cells, []
        spools = {name: FrameSpool(self.cluster.local.budget) for name in blank}
        for packed, of_rows in self.cluster.fetch(self.tasks(_packed), "Storing"):
            sums.append(of_rows)
            for name, parts in packed.items():
                spools[name].append(*parts)
        cells = {name: spools[name].matrix(each.shape, each.scale) for name, each in blank.items()}
        counts = holding(outline, cells)
        if counts.stored.symmetric:
            counts.stored.sums = (np.concatenate(sums),) * 2
        return counts


def _on_band(task: Callable[..., R], band: CountBand, wanted: Array | None, *shared: Any) -> R:
    return task(band._replace(wanted=wanted), *shared)


def _cells(band: CountBand) -> int:
    return band.cells[WINDOW].nnz


def _packed(band: CountBand) -> tuple[dict[str, Any], Array]:
    """Each block's row lengths and frames, and the sums of the window's rows."""
    packed = {}
    with on_worker() as (workers, _):
        for name, cells in band.cells.items():
            frames = frames_of(cells, cells.scale, workers)
            arrays = [(stop, np.frombuffer(frame, np.uint8)) for stop, frame in frames]
            packed[name] = cells.row_lengths(), arrays
    return packed, band.cells[WINDOW].row_sums()
