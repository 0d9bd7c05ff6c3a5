"""How much of each dimension of a table is signal: what another sample of text would show too."""

from dataclasses import replace

import numpy as np

from firth.engines.arrays import Array, spans
from firth.factorize.operator import LinearMap
from firth.factorize.svd import decompose
from firth.settings import Truncation

# The shares are smoothed, so a rough solve is enough.
_TOLERANCE = 0.2
_LEAST = 0.02


def signal_shares(a: LinearMap, b: LinearMap, settings: Truncation) -> Array:
    """A share for each of `settings.dim` dimensions, from the tables of two halves of a text.

    For A's singular triple (u, s, v), the share that repeats is r = ut B v / s. The whole text has
    twice the evidence, and its share is 2r / (1 + r), by the Spearman-Brown formula.
    """
    half = decompose(a, replace(settings, solver="auto", tolerance=_TOLERANCE), at_most=True)
    left, values = half.left(), half.spectrum[:-1]
    in_a, in_b = a.T.times(left), b.T.times(left)
    dots = (np.einsum("ij,ij->j", in_a[at], in_b[at]) for at in spans(len(in_a), 4096))
    repeats = falling(sum(dots, np.zeros(len(values))) / np.square(values)).clip(_LEAST, 1)
    return np.pad(2 * repeats / (1 + repeats), (0, settings.dim - len(values)), mode="edge")


def falling(values: Array) -> Array:
    """The nearest sequence that never rises, by pooling adjacent violators."""
    runs: list[tuple[float, int]] = []
    for value in values.tolist():
        total, length = value, 1
        while runs and runs[-1][0] / runs[-1][1] < total / length:
            earlier, more = runs.pop()
            total, length = total + earlier, length + more
        runs.append((total, length))
    return np.repeat([total / length for total, length in runs], [length for _, length in runs])
