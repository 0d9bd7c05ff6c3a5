"""The permutation test of one word."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array, offsets_of
from firth.kernels.permutation import permute_groups
from firth.studies.corpus.uses import Sample
from firth.studies.robust_errors import size_interval, squared_covariance

# Once this many permutations reach the observed spread, p is known well enough (Besag and
# Clifford 1991).
_ENOUGH = 40
# A tail is fitted to this many of the largest permutations.
_TAIL = 50


class Outcome(NamedTuple):
    """The test of one word.

    `means` has a row for each group, and `noise` the expected squared error of each. Both are NaN
    for a group that took no part. `change` is the squared distance between the means, and `chance`
    what was subtracted from it as noise. `length` is the sum of two means' squared lengths, less
    their noise. With more groups, all three are weighted means over the pairs.
    """

    change: float
    p: float
    means: Array
    noise: Array
    chance: float
    interval: tuple[float, float] | None
    length: float


def examine(sample: Sample, permutations: int, seed: np.uint64) -> Outcome:
    """With no `permutations`, it only estimates."""
    present = np.flatnonzero(sample.sizes)
    sizes = sample.sizes[present]
    starts, weights = offsets_of(sizes)[:-1], _precisions(sample)
    totals = np.add.reduceat(weights, starts, dtype=np.float64)
    sums = np.add.reduceat(sample.means * weights[:, None], starts, dtype=np.float64)
    centres, centre = sums / totals[:, None], sums.sum(axis=0) / totals.sum()
    residuals = (sample.means - centre.astype(np.float32)) * np.sqrt(weights)[:, None]

    spread = np.square(residuals).sum(dtype=np.float64)
    between = (totals * np.square(centres - centre).sum(axis=1)).sum()
    # With one unit in each group, all of the spread may be noise.
    spare = len(residuals) - len(sizes)
    variance = max(spread - between, 0) / spare if spare else between / (len(sizes) - 1)
    means = np.full((len(sample.sizes), len(centre)), np.nan, np.float32)
    noise = np.full(len(sample.sizes), np.nan)
    means[present], noise[present] = centres, variance / totals
    pairs = np.triu(np.outer(totals, totals), 1)
    length = float((lengths(centres, noise[present]) * pairs).sum() / pairs.sum())
    if spread < 1e-9 * totals.sum():
        return Outcome(0.0, 1.0, means, noise, 0.0, (0.0, 0.0), length)

    change = float((distances(centres, noise[present]) * pairs).sum() / pairs.sum())
    scale, interval = totals.sum() / pairs.sum(), None
    chance = float(scale * between - change)
    if not permutations:
        return Outcome(change, 1.0, means, noise, chance, None, length)
    if spare > 1:
        offsets = np.repeat(centres - centre, sizes, axis=0) * np.sqrt(weights)[:, None]
        errors, steps = residuals - offsets.astype(np.float32), len(sizes) - 1
        along = np.square(np.einsum("ij,ij->i", errors, offsets)).sum() * len(errors) / spare
        floor = 2 * steps * (1 + steps / spare) * squared_covariance(errors) / spare**2
        interval = size_interval(change, scale * along / (between or 1), scale**2 * floor, spare)
    # The largest group is never dealt: it is what the others leave.
    rows = residuals[np.argsort(np.repeat(sizes, sizes), kind="stable")]
    rows -= rows.mean(axis=0)
    p = permutation_p(rows, np.sort(sizes), permutations, seed)
    return Outcome(change, p, means, noise, chance, interval, length)


def with_estimate_of(sample: Sample, tested: Outcome) -> Outcome:
    """The estimate from the units of the sample, with the test and interval from runs of those.

    Runs are too few to estimate by, and where they are cut should not move the estimate.
    """
    found, ends = examine(sample, 0, np.uint64(0)), tested.interval
    interval = ends and (min(ends[0], found.change), max(ends[1], found.change))
    return found._replace(p=tested.p, interval=interval)


def distances(means: Array, noise: Array) -> Array:
    """Squared distances between the groups' means, less what chance alone would give."""
    squares = np.square(means[:, None] - means, dtype=np.float64).sum(axis=2)
    return np.asarray((squares - noise[:, None] - noise) * (1 - np.eye(len(noise))))


def lengths(means: Array, noise: Array) -> Array:
    """For each two groups, the sum of their means' squared lengths, less what chance would add."""
    each = (np.square(means, dtype=np.float64).sum(axis=1) - noise).clip(0)
    return np.asarray(each[:, None] + each)


def _precisions(sample: Sample) -> Array:
    """One over each unit's variance, which is fitted as a + b / uses.

    Unweighted, the group in which a word is rarer would have the noisier units, and shuffling
    would take that for change. The weights know nothing of the groups.
    """
    squares = np.square(sample.means - sample.means.mean(axis=0)).sum(axis=1, dtype=np.float64)
    inverse = 1 / sample.uses
    level, centred = squares.mean() + 1e-30, inverse - inverse.mean()
    slope = (centred * squares).sum() / (np.square(centred).sum() + 1e-20)
    slope = min(max(slope, 0), level / inverse.mean())
    return np.asarray(level / (level + slope * centred), np.float32)


def permutation_p(rows: Array, sizes: Array, permutations: int, seed: np.uint64) -> float:
    drawn = np.empty(permutations)
    observed, tried, reached = permute_groups(rows, sizes, seed, _ENOUGH, drawn)
    p = reached / tried if reached == _ENOUGH else (reached + 1) / (tried + 1)
    if not reached:
        # Beyond the largest deal the tail is taken to be exponential. This form allows for the
        # error in its fitted scale.
        top = np.sort(drawn)[-_TAIL - 1 :]
        if excess := float((top[1:] - top[0]).sum()):
            p *= (1 + (observed - top[-1]) / excess) ** -_TAIL
    return float(max(p, smallest_p(sizes.tolist())))


def smallest_p(sizes: list[int]) -> float:
    """One over the number of different ways to deal the units."""
    repeats = [*sizes, *Counter(sizes).values()]
    logs = sum(math.lgamma(each + 1) for each in repeats) - math.lgamma(sum(sizes) + 1)
    return min(math.exp(max(logs, -690)), 1.0)
