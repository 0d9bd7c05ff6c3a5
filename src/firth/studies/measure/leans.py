"""From each use's lean to estimates: by group, between groups, over time, and for sets of words."""

from collections.abc import Mapping, Sequence
from itertools import combinations, starmap
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from firth.engines.arrays import Array
from firth.models.weat import partition_test
from firth.results.contract import Answers
from firth.settings import Measuring
from firth.studies.corpus.groups import Grouping
from firth.studies.measure.baseline import Baselines, Net, net_sum
from firth.studies.measure.rows import Difference, GroupWeat, Lean, PerUse, Trend
from firth.studies.robust_errors import Estimate, combined
from firth.studies.significance import q_values

_DRAWS = 4000


class Series(NamedTuple):
    """A word's or a set's lean in each group, or None for a gap, and its slope over time.

    `sizes` has the number of uses and of units in each group.
    """

    name: str
    kind: str
    leans: list[Net | None]
    sizes: list[tuple[int, int]]
    slope: Net | None


class Leans:
    """Estimates along one axis.

    Attributes:
        members: The words that each set's lean is the mean of.
    """

    def __init__(
        self,
        per_use: Mapping[str, PerUse],
        sets: Mapping[str, Sequence[str]],
        baselines: Baselines,
        grouping: Grouping,
        settings: Measuring,
    ):
        self._grouping, self._settings = grouping, settings
        self._names = [group.name for group in grouping.groups]
        self._per_use, self._baselines = per_use, baselines
        self._words = {word: self._of_word(word, each) for word, each in per_use.items()}
        self.members = {name: self._comparable(words) for name, words in sets.items()}
        self._every = [*self._words.values(), *starmap(self._of_set, self.members.items())]

    def scores(self) -> list[Lean]:
        found = Answers[Lean]()
        for series in self._every:
            for group, lean, sizes in zip(self._names, series.leans, series.sizes, strict=True):
                enough = sizes[0] >= self._settings.min_uses and sizes[1] == 1
                gap = None if lean else "one unit" if enough else "too few uses"
                numbers: Any = [None] * 4
                if lean:
                    numbers = self._baselines.with_errors(lean).inference()[:4]
                found.append(Lean._make([series.name, group, *numbers, *sizes, series.kind, gap]))
        return found

    def differences(self) -> list[Difference]:
        tests = []
        for series in self._every:
            known = [pair for pair in zip(self._names, series.leans, strict=True) if pair[1]]
            pairs: list[Any] = list(combinations(known, 2))
            if self._grouping.times is not None:
                pairs = pairs[: len(known) - 1]
            for (versus, a), (group, b) in pairs:
                tests.append(([series.name, group, versus], net_sum([b, a], [1, -1]), series.kind))
        return Answers(map(Difference._make, self._tested(tests)))

    def trends(self) -> list[Trend]:
        tests = [([each.name], each.slope, each.kind) for each in self._every if each.slope]
        return Answers(map(Trend._make, self._tested(tests)))

    def weat(self) -> list[GroupWeat]:
        found = Answers[GroupWeat]()
        if len(self.members) != 2:
            return found
        x, y = self.members.values()
        for at, group in enumerate(self._names):
            leans = [lean.own for word in x + y if (lean := self._words[word].leans[at])]
            if len(leans) == len(x + y) > 2:
                values, settings = np.array([lean.value for lean in leans]), self._settings
                p, _ = partition_test(values, len(x), settings.permutations, settings.seed)
                effect = _effect(leans, len(x), settings.seed)
                found.append(GroupWeat(group, *effect, p, len(leans)))
        return found

    def _of_word(self, word: str, uses: PerUse) -> Series:
        groups, least = self._grouping.members[uses.documents], self._settings.min_uses
        leans, slope = [], None
        for group in range(len(self._names)):
            here = PerUse(uses.documents[groups == group], uses.leans[groups == group])
            leans.append(self._baselines.mean(here, group) if len(here.leans) >= least else None)
        if self._grouping.times is not None and len(groups) >= least:
            times = self._grouping.times[uses.documents]
            if len(np.unique(groups)) > 1 and np.ptp(times):
                slope = self._baselines.slope(uses, times)
        return Series(word, "word", leans, self._sizes(uses.documents), slope)

    def _sizes(self, documents: Array) -> list[tuple[int, int]]:
        units, groups = self._grouping.clusters[documents], self._grouping.members[documents]
        owned = (units[groups == group] for group in range(len(self._names)))
        return [(len(own), len(np.unique(own))) for own in owned]

    def _comparable(self, words: Sequence[str]) -> list[str]:
        """The same words must stand for a set in each group, or its make-up would seem a change.

        So a set has a gap wherever one of its words has. The words with most gaps are left out, as
        far as that raises the number of words times the number of groups.
        """
        known = np.array([[bool(lean) for lean in self._words[word].leans] for word in words])
        order = np.argsort(-known.sum(axis=1), kind="stable")
        cells = np.logical_and.accumulate(known[order]).sum(axis=1) * np.arange(1, len(words) + 1)
        return [words[at] for at in sorted(order[: len(words) - np.argmax(cells[::-1])])]

    def _of_set(self, name: str, words: Sequence[str]) -> Series:
        def mean(estimates: Sequence[Net | None]) -> Net | None:
            known = [each for each in estimates if each]
            shares = [1 / len(words)] * len(words)
            return net_sum(known, shares) if len(known) == len(words) else None

        series = [self._words[word] for word in words]
        sizes = self._sizes(np.concatenate([self._per_use[word].documents for word in words]))
        leans = [mean(each) for each in zip(*(s.leans for s in series), strict=True)]
        return Series(name, "set", leans, sizes, mean([each.slope for each in series]))

    def _tested(self, tests: Sequence[tuple[list[str], Net, str]]) -> list[list[Any]]:
        found = [self._baselines.with_errors(net).inference() for _, net, _ in tests]
        q = q_values(np.array([each.p for each in found])).tolist()
        rows = zip(tests, found, q, strict=True)
        return [[*names, *numbers, each, kind] for (names, _, kind), numbers, each in rows]


