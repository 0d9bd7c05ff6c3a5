"""A tall orthonormal basis that grows a panel at a time.

Work is cut into fixed chunks of rows, and their results are added in order, so that no number
depends on how many threads there are.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from firth.engines.arrays import Array, aligned_zeros, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.kernels.products import PANEL, add_combinations, add_inner_products

_CHUNK = 2048
# One round of Gram-Schmidt is enough unless it shrinks some direction to less than this.
_SAFE_SHRINK = 0.02
# Below this share of its panel, a direction is float32 rounding. So is one that was stretched to
# length 1 and then shrinks below the second: it could be stretched for ever.
_NOISE, _NOISE_AGAIN = 2e-7, 1e-4


def whole_panels(columns: int) -> int:
    """Round up to a multiple of the panel's width."""
    return -(-columns // PANEL) * PANEL


class Basis:
    """Vectors are padded with zeros to whole panels, so that whole panels can fill their space.

    To add vectors, write them to `next`, call `project_out`, and then `accept`.
    """

    def __init__(self, length: int, capacity: int, random: np.random.Generator, workers: Workers):
        self.length = whole_panels(length)
        self.size = 0
        self._random = random
        self._workers = workers
        self._chunks = spans(self.length, _CHUNK)
        self._allocate(capacity // PANEL + 1)

    def _allocate(self, panels: int) -> None:
        # Memory that is never written is never taken from the system.
        self._panels = large_zeros(self._workers.budget, np.float32, panels, self.length, PANEL)

    @property
    def last(self) -> Array:
        panel: Array = self._panels[self.size // PANEL - 1]
        return panel

    @property
    def next(self) -> Array:
        panel: Array = self._panels[self.size // PANEL]
        return panel

    def put(self, columns: Array) -> None:
        """Write the first rows and columns of `next`."""
        self.next[: len(columns), : columns.shape[1]] = columns

    def add_random(self) -> None:
        self._randomise(np.ones(PANEL, bool))
        self.accept(self.project_out())

    def project_out(self, first: int = 0) -> Array:
        """Remove from `next` its part along the vectors from `first` on, and return that part."""
        panels, panel = self._panels[first // PANEL : self.size // PANEL], self.next

        def inner_products(rows: slice) -> Array:
            products = aligned_zeros(self.size - first, PANEL)
            add_inner_products(panels, rows.start, panel[rows], products)
            return products

        along = self._sum(inner_products)
        weights = _as_panel(-along)
        self._workers.each(
            lambda rows: add_combinations(panels, rows.start, weights, panel[rows]), self._chunks
        )
        return along

    def accept(self, removed: Array) -> Array:
        """Make `next` orthonormal and append it. Return R, such that old = new @ R.

        `removed` is what `project_out` has just taken from it. A direction that holds nothing new
        is replaced by a random one, with a zero row in R.
        """
        factor: Array = np.eye(PANEL)
        noise = _NOISE
        while True:
            squares, axes = np.linalg.eigh(self._gram())
            before = np.sqrt(max(squares[-1], np.square(removed).sum(axis=0).max()))
            lengths = np.sqrt(np.maximum(squares, 0))
            lost = lengths <= noise * before + 1e-30
            factor = (axes * np.where(lost, 0, lengths)).T @ factor
            self._mix(axes / np.where(lost, np.inf, lengths))
            if lengths[0] > _SAFE_SHRINK * before and not lost.any():
                self.size += PANEL
                return np.asarray(factor)
            self._randomise(lost)
            removed, noise = self.project_out(), _NOISE_AGAIN

    def combine(self, weights: Array) -> Array:
        """The first vectors times `weights`, as one tall array."""
        out = large_zeros(self._workers.budget, np.float32, self.length, weights.shape[1])

        def write(rows: slice, combined: Array) -> None:
            for columns, panel in zip(spans(out.shape[1], PANEL), combined, strict=True):
                out[rows, columns] = panel[:, : columns.stop - columns.start]

        self._combine(weights, write)
        return out

    def shrink(self, weights: Array, *, keep_last: bool) -> None:
        """Keep only these combinations of the first vectors, and perhaps the last panel."""
        count = weights.shape[1] // PANEL

        def write(rows: slice, combined: Array) -> None:
            self._panels[:count, rows] = combined

        self._combine(weights, write)
        if keep_last:
            self._panels[count] = self.last
        self.size = (count + keep_last) * PANEL

    def _combine(self, weights: Array, write: Callable[[slice, Array], None]) -> None:
        panels = self._panels[: len(weights) // PANEL]
        parts = [_as_panel(weights[:, columns]) for columns in spans(weights.shape[1], PANEL)]

        def task(rows: slice) -> None:
            combined = aligned_zeros(len(parts), rows.stop - rows.start, PANEL)
            for part, out in zip(parts, combined, strict=True):
                add_combinations(panels, rows.start, part, out)
            write(rows, combined)

        # Shorter chunks, because the basis is read once for each part and should stay in cache.
        self._workers.each(task, spans(self.length, _CHUNK // 16))

    def _gram(self) -> Array:
        panel = self.next
        return self._sum(lambda rows: gram_of(panel[rows]))

    def _mix(self, weights: Array) -> None:
        panel, single = self.next, weights.astype(np.float32)
        self._workers.each(lambda rows: np.copyto(panel[rows], panel[rows] @ single), self._chunks)

    def _randomise(self, columns: Array) -> None:
        scale = np.float32(self.length**-0.5)
        for rows in self._chunks:
            shape = rows.stop - rows.start, int(columns.sum())
            self.next[rows, columns] = self._random.standard_normal(shape, np.float32) * scale

    def _sum(self, task: Callable[[slice], Array]) -> Array:
        total: Any = 0
        for chunks in spans(len(self._chunks), 64):
            for part in self._workers.each(task, self._chunks[chunks]):
                total = np.add(total, part, dtype=np.float64)
        return np.asarray(total)


def _as_panel(columns: Array) -> Array:
    panel = aligned_zeros(len(columns), PANEL)
    panel[:, : columns.shape[1]] = columns
    return panel


def gram_of(panel: Array) -> Array:
    double = panel.astype(np.float64)
    gram: Array = double.T @ double
    return gram
