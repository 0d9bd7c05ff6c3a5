"""Counts that vary between units more than chance alone would make them: the negative binomial.

A unit's count has the mean m, its tokens times its group's rate, and the variance m + d m^2. The
dispersion d is a word's own, and is fitted by maximum likelihood. Every function takes many words.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, gammaln, ndtr, stdtr, stdtrit, xlogy

from firth.engines.arrays import Array
from firth.studies.significance import LEVEL

# The logarithms of the dispersions that are tried first.
_GRID = np.linspace(np.log(1e-4), np.log(1e3), 16)
_STEPS = 3
_LARGEST_SHAPE = 1e7


class Bundles(NamedTuple):
    """One group's units, added up in bundles.

    Attributes:
        counts: A row for each word, and a column for each bundle.
        tokens: Each bundle's.
        units: The number of equal units that would vary as its own do.
    """

    counts: Array
    tokens: Array
    units: Array


class Fit(NamedTuple):
    """For each word: its dispersion, and Student's t against one rate for all groups."""

    dispersion: Array
    t: Array
    freedom: int

    @property
    def p(self) -> Array:
        return np.asarray(2 * stdtr(self.freedom, -self.t))


def fit(groups: Sequence[Bundles]) -> Fit:
    """The test is of the likelihood ratio, taken as that of normal samples would be.

    With few units that gives Student's test, where the usual chi-square is far too bold.
    """
    whole = Bundles(*(np.concatenate(each, axis=-1) for each in zip(*groups, strict=True)))
    size, words = len(whole.tokens), len(whole.counts)

    def likelihoods(logs: Array) -> Array:
        """With a rate for each group, and with one for all."""
        dispersion = np.exp(logs)[:, None]
        shapes, (rows, columns) = whole.units / dispersion, np.nonzero(whole.counts)
        own = shapes[rows, columns]
        shared = np.bincount(rows, gammaln(whole.counts[rows, columns] + own) - gammaln(own), words)
        apart = sum(_likelihood(each, dispersion) for each in groups)
        return np.stack([apart + shared, _likelihood(whole, dispersion) + shared])

    tried = np.array([likelihoods(np.full(words, each)) for each in _GRID])
    peaks = [_peak(tried[:, model]) for model in range(2)]
    apart, together = np.max([*tried, *map(likelihoods, peaks)], axis=0)
    freedom = size - len(groups)
    squared = freedom * np.expm1((2 * (apart - together) / size).clip(0, 500))
    dispersion = np.exp(peaks[0]) * size / freedom
    return Fit(dispersion, np.sqrt(squared), freedom)


def limits(group: Bundles, found: Fit) -> tuple[Array, Array]:
    """The 95% interval of each word's expected count in a group, by inverting its distribution."""
    shares = np.square(group.tokens / group.tokens.sum()) @ (1 / group.units)
    shape = np.minimum(1 / (found.dispersion * shares), _LARGEST_SHAPE)
    # The dispersion is an estimate, so the tails are those that Student's interval would leave.
    tail, seen = ndtr(stdtrit(found.freedom, LEVEL / 2)), group.counts.sum(axis=1) + 0.5
    ends = (betaincinv(shape, seen, each).clip(1e-100) for each in (1 - tail, tail))
    low, high = (np.minimum(shape * (1 - end) / end, group.tokens.sum()) for end in ends)
    return low, high


def log_ratio(sides: Sequence[Bundles], found: Fit) -> Array:
    """The binary logarithm of the ratio of two fitted rates, and the ends of its 95% interval.

    The end toward 0 is set by the test (Miettinen 1976), so that the interval leaves out 0 just
    when p is under 0.05. The other end is Wald's.
    """
    logs, variance = [], np.zeros(len(found.t))
    for side in sides:
        shapes = side.units / found.dispersion[:, None]
        rates = _rates(side, shapes).clip(0.5 / side.tokens.sum())
        logs.append(np.log2(rates[:, 0]))
        variance += 1 / (1 / (1 / shapes + 1 / (rates * side.tokens))).sum(axis=1)
    ratio, critical = logs[0] - logs[1], stdtrit(found.freedom, 1 - LEVEL / 2)
    outward, tested = critical * np.sqrt(variance) / np.log(2), np.abs(ratio) / found.t.clip(1)
    inward = np.maximum(critical * tested, outward * (found.t < 1))
    below, above = np.where(ratio > 0, [inward, outward], [outward, inward])
    return np.array([ratio, ratio - below, ratio + above])


def _rates(group: Bundles, shapes: Array) -> Array:
    """Each word's likeliest rate, as a column. The more a word varies, the less size counts."""
    rates = group.counts.sum(axis=1, keepdims=True) / group.tokens.sum()
    for _ in range(_STEPS):
        weights = 1 / (shapes + rates * group.tokens) * shapes
        rates = (np.einsum("ij,ij->i", group.counts, weights) / (weights @ group.tokens))[:, None]
    return np.asarray(rates)


def _likelihood(group: Bundles, dispersion: Array) -> Array:
    """At the best rate, without the terms that do not depend on the rate."""
    counts, tokens, shapes = group.counts, group.tokens, group.units / dispersion
    rates = _rates(group, shapes)
    odds = rates * tokens / shapes
    return np.asarray((xlogy(counts, odds) - (counts + shapes) * np.log1p(odds)).sum(axis=1))


def _peak(values: Array) -> Array:
    """For each column, where the parabola through its highest value and the two beside it peaks."""
    at, every = values.argmax(axis=0).clip(1, len(_GRID) - 2), np.arange(values.shape[1])
    before, middle, after = (values[at + step, every] for step in (-1, 0, 1))
    shift = (after - before) / (2 * np.maximum(2 * middle - before - after, 1e-12))
    return np.asarray(_GRID[at] + shift.clip(-1, 1) * (_GRID[1] - _GRID[0]))
