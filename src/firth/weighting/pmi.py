"""PMI of a block of rows. It needs only NumPy, so a query can reweight one row by itself."""

import math
from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike

from firth.data.counts import Counts
from firth.data.sparse import RowBlock, SparseRows, side_by_side
from firth.data.table import Marginals, Origin, columns_of
from firth.engines.arrays import Array
from firth.settings import Reweighting

# A pair seen exactly as often as chance predicts comes out this near to 0, on either side.
_ROUNDING = 1e-12


def ratios(block: RowBlock, marginals: Marginals, settings: Reweighting) -> Array:
    """p(w, c) / (p(w) p(c)) of each stored cell."""
    rows = marginals.rows[:, block.rows]
    lengths = np.diff(block.indptr)
    ratio: Array = marginals.columns[0].take(block.indices)
    ratio *= block.data
    if settings.add_k:
        ratio *= np.repeat(rows[0], lengths)
        ratio += settings.add_k
        ratio *= np.repeat(rows[1], lengths)
    else:
        ratio *= np.repeat(rows[0] * rows[1], lengths)
    ratio *= marginals.columns[1].take(block.indices)
    return ratio


def reweighted(block: RowBlock, marginals: Marginals, settings: Reweighting) -> RowBlock:
    """The block's cells in the table, in float64."""
    values = ratios(block, marginals, settings)
    if settings.measure == "ppmi":
        cells = np.flatnonzero(values > settings.shift * (1 + _ROUNDING))
        block = block.where(cells, values := values.take(cells))
    return block.holding(scores_of(values, settings))


def scores_of(ratios: Array, settings: Reweighting) -> Array:
    """The table's value for each ratio, written over it."""
    if settings.measure == "soft":
        ratios *= 0.5 / settings.shift
        return np.log1p(ratios, out=ratios)
    least = settings.shift if settings.measure == "ppmi" else np.finfo(np.float64).tiny
    np.log(np.maximum(ratios, least, out=ratios), out=ratios)
    if settings.shift != 1:
        ratios -= math.log(settings.shift)
    return ratios


class Formula(NamedTuple):
    """All that turns rows of counts into rows of the table. The first block is the window's."""

    settings: Reweighting
    marginals: dict[str, Marginals]
    row_weights: Array | None

    @classmethod
    def of(cls, origin: Origin, settings: Reweighting) -> Self:
        used = columns_of(origin.counts, settings.as_dict())
        weights = None
        if settings.row_power:
            frequencies = origin.counts.vocabulary.known_frequencies("--row-power")
            weights = np.maximum(frequencies, 1) ** settings.row_power
        return cls(settings, {name: origin.marginals[name] for name in used}, weights)

    @property
    def widths(self) -> list[int]:
        return [marginals.columns.shape[1] for marginals in self.marginals.values()]

    def apply(self, counts: Mapping[str, RowBlock], dtype: DTypeLike = np.float32) -> RowBlock:
        """The same rows of each block, reweighted and set side by side."""
        blocks = []
        for number, (name, marginals) in enumerate(self.marginals.items()):
            block = reweighted(counts[name], marginals, self.settings)
            data = block.data.astype(dtype)
            if number:
                data *= self.settings.adjacent_weight
            if self.row_weights is not None:
                data *= np.repeat(self.row_weights[block.rows].astype(dtype), np.diff(block.indptr))
            blocks.append(block.holding(data))
        return side_by_side(blocks, self.widths)

    def row(self, counts: Counts, row: int) -> RowBlock:
        """One word's cells, in float64."""
        cells = {name: counts.stored.blocks[name].cells.row(row) for name in self.marginals}
        return self.apply(cells, np.float64)

    def counts_in(
        self, cells: Mapping[str, SparseRows], rows: slice, wanted: Array | None = None
    ) -> dict[str, RowBlock]:
        return {name: cells[name].band(rows, wanted) for name in self.marginals}
