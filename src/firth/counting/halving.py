"""Deal counts at random into two halves, as if their text had been dealt."""

import numpy as np

from firth.data.counts import Counts, counts_of_words
from firth.data.sparse import RowBlock, SparseRows
from firth.data.tokens import repetition
from firth.engines.arrays import balanced_spans, offsets_of
from firth.engines.threads import Workers
from firth.settings import Counting

_CELLS_PER_DRAW = 1 << 18


def halves(counts: Counts, seed: int, workers: Workers) -> tuple[Counts, Counts]:
    """Each cell is taken as so many occurrences of the usual weight, and each goes to one half.

    That needs no text, so saved counts and updates are treated as text is. It overlooks that uses
    come in bursts, so the halves agree somewhat more than two halves of the documents would.
    In a text that has copies, as many occurrences as are worth one independent one stay together.
    """
    settings = Counting.pick(counts.settings)
    weights, divisor = settings.distance_weights()
    usual = 1.0 if settings.baskets else np.square(weights).sum() / sum(weights) / divisor
    dealt: tuple[dict[str, SparseRows], ...] = {}, {}
    for number, (name, block) in enumerate(counts.stored.blocks.items()):
        for side, half in enumerate(dealt):
            weight = (1.0 if block.offset else usual) * repetition(counts.corpus)
            half[name] = _half(block.cells, weight, [seed, number], side, workers)
    a, b = (
        counts_of_words(counts.vocabulary, each, counts.settings, counts.corpus) for each in dealt
    )
    return a, b


def _half(
    cells: SparseRows, weight: float, seeds: list[int], side: int, workers: Workers
) -> SparseRows:
    def deal(rows: slice) -> RowBlock:
        block, random = cells.band(rows), np.random.default_rng([*seeds, rows.start])
        events = np.maximum(np.rint(block.data / weight), 1).astype(np.int64)
        first = random.binomial(events, 0.5)
        kept = np.flatnonzero(own := events - first if side else first)
        return block.where(kept, block.data[kept] * own[kept] / events[kept])

    bands = balanced_spans(offsets_of(cells.row_lengths()), _CELLS_PER_DRAW)
    return SparseRows.spooled(cells.shape, workers.stream(deal, bands), workers.budget)
