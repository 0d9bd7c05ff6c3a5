"""Take the marginals of counts, and reweight every block of rows."""

from functools import partial

import numpy as np

from firth.arrays import Array
from firth.counts import Block, Counts
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError
from firth.kernels import cells as kernels
from firth.settings import Reweighting
from firth.sparse import SparseRows
from firth.table import Marginals, Origin, Table
from firth.weighting.formula import ratios, table_block


def reweight(counts: Counts, settings: Reweighting, workers: Workers) -> Table:
    origin = with_marginals(counts, settings)
    marginals = next(iter(origin.marginals.values()))
    task = partial(table_block, marginals=marginals, settings=settings)
    cells = counts.main.cells
    parts = [part for block in cells.blocks for part in block.split()]
    blocks = workers.reported("Reweighting", workers.stream(task, parts), len(parts))
    table = SparseRows.spooled(cells.shape, blocks, workers.budget)
    return Table.of_counts(counts, table, settings.as_dict(), origin)


def with_marginals(counts: Counts, settings: Reweighting) -> Origin:
    blocks = counts.blocks.items()
    return Origin(counts, {name: _marginals(counts, block, settings) for name, block in blocks})


def information(counts: Counts) -> float:
    """The sum of p(w, c) PMI(w, c), in nats."""
    plain = Reweighting()
    marginals = _marginals(counts, counts.main, plain)
    sums = np.zeros((2, len(counts)))
    for block in counts.main.cells.blocks:
        pmi = np.log(np.maximum(ratios(block, marginals, plain), np.finfo(np.float64).tiny))
        sums[:, block.rows] = block.row_sums(block.data * pmi), block.row_sums(block.data)
    return max(0.0, float(sums[0].sum() / sums[1].sum()))


def _marginals(counts: Counts, block: Block, settings: Reweighting) -> Marginals:
    height, width = block.cells.shape
    keep_rows, keep_columns = np.ones(height), np.ones(width)
    if settings.subsample:
        keep_rows = _subsampling_weights(counts, settings.subsample)
        keep_columns = keep_rows if block.contexts is counts.vocabulary else keep_columns
    row_sums, column_sums = np.zeros(height), np.zeros(width)
    # One block after another, so that a column's sum does not depend on where they are cut.
    for part in block.cells.blocks:
        kernels.add_marginals(
            *part[1:], keep_rows[part.rows], keep_columns, row_sums[part.rows], column_sums
        )
    row_sums += settings.add_k * width
    column_sums += settings.add_k * height
    with np.errstate(all="ignore"):
        smoothed = np.where(column_sums > 0, column_sums**settings.alpha, 0)
        by_row = np.where(row_sums > 0, 1 / row_sums, 0)
        by_column = np.where(smoothed > 0, smoothed.sum() / smoothed, 0)
        if not np.isfinite(row_sums.sum() + by_row.sum() + by_column.sum()):
            raise InputError("The counts are too large or too small to add up. Scale them.")
    return Marginals(np.stack([keep_rows, by_row]), np.stack([keep_columns, by_column]))


def _subsampling_weights(counts: Counts, threshold: float) -> Array:
    frequencies = counts.vocabulary.frequencies
    if frequencies is None:
        raise SettingError(
            "--subsample needs each word's frequency, and these counts came without a corpus. "
            "Set it to 0."
        )
    tokens = max(counts.corpus.get("tokens", 0), 1)
    weights: Array = np.sqrt(np.minimum(1, threshold * tokens / np.maximum(frequencies, 1)))
    return weights
