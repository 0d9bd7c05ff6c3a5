"""Measures of association between a word and its contexts, from the window's counts."""

import numpy as np

from firth.data.counts import Counts
from firth.data.sparse import RowBlock
from firth.engines.arrays import Array


def associations(counts: Counts, cells: RowBlock, measure: str) -> Array:
    """A score for each of these cells."""
    row_sums, column_sums = counts.stored.sums
    seen, total = cells.data, float(row_sums.sum())
    rows, columns = cells.per_cell(row_sums), column_sums[cells.indices]
    if measure == "ppmi":
        return np.asarray(np.maximum(np.log(seen * total / (rows * columns)), 0))
    if measure == "logdice":
        return log_dice(seen, rows, columns)
    if measure == "log-likelihood":
        return log_likelihood(seen, rows, columns, total)
    return np.array(seen)


def log_dice(seen: Array, first: Array | float, second: Array) -> Array:
    """Rychlý's score, from a pair's count and the two words' own."""
    return np.asarray(14 + np.log2(2 * seen / (first + second)))


def log_likelihood(seen: Array, row: Array | float, column: Array, total: float) -> Array:
    """Dunning's ratio for 2 x 2 tables, made negative for a pair that is rarer than chance."""
    observed = np.stack([seen, row - seen, column - seen, total - row - column + seen])
    expected = (
        np.stack([a * b for a in (row, total - row) for b in (column, total - column)]) / total
    )
    filled = (observed > 0) & (expected > 0)
    logs = np.log(np.divide(observed, expected, out=np.ones_like(expected), where=filled))
    return np.asarray(np.copysign(2 * (observed * logs).sum(axis=0), seen - expected[0]))
