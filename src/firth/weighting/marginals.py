"""Take the marginals of counts, and reweight every block of rows."""

from collections.abc import Iterable

import numpy as np

from firth.data.counts import Block, Counts
from firth.data.sparse import RowBlock, SparseRows
from firth.data.table import Marginals, Origin, Table, table_of_counts
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.kernels import cells as kernels
from firth.settings import Reweighting
from firth.weighting.pmi import Formula, bands_of, ratios
from firth.weighting.soft import QuickFormula

ArrayPair = tuple[Array, Array]


def reweight(
    counts: Counts, settings: Reweighting, workers: Workers, *, quick: bool = False
) -> Table:
    origin = with_marginals(counts, settings)
    formula, bands = Formula.of(origin, settings), bands_of(counts.stored.main.cells)
    apply = QuickFormula(formula).apply if quick else formula.apply
    blocks = workers.stream(lambda rows: apply(formula.counts_in(counts, rows)), bands)
    reported = workers.reported("Reweighting", blocks, len(bands))
    table = SparseRows.spooled((len(counts), sum(formula.widths)), reported, workers.budget)
    return table_of_counts(counts, table, settings.as_dict(), origin)


def with_marginals(counts: Counts, settings: Reweighting) -> Origin:
    blocks = counts.stored.blocks.items()
    return Origin(counts, {name: _marginals(counts, block, settings) for name, block in blocks})


def information(counts: Counts) -> float:
    """The sum of p(w, c) PMI(w, c), in nats."""
    plain = Reweighting()
    marginals = _marginals(counts, counts.stored.main, plain)
    sums = np.zeros((2, len(counts)))
    for block in counts.stored.main.cells.blocks:
        pmi = np.log(np.maximum(ratios(block, marginals, plain), np.finfo(np.float64).tiny))
        sums[:, block.rows] = block.row_sums(block.data * pmi), block.row_sums(block.data)
    return max(0.0, float(sums[0].sum() / sums[1].sum()))


def _marginals(counts: Counts, block: Block, settings: Reweighting) -> Marginals:
    keep = subsampling_weights(counts, block, settings)
    return marginals_from(add_up(block.cells.blocks, *keep), keep, settings)


def add_up(blocks: Iterable[RowBlock], keep_rows: Array, keep_columns: Array) -> ArrayPair:
    """The weighted sum of each row and of each column."""
    row_sums, column_sums = np.zeros(len(keep_rows)), np.zeros(len(keep_columns))
    # One block after another, so that a column's sum does not depend on where they are cut.
    for part in blocks:
        kernels.add_marginals(
            *part[1:], keep_rows[part.rows], keep_columns, row_sums[part.rows], column_sums
        )
    return row_sums, column_sums


def marginals_from(sums: ArrayPair, keep: ArrayPair, settings: Reweighting) -> Marginals:
    (row_sums, column_sums), (keep_rows, keep_columns) = sums, keep
    height, width = map(len, sums)
    row_sums += settings.add_k * width
    column_sums += settings.add_k * height
    with np.errstate(all="ignore"):
        smoothed = np.where(column_sums > 0, column_sums**settings.alpha, 0)
        by_row = np.where(row_sums > 0, 1 / row_sums, 0)
        by_column = np.where(smoothed > 0, smoothed.sum() / smoothed, 0)
        if not np.isfinite(row_sums.sum() + by_row.sum() + by_column.sum()):
            raise InputError("The counts are too large or too small to add up. Scale them.")
    return Marginals(np.stack([keep_rows, by_row]), np.stack([keep_columns, by_column]))


def subsampling_weights(counts: Counts, block: Block, settings: Reweighting) -> ArrayPair:
    """For rows and for columns. Adjacent words have none: there, common words carry the grammar."""
    height, width = block.cells.shape
    if not settings.subsample or block.offset is not None:
        return np.ones(height), np.ones(width)
    frequencies = counts.vocabulary.known_frequencies("--subsample")
    tokens = max(counts.corpus.get("tokens", 0), 1)
    weights = np.sqrt(np.minimum(1, settings.subsample * tokens / np.maximum(frequencies, 1)))
    return weights, weights if block.contexts is counts.vocabulary else np.ones(width)
