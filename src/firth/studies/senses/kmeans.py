"""Spherical k-means, and the number of clusters that the points support."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy.linalg import eigh

from firth.engines.arrays import Array, unit_rows

# A sense needs this many uses, and this share of them.
FEWEST_USES, _LEAST_SHARE = 10, 0.03
# Two clusters are two senses if their separation is over the first of these, as most unrelated
# words' uses are. Under the second they never are. Between the two, the text's other words decide.
_CLEAR, _UNCLEAR = 0.6, 0.45
# A further sense must stand out more, since several clusters give chance more ways to make one.
_FURTHER_SENSE = 0.85
# With fewer other words than this, their median says too little.
_FEWEST_WORDS = 20
_MOST_CHOSEN = 8
# A fit whose result is shown has more starts than one of the many that choose the number.
_STARTS, _TRIAL_STARTS, _STEPS = 40, 4, 50
# Clusters are sought along this many principal axes, or two for each cluster if that is more.
_AXES = 10
# The points are halved afresh until about this many have been judged, up to a limit.
_JUDGED, _MOST_HALVINGS = 4000, 10


def centres_of(points: Array, number: int, seed: int) -> Array:
    """The unit centre of each cluster of these unit rows.

    With too few distinct points, there are fewer centres than `number`.
    """
    scores = _principal_scores(points, number)
    return _fit(points, scores, number, _STARTS, np.random.default_rng(seed))


def supported_number(points: Array, seed: int, usual: Callable[[], float]) -> int:
    """The number of clusters that these unit rows support, which is at least one.

    `usual` gives the text's `usual_separation`. It is called only if the case is doubtful.
    """
    most = min(len(points) // FEWEST_USES, _MOST_CHOSEN)
    if most < 2:
        return 1
    halves = _Halves(points, min(-(-_JUDGED // len(points)), _MOST_HALVINGS), most, seed)
    separation = halves.separation(2)
    if separation <= _UNCLEAR or (separation <= _CLEAR and separation <= usual()):
        return 1
    number = 2
    while number < most and halves.separation(number + 1) > _FURTHER_SENSE:
        number += 1
    return number


def usual_separation(words: Iterable[Array]) -> float:
    """The median separation of two clusters, given the unit rows of each of many words.

    Every word's uses fall into clusters, and how far apart they lie depends on the text and on its
    space. With too few words the result is infinite, so that no doubtful case passes.
    """
    found = [_Halves(points, 1, 2, seed).separation(2) for seed, points in enumerate(words)]
    return float(np.median(found)) if len(found) >= _FEWEST_WORDS else np.inf


class _Halves:
    """Finds clusters in half of the points and judges them in the rest, so that noise makes none.

    The points are halved `times` times, for trials of up to `most` clusters.
    """

    def __init__(self, points: Array, times: int, most: int, seed: int):
        self._points, self._random = points, np.random.default_rng(seed)
        halves = [self._random.permutation(len(points)) % 2 == 0 for _ in range(times)]
        self._trials = [
            (fitted, _principal_scores(points[fitted], most))
            for half in halves
            for fitted in (half, ~half)
        ]

    def separation(self, number: int) -> float:
        """The median, over the halves, of the separation of this many clusters."""
        found = []
        for fitted, scores in self._trials:
            centres = _fit(self._points[fitted], scores, number, _TRIAL_STARTS, self._random)
            judged = self._points[~fitted]
            found.append(_separation(judged, np.argmax(judged @ centres.T, axis=1), number))
        return float(np.median(found))


def _separation(points: Array, labels: Array, number: int) -> float:
    """The squared distance between the closest two means, over the sum of their squared lengths.

    It is 0 for equal means and 1 for unrelated ones. A cluster that is too small also gives 0.
    """
    members = np.eye(number)[labels]
    sizes, sums = members.sum(axis=0), members.T @ points
    if sizes.min() < max(FEWEST_USES / 2, _LEAST_SHARE * len(points)):
        return 0.0
    # A point's product with itself is left out, or else noise would lengthen each mean.
    products = (sums @ sums.T - np.diag(sizes)) / (np.outer(sizes, sizes) - np.diag(sizes))
    if (squares := products.diagonal()).min() <= 0:
        return 0.0
    separations = 1 - 2 * products / np.add.outer(squares, squares)
    return float(separations[np.triu_indices(number, 1)].min())


def _principal_scores(points: Array, number: int) -> Array:
    """The points along enough of their principal axes for `number` clusters, the largest first."""
    wide = len(points) < points.shape[1]
    products = (points @ points.T if wide else points.T @ points).astype(np.float64)
    size = len(products)
    axes = eigh(products, subset_by_index=(max(size - _axes_for(number), 0), size - 1))[1]
    # Projecting the points themselves gives equal points equal scores.
    axes = unit_rows(axes.T @ points if wide else axes.T)[::-1]
    return np.asarray(points @ axes.T.astype(points.dtype))


def _axes_for(number: int) -> int:
    return max(_AXES, 2 * number)


def _fit(
    points: Array, scores: Array, number: int, starts: int, random: np.random.Generator
) -> Array:
    """The centres of the best of several runs of k-means on the points' principal scores.

    Among all the dimensions, each point holds its own centre near it, so runs stop early and each
    in a different place. Along a few axes, most runs reach the same clusters.
    """
    scores = unit_rows(scores[:, : _axes_for(number)])
    runs = [_k_means(scores, number, random) for _ in range(starts if number > 1 else 1)]
    cosines = max((scores @ run.T for run in runs), key=lambda each: float(each.max(axis=1).sum()))
    used, labels = np.unique(cosines.argmax(axis=1), return_inverse=True)
    return _mean_directions(points, labels, len(used))


def _k_means(points: Array, number: int, random: np.random.Generator) -> Array:
    """The centres at which one run settles."""
    centres, labels = _spread_out(points, number, random), np.zeros(0)
    for _ in range(_STEPS):
        before, labels = labels, np.argmax(points @ centres.T, axis=1)
        if np.array_equal(before, labels):
            break
        centres = _mean_directions(points, labels, len(centres))
    return centres


def _mean_directions(points: Array, labels: Array, number: int) -> Array:
    return unit_rows(np.eye(number, dtype=points.dtype)[labels].T @ points)


def _spread_out(points: Array, number: int, random: np.random.Generator) -> Array:
    """The start of k-means++."""
    chosen = [int(random.integers(len(points)))]
    while len(chosen) < number:
        distances = 1 - (points @ points[chosen].T).max(axis=1).astype(np.float64)
        distances[distances < 1e-5] = 0
        if not distances.any():
            break
        chosen.append(int(random.choice(len(points), p=distances / distances.sum())))
    return np.asarray(points[chosen])
