"""Give every group's uses contexts of the same lengths.

A use in a short line has few contexts, and only near ones, so its vector differs from one in a long
line whatever the word means. Each line is therefore read as if it were no longer than the line of
the same rank in the group whose lines are shortest.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.permutation import limit_reach

# Groups whose windows are about equally full are left as they are.
_MATERIAL = 1.02
# A smaller group's lines say too little to cut the others by.
_FEWEST_TOKENS = 1000


def matched_reach(stream: Array, ends: Array, members: Array, window: int) -> Array | None:
    """How many words to the left and to the right each place may see, or None for no limit.

    Documents have the groups `members`, and `ends` are their last places in the stream.
    """
    marks = np.flatnonzero(stream[:-1] < 0)
    starts, lengths = marks[:-1] + 1, np.diff(marks) - 1
    starts, lengths = starts[lengths > 0], lengths[lengths > 0]
    groups = members[np.searchsorted(ends, starts)]
    order = np.lexsort((lengths, groups))[np.count_nonzero(groups < 0) :]
    lines = np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
    totals = [np.cumsum(lengths[own]) for own in lines]
    least = min(_FEWEST_TOKENS, sorted(each[-1] for each in totals)[-2:][0])
    targets = lengths.copy()
    for own, total in zip(lines, totals, strict=True):
        ranks = (total - lengths[own] / 2) / total[-1]
        for other, theirs in zip(lines, totals, strict=True):
            if theirs[-1] >= least and other is not own:
                alike = lengths[other[np.searchsorted(theirs, ranks * theirs[-1])]]
                targets[own] = np.minimum(targets[own], alike)
    before, after = (_fullness(each, window) * lengths for each in (lengths, targets))
    if all(before[own].sum() <= _MATERIAL * after[own].sum() for own in lines):
        return None
    reach = np.full((len(stream), 2), window, np.uint8)
    limit_reach(starts, lengths, targets, reach)
    return reach


def _fullness(lengths: Array, window: int) -> Array:
    """The mean number of contexts of a word in a line of each length."""
    seen = np.minimum(window, lengths - 1)
    return np.asarray(seen * (2 * lengths - seen - 1) / lengths)
