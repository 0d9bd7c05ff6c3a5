"""Every large product of the method, behind one interface that a device serves too."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, aligned, aligned_zeros, frozen, spans
from firth.engines.threads import Workers
from firth.factorize.operator import LinearMap, Operator
from firth.kernels.products import PANEL, times_panel

# It multiplies consecutive blocks of rows by V.
Projector = Callable[[Sequence[RowBlock]], Array]


class Multiplier:
    """Products on threads. One call of `dot` should take `chunk` rows of a tall array."""

    chunk = 2048

    def __init__(self, workers: Workers):
        self.workers = workers

    def matrix(self, cells: SparseRows) -> LinearMap:
        return Operator.of(cells, self.workers)

    def projector(self, panels: Array, width: int) -> Projector:
        """For V as a `CoreBasis` holds it."""
        return partial(_times_panels, panels, width)

    def dot(self, a: Array, b: Array) -> Array:
        return np.asarray(a @ b)

    def check_size(self, shape: tuple[int, int], vectors: int) -> None:
        """Refuse a solve whose basis of so many vectors cannot be held. Here it can go to disk."""


def _times_panels(panels: Array, width: int, blocks: Sequence[RowBlock]) -> Array:
    """A panel serves the whole band while it is in cache."""
    first, stop = blocks[0].start, blocks[-1].stop
    out, product = np.empty((stop - first, width), np.float32), aligned_zeros(stop - first, PANEL)
    for columns, panel in zip(spans(width, PANEL), frozen(aligned(panels)), strict=True):
        for block in blocks:
            rows = product[block.start - first : block.stop - first]
            times_panel(block.indptr, block.indices, block.data, panel, rows)
        out[:, columns] = product[:, : columns.stop - columns.start]
    return out
