"""The change that is typical of a word's frequency, and how far each word exceeds it.

When style or subject differs throughout, every word's contexts change. The other words are then the
null hypothesis, as in Efron's empirical null: most of them are taken to have kept their meaning.
"""

import numpy as np
from scipy.special import ndtr

from firth.engines.arrays import Array

# With fewer words than this, nothing is typical.
FEWEST_WORDS = 100
_KNOTS = 12


def against_typical(change: Array, chance: Array, uses: Array) -> tuple[Array, Array, Array]:
    """Each word's typical change, its excess in standard deviations, and the one-sided p of that.

    `chance` is the noise that was subtracted from each change. A word is judged by the log of its
    raw distance over the one expected of it, so that a noisy word does not stand out by its noise.
    """
    sizes = np.log(uses)
    typical = _running(sizes, change, 0.5)
    ratios = np.log((change + chance).clip(1e-12) / (typical.clip(0) + chance).clip(1e-12))
    middle, upper = (_running(sizes, ratios, share) for share in (0.5, ndtr(1)))
    excess = (ratios - middle) / (upper - middle).clip(1e-6)
    return typical, excess, ndtr(-excess).clip(1e-300)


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
