"""Take the marginals of counts, and reweight every block of rows."""

from collections.abc import Callable

import numpy as np

from firth.data.count_bands import CountBand, CountBands, HeldBands
from firth.data.counts import WINDOW, Block, Counts
from firth.data.sparse import RowBlock, SparseRows
from firth.data.table import Marginals, Origin, Table, table_of_counts
from firth.engines.arrays import Array, frozen
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.kernels import cells as kernels
from firth.settings import Reweighting
from firth.weighting.bands import ReweightedBands
from firth.weighting.pmi import Formula, ratios

ArrayPair = tuple[Array, Array]

_TRANSPOSES = {WINDOW: WINDOW, "before": "after", "after": "before"}


def reweight(counts: Counts, settings: Reweighting, workers: Workers) -> Table:
    origin = with_marginals(counts, settings, workers)
    bands = ReweightedBands(HeldBands(counts, workers), Formula.of(origin, settings))
    return table_of_counts(counts, bands.whole(workers), settings.as_dict(), origin)


def with_marginals(counts: Counts, settings: Reweighting, workers: Workers) -> Origin:
    blocks = counts.stored.blocks.items()
    started = {name: _marginals(counts, block, settings, workers) for name, block in blocks}
    return Origin(counts, {name: finish() for name, finish in started.items()})


def with_marginals_of_bands(outline: Counts, bands: CountBands, settings: Reweighting) -> Origin:
    """For counts whose cells are elsewhere. It takes one pass."""
    blocks, symmetric = outline.stored.blocks, outline.stored.symmetric
    keep = {name: subsampling_weights(outline, block, settings) for name, block in blocks.items()}
    rows: dict[str, list[Array]] = {name: [] for name in blocks}
    columns = {name: np.zeros(len(each[1])) for name, each in keep.items()}
    for sums in bands.map(_band_sums, keep, symmetric):
        for name, (by_row, by_column) in sums.items():
            rows[name].append(by_row)
            columns[name][: len(by_column)] += by_column
    whole = {name: np.concatenate(each) for name, each in rows.items()}
    if symmetric:
        columns = {name: whole[_TRANSPOSES[name]].copy() for name in blocks}
    found = {n: marginals_from((whole[n], columns[n]), keep[n], settings) for n in blocks}
    return Origin(outline, found)


def _band_sums(
    band: CountBand, keep: dict[str, ArrayPair], symmetric: bool
) -> dict[str, ArrayPair]:
    """By row and, unless the counts are `symmetric`, by column."""
    found = {}
    for name, cells in band.cells.items():
        sums = np.zeros(cells.shape[0]), np.zeros(0 if symmetric else cells.shape[1])
        for block in cells.only(band.rows).held():
            _add(cells, block, keep[name], sums)
        found[name] = sums[0][band.rows].copy(), sums[1]
    return found


def information(counts: Counts) -> float:
    """The sum of p(w, c) PMI(w, c), in nats."""
    plain = Reweighting()
    keep = subsampling_weights(counts, counts.stored.main, plain)
    marginals = marginals_from(add_up(counts.stored.main.cells, *keep), keep, plain)
    sums = np.zeros((2, len(counts)))
    for block in counts.stored.main.cells.blocks:
        pmi = np.log(np.maximum(ratios(block, marginals, plain), np.finfo(np.float64).tiny))
        sums[:, block.rows] = block.row_sums(block.data * pmi), block.row_sums(block.data)
    return max(0.0, float(sums[0].sum() / sums[1].sum()))


def _marginals(
    counts: Counts, block: Block, settings: Reweighting, workers: Workers
) -> Callable[[], Marginals]:
    """Start on a block's marginals. The function that is returned finishes them."""
    keep, cells = subsampling_weights(counts, block, settings), block.cells
    if block is not counts.stored.main or not counts.stored.symmetric:
        return workers.start(lambda: marginals_from(add_up(cells, *keep), keep, settings))
    # A column's sum is then its row's, and rows can be added up side by side.
    sums, held = np.zeros(len(counts)), cells.held()
    workers.each(lambda at: _add(cells, held[at], keep, (sums, sums[:0])), range(len(held)))
    return lambda: marginals_from((sums, sums.copy()), keep, settings)


def add_up(cells: SparseRows, keep_rows: Array, keep_columns: Array) -> ArrayPair:
    """The weighted sum of each row and of each column."""
    sums = np.zeros(len(keep_rows)), np.zeros(len(keep_columns))
    # One block after another, so that a column's sum does not depend on where they are cut.
    for block in cells.held():
        _add(cells, block, (keep_rows, keep_columns), sums)
    return sums


def _add(cells: SparseRows, block: RowBlock, keep: ArrayPair, sums: ArrayPair) -> None:
    by_row = keep[0][block.rows] / cells.divisor(block)
    kernels.add_marginals(*block[1:], by_row, frozen(keep[1]), sums[0][block.rows], sums[1])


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
