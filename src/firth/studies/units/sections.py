"""Cut text into sections where its vocabulary changes, as it does from one book to the next.

Runs of one length cannot do this where books differ greatly in length. Neighbouring blocks are
joined by Ward's method, the most alike first.
"""

from collections.abc import Iterator

import numpy as np

from firth.engines.arrays import Array
from firth.studies.units.runs import FEWEST_UNITS

# A group keeps this many sections.
_FEWEST = 8
# Past this share of the text, a longer section's word frequencies are known no better, because
# what is left is its own drift.
_SATURATION = 0.05


def sections_of(counts: Array, groups: Array) -> Iterator[Array]:
    """The section of each block, each time that their number has halved, and when it is least.

    `counts` has the common words' frequencies in each block. Blocks of two groups are not joined.
    """
    counts, groups = counts.astype(np.float64), groups.copy()
    usual = counts.sum(axis=0).clip(1) / counts.sum()
    least, firsts = 1 / (_SATURATION * counts.sum()), list(range(len(counts)))
    left = np.bincount(groups)
    floors = np.minimum(_FEWEST, np.ceil(np.sqrt(left)))
    if len(firsts) > np.count_nonzero(np.diff(groups)) + 1 > len(left):
        floors = np.ones(len(left))

    def cost(at: int) -> float:
        if groups[firsts[at]] != groups[firsts[at + 1]]:
            return np.inf
        a, b = counts[firsts[at]], counts[firsts[at + 1]]
        sizes = max(a.sum(), 1), max(b.sum(), 1)
        distance = (np.square(a / sizes[0] - b / sizes[1]) / usual).sum()
        return float(distance / (1 / sizes[0] + 1 / sizes[1] + 2 * least))

    costs, shown = [cost(at) for at in range(len(firsts) - 1)], len(firsts)
    while len(firsts) > FEWEST_UNITS and np.isfinite(costs[at := int(np.argmin(costs))]):
        if left[group := groups[firsts[at]]] <= floors[group]:
            costs[at] = np.inf
            continue
        left[group] -= 1
        counts[firsts[at]] += counts[firsts.pop(at + 1)]
        del costs[at]
        for near in range(max(at - 1, 0), min(at + 1, len(costs))):
            costs[near] = cost(near)
        if 2 * len(firsts) <= shown:
            shown = len(firsts)
            yield np.searchsorted(firsts, np.arange(len(counts)), "right") - 1
    if len(firsts) < shown:
        yield np.searchsorted(firsts, np.arange(len(counts)), "right") - 1
