"""Spherical k-means, and the number of clusters that the points support."""

import numpy as np

from firth.engines.arrays import Array, unit_rows

# A sense needs this many uses, and this share of them.
FEWEST_USES, _LEAST_SHARE = 10, 0.03
# Two clusters are two senses if their cosine is under the first of these. Most unrelated words'
# uses are, and the halves of most words with one meaning are not. A further sense must stand out
# more, since several clusters give chance more ways to make one.
_SECOND_SENSE, _FURTHER_SENSE = 0.35, 0.15
_MOST_CHOSEN, _MOST_FITTED = 8, 5000
_STARTS, _STEPS = 10, 50


def centres_of(points: Array, number: int | None, seed: int) -> Array:
    """The unit centre of each cluster of these unit rows. None chooses their number."""
    random = np.random.default_rng(seed)
    points = points[random.permutation(len(points))[:_MOST_FITTED]]
    if number is None:
        number = 1
        while number < _MOST_CHOSEN and _supports(points, number + 1, random):
            number += 1
    return _k_means(points, number, random)


def _supports(points: Array, number: int, random: np.random.Generator) -> bool:
    """Clusters are found in each half and judged in the other, so that noise alone makes none."""
    if len(points) < number * FEWEST_USES:
        return False
    halves, closest = (points[::2], points[1::2]), []
    for fitted, judged in (halves, halves[::-1]):
        members = np.eye(number)[np.argmax(judged @ _k_means(fitted, number, random).T, axis=1)]
        sizes, sums = members.sum(axis=0), members.T @ judged
        if sizes.min() < max(FEWEST_USES / 2, _LEAST_SHARE * len(judged)):
            return False
        # A point's product with itself is left out, or else noise would lengthen each mean.
        products = (sums @ sums.T - np.diag(sizes)) / (np.outer(sizes, sizes) - np.diag(sizes))
        if (squares := products.diagonal()).min() <= 0:
            return False
        cosines = products / np.sqrt(np.outer(squares, squares))
        closest.append(cosines[np.triu_indices(number, 1)].max())
    return bool(np.mean(closest) < (_SECOND_SENSE if number == 2 else _FURTHER_SENSE))


def _k_means(points: Array, number: int, random: np.random.Generator) -> Array:
    """The best of several runs. With too few distinct points, there are fewer centres."""
    runs = []
    for _ in range(_STARTS if number > 1 else 1):
        centres, labels = _spread_out(points, number, random), np.zeros(0)
        for _ in range(_STEPS):
            before, labels = labels, np.argmax(points @ centres.T, axis=1)
            if np.array_equal(before, labels):
                break
            centres = unit_rows(np.eye(len(centres), dtype=points.dtype)[labels].T @ points)
        runs.append(centres)
    return max(runs, key=lambda centres: float((points @ centres.T).max(axis=1).sum()))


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
