"""PMI of a block of rows. It needs only NumPy, so a query can reweight one row by itself."""

import math

import numpy as np

from firth.arrays import Array
from firth.settings import Reweighting
from firth.sparse import RowBlock
from firth.table import Marginals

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
    else:
        np.maximum(values, np.finfo(np.float64).tiny, out=values)
    np.log(values, out=values)
    if settings.shift != 1:
        values -= math.log(settings.shift)
    return block.holding(values)


def table_block(block: RowBlock, marginals: Marginals, settings: Reweighting) -> RowBlock:
    """The block as a table stores it, in float32."""
    block = reweighted(block, marginals, settings)
    return block.holding(block.data.astype(np.float32))