def _effect(leans: Sequence[Estimate], size: int, seed: int) -> tuple[float, float, float]:
    """The effect size of the first leans against the others, and its interval.

    It divides by the sample's standard deviation, and a baseline that all the leans share has no
    part in it. Noise spreads the leans, which would shrink the effect in a smaller group, so its
    part of the spread within the sets is subtracted. The interval comes from redrawing the leans.
    """
    values, share = np.array([lean.value for lean in leans]), size / len(leans)
    rows = np.repeat(np.arange(len(leans)), [len(lean.units) for lean in leans])
    cells = np.concatenate([lean.parts[:, 1] for lean in leans])
    parts = csr_array((cells, (rows, np.concatenate([lean.units for lean in leans]))))
    covariance, first = (parts @ parts.T).toarray(), np.arange(len(leans)) < size
    contrast = np.where(first, 1 / size, -1 / (len(leans) - size))
    within = np.eye(len(leans)) - (first[:, None] == first) * np.abs(contrast)
    noise = np.trace(within @ covariance) / len(leans)

    def effect(drawn: Array, noise: float) -> Array:
        gap, spread = drawn @ contrast, np.square(drawn @ within).mean(axis=-1)
        variance = share * (1 - share) * gap**2 + np.maximum(spread - noise, 0)
        return np.asarray(gap / np.sqrt(variance * len(leans) / (len(leans) - 1) + 1e-30))

    random, freedom = np.random.default_rng(seed), combined(leans, contrast.tolist()).freedom
    errors = random.multivariate_normal(0 * values, covariance, _DRAWS, "ignore", method="eigh")
    errors /= np.sqrt(random.chisquare(freedom, (_DRAWS, 1)) / freedom)
    # A redrawn lean has the noise of the text, and as much again.
    low, high = np.quantile(effect(values + errors, 2 * noise), [0.025, 0.975]).tolist()
    estimate = float(effect(values, noise))
    return estimate, min(low, estimate), max(high, estimate)
