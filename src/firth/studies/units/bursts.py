"""How much the variance of words' rates grows when units are made larger.

Words come in bursts, so their frequencies hang together over far more text than their uses do.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from firth.engines.arrays import Array
from firth.studies.corpus.occurrences import Occurrences
from firth.studies.units.dependence import Growth

_COMMONEST, _FEWEST_USES, _FEWEST_WORDS = 1000, 30, 30


class Bursts:
    """For each document, `members` has its group, `sizes` its tokens and `units` its smallest unit.

    A unit of -1 leaves it out.
    """

    def __init__(self, text: Occurrences, members: Array, sizes: Array, units: Array):
        words = max(int(np.count_nonzero(text.totals[:_COMMONEST] >= _FEWEST_USES)), _FEWEST_WORDS)
        self._inside = np.flatnonzero(units >= 0)
        self._counts = text.by_document(words)[self._inside]
        self._groups, self._sizes = members[self._inside], sizes[self._inside].astype(np.float64)
        self._tokens = np.bincount(self._groups, self._sizes).clip(1)
        self._rates = (_summing(self._groups) @ self._counts).toarray() / self._tokens[:, None]
        self._smallest = self._variances(units)

    def growth(self, units: Array) -> Growth:
        """The mean is geometric, because a few names grow far more than all other words."""
        variances = self._variances(units)
        usable = (variances > 1e-18) & (self._smallest > 1e-18)
        if np.count_nonzero(usable) < 2:
            return Growth(1.0, np.inf)
        logs = np.log(variances[usable] / self._smallest[usable])
        ratio = float(np.exp(logs.mean()))
        return Growth(ratio, ratio * float(logs.std()) / len(logs) ** 0.5)

    def _variances(self, units: Array) -> Array:
        """For each word, the sum over the groups of its rate's cluster-robust variance."""
        keys = units[self._inside] * len(self._tokens) + self._groups
        keys, cells = np.unique(keys, return_inverse=True)
        groups, sizes = keys % len(self._tokens), np.bincount(cells, self._sizes)
        counts, size = _summing(cells) @ self._counts, len(self._tokens)
        squares = (_summing(groups, size) @ counts.power(2)).toarray()
        products = (_summing(groups, size, sizes) @ counts).toarray()
        of_sizes = np.bincount(groups, np.square(sizes), size)
        residuals = squares - 2 * self._rates * products + self._rates**2 * of_sizes[:, None]
        # Independent units would leave this share of the variance after their mean is taken.
        left = ((1 - of_sizes / self._tokens**2) / self._tokens).sum()
        return np.asarray(self._tokens**-2.0 @ residuals / max(left, 1e-30))


def _summing(
    slots: Array, size: int | None = None, weights: Array | None = None
) -> "csr_array[Any]":
    """The matrix that adds rows up by slot."""
    cells = np.ones(len(slots)) if weights is None else weights, (slots, np.arange(len(slots)))
    return csr_array(cells, (size or int(slots.max()) + 1, len(slots)))
