"""How much the cells of a table would vary from one sample of text to another."""

from typing import NamedTuple

import numpy as np

from firth.data.count_bands import CountBand
from firth.data.counts import WINDOW, Counts
from firth.data.sparse import CELLS_PER_BLOCK, RowBlock
from firth.data.tokens import repetition
from firth.engines.arrays import Array, balanced_spans, every_so_many
from firth.settings import Counting
from firth.weighting.bands import ReweightedBands
from firth.weighting.pmi import Formula, ratios, scores_of

# The common words hold most of the noise that matters, so they are sampled apart from the rest.
_COMMON, _COMMON_SAMPLE, _RARE_SAMPLE = 20_000, 600, 200


class Noise(NamedTuple):
    """The variances of a table's cells, estimated from a sample of its rows.

    Attributes:
        shares: The number of rows that each row stands for: 0 outside the sample.
        rows: The sum of each sampled row's variances, in the commonest words' columns if only a
            core of them is solved.
        columns: The sum of each column's.
    """

    shares: Array
    rows: Array
    columns: Array

    def along_left(self, left: Array) -> Array:
        """The variance along each of these columns, which have length 1 and a row for each word."""
        sample = np.flatnonzero(self.shares)
        weights = np.square(left[sample], dtype=np.float64) * self.shares[sample, None]
        return np.asarray(self.rows[sample] @ weights / weights.sum(axis=0).clip(1e-300))


def noise_of(counts: Counts, table: ReweightedBands, core: int) -> Noise:
    """A count is taken as n occurrences of the usual weight, which could each have been absent.

    By the jackknife, a cell's variance is then n times the square of what it would lose with one.
    That needs no text, so saved counts and updates are treated as text is. It overlooks that uses
    come in bursts, and so is a little low. In a text that has copies, as many occurrences as are
    worth one independent one are taken as one.
    """
    shares, usual = _sample(len(counts)), _usual_weight(Counting.pick(counts.settings))
    formula, rows = table.formula, np.zeros(len(counts))
    copies = repetition(counts.corpus)
    ones = {name: (usual if name == WINDOW else 1.0) * copies for name in formula.marginals}
    columns = dict(zip(ones, map(np.zeros, formula.widths), strict=True))
    for band in table.counts.map(_of_band, formula, ones, rows=shares > 0):
        for name, block in band:
            inside = block.data * (block.indices < core) if core else block.data
            rows[block.rows] += block.row_sums(inside)
            np.add.at(columns[name], block.indices, block.data * block.per_cell(shares))
    return Noise(shares, rows, np.concatenate(list(columns.values())))


def _of_band(
    band: CountBand, formula: Formula, ones: dict[str, float]
) -> list[tuple[str, RowBlock]]:
    """The variances of the wanted rows' cells, with the name of each one's block."""
    return [
        (name, block.holding(_variances(block, formula, name, ones[name])))
        for name, whole in formula.counts_in(band.cells, band.rows, band.wanted).items()
        for block in map(whole.part, balanced_spans(whole.indptr, CELLS_PER_BLOCK // 4))
    ]


def _variances(block: RowBlock, formula: Formula, name: str, one: float) -> Array:
    events = np.maximum(np.rint(block.data / one), 1)
    settings, fewer = formula.settings, block.holding(block.data * (1 - 1 / events))
    whole, less = (
        scores_of(ratios(each, formula.marginals[name], settings), settings)
        for each in (block, fewer)
    )
    loss = (whole - less * (events > 1)) * (1 if name == WINDOW else settings.adjacent_weight)
    if formula.row_weights is not None:
        loss *= block.per_cell(formula.row_weights)
    return np.asarray(events * np.square(loss))


def _sample(words: int) -> Array:
    shares = np.zeros(words)
    for part, size in ((shares[:_COMMON], _COMMON_SAMPLE), (shares[_COMMON:], _RARE_SAMPLE)):
        chosen = every_so_many(len(part), size)
        part[chosen] = len(part) / max(len(chosen), 1)
    return shares


def _usual_weight(settings: Counting) -> float:
    """That of a pair in the window, by Kish's effective size."""
    weights, divisor = settings.distance_weights()
    return 1.0 if settings.baskets else float(np.square(weights).sum() / sum(weights) / divisor)
