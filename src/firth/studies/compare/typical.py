"""The change that is typical of a word's frequency, and how far each word exceeds it.

When style or subject differs throughout, every word's contexts change. The other words are then the
null hypothesis, as in Efron's empirical null: most of them are taken to have kept their meaning.
"""

import numpy as np
from scipy.special import ndtr

from firth.engines.arrays import Array
from firth.studies.compare.change import CHANGED, NO_EVIDENCE, TYPICAL
from firth.studies.significance import LEVEL

# With fewer words than this, nothing is typical.
FEWEST_WORDS = 100
_KNOTS = 12
# The commonest words all change about alike, so their top quarter would hardly stand out.
_CLEARLY_MORE = 1.1


def verdict(q: float, in_top: bool) -> str:
    return NO_EVIDENCE if q >= LEVEL else CHANGED if in_top else TYPICAL


def in_top_quarter(change: Array, uses: Array) -> Array:
    """Whether each word changed more than three in four of those about as common.

    It must also be clearly above their median. If there are too few words to tell, all pass.
    """
    if len(change) < FEWEST_WORDS:
        return np.ones(len(change), bool)
    quartile = _running(np.log(uses), change, 0.75)
    return np.asarray(change > np.maximum(quartile, _CLEARLY_MORE * typical(change, uses)))


def typical(values: Array, uses: Array) -> Array:
    """For each word, the median among words about as common."""
    return _running(np.log(uses), values, 0.5)


def excess(distance: Array, chance: Array, uses: Array) -> tuple[Array, Array]:
    """How far each distance exceeds the typical one in standard deviations, and its one-sided p.

    `chance` is the noise that was subtracted from each distance. A word is judged by the log of its
    raw distance over the one expected of it, so that a noisy word does not stand out by its noise.
    """
    expected = typical(distance, uses).clip(0) + chance
    ratios = np.log((distance + chance).clip(1e-12) / expected.clip(1e-12))
    middle, upper = (_running(np.log(uses), ratios, share) for share in (0.5, ndtr(1)))
    deviations = (ratios - middle) / (upper - middle).clip(1e-6)
    return deviations, ndtr(-deviations).clip(1e-300)


def _running(sizes: Array, values: Array, share: float) -> Array:
    """A quantile of the values among words of about each size."""
    order = np.argsort(sizes, kind="stable")
    # Common words are few and differ most in size, so their runs are shorter.
    middles = len(order) - np.geomspace(FEWEST_WORDS / 4, len(order) * 0.8, _KNOTS)[::-1]
    reaches = np.maximum((len(order) - middles) / 4, FEWEST_WORDS / 4)
    runs = [
        order[max(int(at - far), 0) : int(at + far)]
        for at, far in zip(middles, reaches, strict=True)
    ]
    knots = [np.median(sizes[run]) for run in runs]
    return np.asarray(np.interp(sizes, knots, [np.quantile(values[run], share) for run in runs]))
