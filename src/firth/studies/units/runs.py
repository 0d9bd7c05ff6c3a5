"""Cut a sequence of units into runs of neighbours, which is the method of batch means."""

import math

import numpy as np

from firth.engines.arrays import Array, offsets_of

# The fewest units that are worth a study, and a number that costs a group next to no power.
FEWEST_UNITS, _AMPLE = 10, 20
# However long the runs are, a small group keeps this many.
_FEWEST_IN_A_GROUP = 4
# Groups that take turns keep this many runs in all, and this many turns make a run of all of them.
_FEWEST_IN_TURNS, _MANY_TURNS = 8, 8
_FAR_SMALLER = 0.1


class Runs:
    """Units in order, where `groups` has the group of each and `tokens` its size.

    A unit weighs 1, or less in proportion if its group's units are far smaller than another's. So a
    run holds as much text in a group of short lines as in one of whole speeches.

    Attributes:
        total: The weight of all the units.
        longest: Where the groups take turns, as parties do in office, the weight of the longest run
            that lies within one. It is somewhat under a usual turn: by then the runs' groups follow
            each other as if dealt at random, and longer runs would count shared drift as noise.
    """

    def __init__(self, groups: Array, tokens: Array):
        # The edges are where each stretch of one group starts, and where the last ends.
        self._groups, self._edges = groups, np.flatnonzero(np.diff(groups, prepend=-1, append=-1))
        usual = np.bincount(groups, tokens) / np.bincount(groups)
        usual /= usual.max()
        self._weights = np.where(usual < _FAR_SMALLER, usual, 1)[groups]
        self._stretches = np.add.reduceat(self._weights, self._edges[:-1])
        self.total, self.longest = float(self._weights.sum()), math.inf
        if len(turns := self._stretches) > len(usual):
            self.longest = float(max(0.75 * turns.mean(), 0.5 * np.average(turns, weights=turns)))

    def lengths(self) -> list[float]:
        """The weights of run to try, the longest first.

        Text drifts on every scale, so the variance may never stop growing. The longest runs then
        leave a group the square root of its units, and at most 20.
        """
        sizes = np.sort(np.bincount(self._groups, self._weights))
        size, most = float(sizes[-2:][0]), self.total / FEWEST_UNITS
        longest = min(size / (min(math.sqrt(size), _AMPLE) if len(sizes) > 1 else 2 * _AMPLE), most)
        if math.isinf(self.longest):
            return _halvings(longest, 1.5 * self._weights.min())
        # A run of many turns holds all the groups, so the drift that they share cancels in it.
        mixed = _halvings(longest, _MANY_TURNS * self.longest)
        within_a_turn = min(self.longest, self.total / _FEWEST_IN_TURNS)
        return mixed + _halvings(within_a_turn, 2 * self._weights.min())

    def of_length(self, length: float) -> Array:
        """The run of each unit. A run ends where a long stretch of one group does."""
        groups, edges, units = self._groups, self._edges[:-1], np.diff(self._edges)
        least = np.floor(units / np.bincount(groups)[groups[edges]] * _FEWEST_IN_A_GROUP)
        # Short stretches that adjoin are cut as one.
        long = ((self._stretches >= length / 2) & (units > 1)) | (least > 0)
        firsts = np.flatnonzero(long | np.append(True, long[:-1]))
        sizes, weights = (np.add.reduceat(each, firsts) for each in (units, self._stretches))
        counts = np.maximum(np.round(weights / length), least[firsts]).clip(1, sizes).astype(int)
        owners = np.repeat(np.arange(len(firsts)), sizes)
        places = np.arange(len(groups)) - edges[firsts][owners]
        return np.asarray(offsets_of(counts)[owners] + places * counts[owners] // sizes[owners])


def _halvings(longest: float, shortest: float) -> list[float]:
    return [each for each in (longest / 2.0 ** np.arange(40)).tolist() if each >= shortest]
