"""What all of a group's words share along an axis, and estimates that are net of it.

If a period talks more of war, every word in it leans toward war. That is a finding about the
period, and none about any one word.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.results.contract import Answers
from firth.studies.corpus.groups import Grouping
from firth.studies.measure.rows import Baseline, PerUse
from firth.studies.robust_errors import Estimate, Fit, combined


class Net(NamedTuple):
    """An estimate from which the baseline's terms were subtracted, with these weights.

    The errors of `own` are still those of the word's uses alone.
    """

    own: Estimate
    weights: Array


def net_sum(estimates: Sequence[Net], weights: Sequence[float]) -> Net:
    own = combined([each.own for each in estimates], weights)
    return Net(own, np.array(weights) @ np.array([each.weights for each in estimates]))


class Baselines:
    """The mean lean of ordinary uses in each group and, where time passes in one, its slope there.

    Those are its terms. Unless it is `subtracted`, net estimates are the raw ones.
    """

    def __init__(self, ordinary: PerUse, grouping: Grouping, subtracted: bool):
        self._grouping, self._size = grouping, len(grouping.groups)
        self._subtracted = subtracted
        groups, units = (each[ordinary.documents] for each in (grouping.members, grouping.clusters))
        times = 0 * units if grouping.times is None else grouping.times[ordinary.documents]
        self._values, self._middles = np.zeros(2 * self._size), np.zeros(self._size)
        self._terms: dict[int, Estimate] = {}
        self._seen = np.bincount(groups, minlength=self._size)
        for group in np.flatnonzero(self._seen).tolist():
            own = groups == group
            importance = grouping.weights_of(ordinary.documents[own])
            self._middles[group] = np.average(times[own], weights=importance)
            rows = np.column_stack([np.ones(own.sum()), times[own] - self._middles[group]])
            for column in range(2 if np.ptp(times[own]) else 1):
                fit = Fit(
                    rows[:, : column + 1], ordinary.leans[own, None], units[own], None, importance
                )
                self._values[group + column * self._size] = fit.coefficients[column, 0]
                if estimate := fit.estimate(column):
                    self._terms[group + column * self._size] = estimate
        # A row for each unit with ordinary uses, and a last one of zeros for any other.
        known = np.unique(units)
        self._rows = np.full(int(grouping.clusters.max()) + 1, len(known))
        self._rows[known] = np.arange(len(known))
        self._parts = np.zeros((2, len(known) + 1, len(self._terms)))
        for at, term in enumerate(self._terms.values()):
            self._parts[:, self._rows[term.units], at] = term.parts[:, :2].T
        self._products = self._parts.transpose(0, 2, 1) @ self._parts

    def table(self) -> list[Baseline]:
        """Each group's baseline, and its difference from that of the first."""
        rows = Answers[Baseline]()
        for at, group in enumerate(self._grouping.groups):
            term, first = self._terms.get(at), self._terms.get(0)
            value = float(self._values[at]) if self._seen[at] else None
            low, high = term.inference()[1:3] if term else (None, None)
            step = combined([term, first], [1, -1]).inference() if at and term and first else None
            tested = (step.estimate, step.p) if step else (None, None)
            rows.append(Baseline(group.name, value, low, high, *tested))
        return rows

    def mean(self, uses: PerUse, group: int) -> Net | None:
        """The mean lean of uses that are all in this group."""
        weights = (np.arange(len(self._values)) == group) * float(self._subtracted)
        leans, units = uses.leans - weights @ self._values, self._grouping.clusters[uses.documents]
        importance = self._grouping.weights_of(uses.documents)
        own = Fit(np.ones((len(units), 1)), leans[:, None], units, None, importance).estimate(0)
        return own and Net(own, weights)

    def slope(self, uses: PerUse, times: Array) -> Net | None:
        """The slope of the leans on their times, each net of the baseline at its own time."""
        groups, units = (
            self._grouping.members[uses.documents],
            self._grouping.clusters[uses.documents],
        )
        importance = self._grouping.weights_of(uses.documents)
        centred = times - np.average(times, weights=importance)
        pulls = centred * (1 if importance is None else importance)
        terms = np.concatenate([groups, groups + self._size])
        rows = np.stack([np.ones(len(times)), times - self._middles[groups]]) * self._subtracted
        leans = uses.leans - (rows * self._values[terms].reshape(2, -1)).sum(axis=0)
        weights = np.bincount(terms, (rows * pulls).ravel(), len(self._values))
        design = np.column_stack([np.ones(len(times)), centred])
        own = Fit(design, leans[:, None], units, None, importance).estimate(1)
        return own and Net(own, weights / (pulls * centred).sum())

    def with_errors(self, net: Net) -> Estimate:
        """Each unit's part in the error is its part for the word less its part for the baseline."""
        own, weights = net.own, net.weights[list(self._terms)]
        if not weights.any():
            return own
        shared = self._parts[:, self._rows[own.units]] @ weights
        # The units that lack the word share one further row.
        rest = np.sqrt((self._products @ weights @ weights - np.square(shared).sum(axis=1)).clip(0))
        parts = np.vstack([own.parts, [*rest, 0]])
        parts[:-1, :2] -= shared.T
        return own._replace(parts=parts)
