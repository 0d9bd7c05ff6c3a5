"""The level of every test, and the correction for making many."""

import numpy as np

from firth.engines.arrays import Array

LEVEL = 0.05


def q_values(p: Array) -> Array:
    """By Benjamini and Hochberg (1995)."""
    order, q = np.argsort(p, kind="stable")[::-1], np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return np.maximum(q, p)
