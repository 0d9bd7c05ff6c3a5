"""Count pairs of items that share a document: a window with no end, over its distinct items."""

import numpy as np

from firth.counting.cooccurrence import Countable, Window
from firth.counting.positions import MARK, sort_positions
from firth.data.counts import WINDOW
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError, plural, warn
from firth.kernels.documents import keep_distinct


def as_baskets(stream: Array, size: int, most: int, workers: Workers) -> Countable:
    """`stream` has no unknown tokens, and is overwritten. No list of pairs is ever made."""
    stream = stream[: keep_distinct(stream, np.full(size, -1, np.int64))]
    lengths = np.diff(np.flatnonzero(stream == MARK)) - 1
    others = np.repeat(lengths.astype(np.int32) - 1, lengths)
    places = np.flatnonzero(stream != MARK)
    pairs = np.bincount(stream[places], others * (others < most), size).astype(np.int64)
    if huge := int(np.count_nonzero(lengths > most)):
        fact = (
            f"{plural(huge, 'basket')} with more than {most:,} distinct items, the largest having "
            f"{lengths.max():,}. A basket fills the square of its size; --max-basket allows more."
        )
        if not pairs.any():
            raise InputError(f"There is nothing to count but {fact}")
        warn(f"Left out {fact}")
        stream[places[others >= most]] = MARK
    ones = np.ones(min(most, int(lengths.max(initial=0))))
    windows = {WINDOW: Window(ones, ones, 1, pairs)}
    return Countable(sort_positions(stream, size, workers), windows)
