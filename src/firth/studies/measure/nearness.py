"""What a target is near in each group: its neighbours, named words, and what sets groups apart.

A similarity is the mean cosine of the target's uses with a word. The cosine of their mean would
shrink with noise, so that a smaller group looked further from everything. The mean cosine does not.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from firth.engines.arrays import Array, unit_rows
from firth.engines.top import best
from firth.models.weat import with_vectors
from firth.results.contract import Answers
from firth.settings import Measuring
from firth.studies.corpus.targets import Target
from firth.studies.corpus.uses import Uses
from firth.studies.measure.rows import Contrast, Similarity
from firth.studies.robust_errors import Estimate, Fit, combined
from firth.studies.setups import Setup
from firth.studies.significance import LEVEL, q_values

# More units than this are added up in bundles, which are as independent as they are.
_BUNDLES = 1000
_MOST_CANDIDATES = 30_000
# The bias of choosing the nearest words comes from so many draws, among this many times as many.
_DRAWS, _RIVALS = 200, 50
# Contrasts are chosen among this many times as many near words.
_CONTRASTED = 10


class _Mean(NamedTuple):
    """A mean use, and each bundle's part in its error.

    `layout` has its degrees of freedom, and `baseline` is what was subtracted from it.
    """

    vector: Array
    parts: Array
    layout: Estimate
    baseline: Array

    def less(self, other: "_Mean") -> "_Mean":
        layout, baseline = combined([self.layout, other.layout], [1, -1]), other.baseline
        vector, parts = self.vector - other.vector, self.parts - other.parts
        return _Mean(vector, parts, layout, self.baseline - baseline)

    def net_of(self, shared: "_Mean") -> "_Mean":
        return self.less(shared)._replace(layout=self.layout, baseline=shared.vector)

    def figures(
        self, directions: Array, less: Array | float = 0, level: float = LEVEL
    ) -> list[list[float]]:
        """Along each direction: the estimate, the ends of its interval, and the raw estimate."""
        estimates, errors = self.along(directions)
        estimates = estimates - less
        reach = stdtrit(self.layout.freedom, 1 - level / 2) * errors
        raw = estimates + directions @ self.baseline
        return list(
            np.column_stack([estimates, estimates - reach, estimates + reach, raw]).tolist()
        )

    def p(self, directions: Array) -> Array:
        estimates, errors = self.along(directions)
        return np.asarray(2 * stdtr(self.layout.freedom, -np.abs(estimates) / errors))

    def along(self, directions: Array) -> tuple[Array, Array]:
        """The estimate along each direction, and its standard error."""
        variances = np.einsum("ij,ij->i", directions @ (self.parts.T @ self.parts), directions)
        return directions @ self.vector, np.sqrt(variances.clip(1e-18))


class Nearness:
    """Gathers the tables, a target at a time. `near` are named words, and `n` may be 0."""

    def __init__(self, setup: Setup, near: Sequence[str], n: int, settings: Measuring):
        self._setup, self._n, self._settings, uses = setup, n, settings, setup.uses
        vectors = with_vectors(uses.space, near, "--near") if near else {}
        self._named = list(vectors)
        rows = np.reshape(list(vectors.values()), (len(vectors), uses.dim))
        self._directions = unit_rows(rows - uses.centre)
        common = (uses.totals >= settings.min_uses) & uses.centred.any(axis=1)
        self._candidates = np.flatnonzero(common)[:_MOST_CANDIDATES]
        self._baselines = None if settings.raw else setup.kept(_baselines)
        self.neighbours, self.similarities = Answers[Similarity](), Answers[Similarity]()
        self.contrasts, self._differences = Answers[Contrast](), list[Contrast]()

    @property
    def differences(self) -> list[Contrast]:
        q = q_values(np.array([each.p for each in self._differences])).tolist()
        return Answers(row._replace(q=each) for row, each in zip(self._differences, q, strict=True))

    def add(self, target: Target, uses: Uses) -> None:
        rows = np.setdiff1d(self._candidates, target.own_rows)
        words = [uses.vocabulary.words[row] for row in rows.tolist()] if self._n else []
        directions = unit_rows(uses.centred[rows[: len(words)]].astype(np.float64))
        groups, known = self._setup.grouping.members[uses.documents_of(target.positions)], {}
        for at, group in enumerate(self._setup.names):
            mean, sizes, gap = self._net_mean(uses, target.positions[groups == at], at)
            names = target.name, group
            if mean is None:
                blank = [None, None, None, None, *sizes, gap]
                self.similarities += (Similarity._make([*names, w, *blank]) for w in self._named)
                self.neighbours += [Similarity._make([*names, None, *blank])][: self._n]
                continue
            known[group] = mean
            for word, figures in zip(self._named, mean.figures(self._directions), strict=True):
                self.similarities.append(Similarity._make([*names, word, *figures, *sizes, None]))
            for word, figures in self._nearest(mean, words, directions) if words else ():
                self.neighbours.append(Similarity._make([*names, word, *figures, *sizes, None]))
        # Each period is set against the first, and other groups against each other.
        pairs, timed = list(combinations(known, 2)), self._setup.grouping.times is not None
        for versus, group in pairs[: len(known) - 1] if timed else pairs:
            step = known[group].less(known[versus])
            tests = step.figures(self._directions), step.p(self._directions).tolist()
            for word, figures, p in zip(self._named, *tests, strict=True):
                row = [target.name, word, group, versus, *figures, p, p]
                self._differences.append(Contrast._make(row))
            if words:
                sides = {group: known[group], versus: known[versus]}
                self.contrasts += self._apart(target.name, sides, words, directions)

    def _net_mean(
        self, uses: Uses, positions: Array, group: int
    ) -> tuple[_Mean | None, tuple[int, int], str | None]:
        """The mean, its numbers of uses and of units, and why it is missing if it is."""
        mean, sizes = _mean_of(self._setup, uses, positions)
        if sizes[0] < self._settings.min_uses:
            return None, sizes, "too few uses"
        if mean is not None and self._baselines is not None:
            shared = self._baselines[group]
            mean = shared and mean.net_of(shared)
        return mean, sizes, None if mean else "one unit"

    def _nearest(
        self, mean: _Mean, words: list[str], directions: Array
    ) -> list[tuple[str, list[float]]]:
        """The words that come first owe that partly to luck, and more so in a smaller group.

        So the choice is made again under new noise, and its mean luck is subtracted.
        """
        estimates, errors = mean.along(directions)
        rivals = np.array([at for at, _ in best(estimates, _RIVALS * self._n)])
        n, random = min(self._n, len(rivals)), np.random.default_rng(self._settings.seed)
        noise = random.standard_normal((_DRAWS, len(mean.parts))) @ mean.parts
        luck = noise @ directions[rivals].T
        chosen = np.argsort(-(estimates[rivals] + luck), axis=1)[:, :n]
        bias = np.take_along_axis(luck / errors[rivals], chosen, axis=1).mean() * errors[rivals[:n]]
        rows = zip(rivals[:n].tolist(), mean.figures(directions[rivals[:n]], bias), strict=True)
        return sorted(((words[at], figures) for at, figures in rows), key=lambda row: -row[1][0])

    def _apart(
        self, name: str, sides: dict[str, _Mean], words: list[str], directions: Array
    ) -> Iterator[Contrast]:
        """Of the near words, those on each side that differ by the most standard errors.

        They are chosen among many, so their intervals are widened until 5% of those that are shown
        would miss.
        """
        one, other = sides.values()
        near = _near_either(one, other, directions, _CONTRASTED * self._n)
        directions, level = directions[near], LEVEL * min(2 * self._n / len(near), 1)
        q = q_values(p := one.less(other).p(directions))
        for group, versus in ([*sides], [*sides][::-1]):
            step = sides[group].less(sides[versus])
            scores, figures = np.divide(*step.along(directions)), step.figures(directions, 0, level)
            for at, _ in best(np.where(scores > 0, scores, -np.inf), self._n):
                tests = float(p[at]), float(q[at])
                yield Contrast._make([name, words[near[at]], group, versus, *figures[at], *tests])


def _near_either(a: _Mean, b: _Mean, directions: Array, n: int) -> Array:
    """The n words that are nearest to both groups together, and those near one that surely differ.

    Each group counts by its precision, so that the choice is independent of their difference.
    """

    def nearest(vector: Array) -> list[int]:
        return [at for at, _ in best(directions @ vector, n)]

    noises = [float(np.square(each.parts).sum()) + 1e-18 for each in (a, b)]
    differs = q_values(a.less(b).p(directions)) < LEVEL
    own = [at for each in (a, b) for at in nearest(each.vector) if differs[at]]
    return np.unique(nearest(a.vector / noises[0] + b.vector / noises[1]) + own)


def _baselines(setup: Setup) -> list[_Mean | None]:
    ordinary = setup.uses.ordinary(setup.grouping.members)
    groups = setup.grouping.members[setup.uses.documents_of(ordinary)]
    return [
        _mean_of(setup, setup.uses, ordinary[groups == at])[0] for at in range(len(setup.names))
    ]


def _mean_of(setup: Setup, uses: Uses, positions: Array) -> tuple[_Mean | None, tuple[int, int]]:
    """It is None if a single unit decides it. The numbers are those of its uses and units."""
    grouping, documents = setup.grouping, uses.documents_of(positions)
    documents, means, counts = uses.means_by(positions, documents)
    sizes = int(counts.sum()), len(np.unique(grouping.clusters[documents]))
    if sizes[1] < 2:
        return None, sizes
    bundles, size = setup.kept(_bundles)
    ones, importance = np.ones((len(counts), 1)), grouping.weights_of(documents)
    fit = Fit(ones, means, bundles[documents], counts, importance)
    parts = np.zeros((size, uses.dim))
    parts[fit.units] = fit.parts(fit.loadings[:, 0])
    layout = fit.estimate(0)
    return layout and _Mean(fit.coefficients[0], parts, layout, np.zeros(uses.dim)), sizes


def _bundles(setup: Setup) -> tuple[Array, int]:
    bundles = np.unique(setup.grouping.clusters, return_inverse=True)[1] % _BUNDLES
    return bundles, int(bundles.max()) + 1
