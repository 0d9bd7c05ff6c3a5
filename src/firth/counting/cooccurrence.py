"""Count which words stand near which, a block of rows at a time."""

import threading
from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from firth.counting.positions import Positions
from firth.data.sparse import RowBlock, RowSpool, SparseRows
from firth.engines.arrays import Array, balanced_spans, frozen, offsets_of
from firth.engines.threads import Workers
from firth.kernels import windows as kernels
from firth.settings import Counting

_PAIRS_PER_BLOCK = 1 << 20


class Window(NamedTuple):
    """The weight at each distance, times any `scale`, and the most pairs of each word."""

    left: Array
    right: Array
    scale: int
    pairs: Array

    @classmethod
    def of(cls, settings: Counting, text: Positions) -> Self:
        weights = np.array(settings.distance_weights()[0])
        left = weights[: 0 if settings.sides == "right" else None]
        right = weights[: 0 if settings.sides == "left" else None]
        return cls(left, right, settings.scale, np.diff(text.starts) * (len(left) + len(right)))


class Countable(NamedTuple):
    """A text in the form from which any row can be counted, and the window of each block."""

    text: Positions
    windows: Mapping[str, Window]

    @property
    def pairs(self) -> Array:
        return next(iter(self.windows.values())).pairs


class RowCounter:
    """Each window counts the same rows in turn, while their part of the text is in cache."""

    def __init__(self, countable: Countable):
        (self._text, self._windows), self._pairs = countable, countable.pairs
        self._shape = len(self._pairs), len(self._pairs)
        self._room = min(int(self._pairs.sum()), _PAIRS_PER_BLOCK + len(self._pairs))
        # Each thread keeps its buffers: fresh pages cost more than a copy of what was filled.
        self._scratch = threading.local()

    def whole(self, workers: Workers) -> dict[str, SparseRows]:
        parts = self._parts(slice(0, len(self._pairs)))
        spools = {name: RowSpool(workers.budget) for name in self._windows}
        for blocks in workers.reported(
            "Counting", workers.stream(self._count, parts, 4), len(parts)
        ):
            for spool, block in zip(spools.values(), blocks, strict=True):
                spool.append(block)
        return {
            name: spools[name].matrix(self._shape, each.scale)
            for name, each in self._windows.items()
        }

    def band(self, rows: slice, wanted: Array | None = None) -> dict[str, SparseRows]:
        """These rows, with no cells in those that the mask `wanted` leaves out."""
        counted = zip(*(self._count(part, wanted) for part in self._parts(rows)), strict=True)
        return {
            name: SparseRows.trusted(self._shape, blocks, window.scale)
            for (name, window), blocks in zip(self._windows.items(), counted, strict=True)
        }

    def _parts(self, rows: slice) -> list[slice]:
        runs = balanced_spans(offsets_of(self._pairs[rows]), _PAIRS_PER_BLOCK)
        return [slice(rows.start + run.start, rows.start + run.stop) for run in runs]

    def _count(self, rows: slice, wanted: Array | None = None) -> list[RowBlock]:
        text, scratch, size, blocks = self._text, self._scratch, len(self._pairs), []
        for window in self._windows.values():
            pairs = window.pairs[rows] if wanted is None else window.pairs[rows] * wanted[rows]
            if len(getattr(scratch, "data", ())) < (most := int(np.minimum(pairs, size).sum()) + 1):
                room = max(most, self._room)
                scratch.indices, scratch.data = np.empty(room, np.int32), np.empty(room)
                scratch.row = kernels.scratch_row(size)
            indptr = np.empty(rows.stop - rows.start + 1, np.int64)
            starts = text.starts[rows.start : rows.stop + 1]
            given = text.stream, text.positions, starts, pairs, window.left, window.right
            out = *scratch.row, indptr, scratch.indices, scratch.data
            kernels.count_rows(*map(frozen, given), *out)
            filled = scratch.indices[: indptr[-1]], scratch.data[: indptr[-1]]
            blocks.append(RowBlock(rows.start, indptr, *filled).over(window.scale))
        return blocks
