"""How much the variance of a study's estimates grows when its units are made larger.

If units are independent, adding some together leaves a cluster-robust variance as it was. If they
hang together, it grows. One word's variance is too noisy to tell which, so the growth is pooled
over many words and dimensions, which also keeps it apart from the words under test.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from firth.engines.arrays import Array
from firth.studies.corpus.designs import Design
from firth.studies.corpus.uses import Uses

_WORDS, _DIMENSIONS = 150, 32
_FEWEST_USES, _MOST_USES = 30, 2000
# So many words take part however rare they are, or a short text would have none.
_FEWEST_WORDS = 30


class Growth(NamedTuple):
    """The variance under larger units as a multiple of that under the smallest, and its error."""

    ratio: float
    error: float


# It takes the unit of each document.
GrowthOf = Callable[[Array], Growth]


class Dependence:
    """`units` has the smallest unit of each document, or -1 for one that is to be left out."""

    def __init__(self, uses: Uses, design: Design, units: Array):
        words, documents, means, counts = _probes(uses, units >= 0)
        starts = np.flatnonzero(np.diff(words, prepend=-1))
        rows = [
            _scores(design.columns[design.kinds[own]], design.tested, turn, *data)
            for turn, (own, *data) in enumerate(
                zip(
                    *(np.split(each, starts[1:]) for each in (documents, means, counts)),
                    strict=True,
                )
            )
        ]
        self._rows = np.concatenate(rows).astype(np.float32)
        self._words, self._documents, self._dim = words, documents, means.shape[1]
        variances, expected = self._variances(units)
        self._usable = (expected > 0.5) & (variances > 1e-9)
        self._smallest = variances[self._usable] / expected[self._usable]

    def growth(self, units: Array) -> Growth:
        variances, expected = (each[self._usable] for each in self._variances(units))
        # A word that one unit holds in each group says nothing of the variance between units.
        if np.count_nonzero(expected > 0.1) < 2:
            return Growth(1.0, np.inf)
        ratio = float((variances / self._smallest).sum() / expected.sum())
        residuals = variances / self._smallest - ratio * expected
        return Growth(ratio, float(np.linalg.norm(residuals) / expected.sum()))

    def _variances(self, units: Array) -> tuple[Array, Array]:
        """Each word's cluster-robust variance, and what independent uses of variance 1 give."""
        size, every = int(units.max()) + 1, np.arange(len(self._words))
        keys, slots = np.unique(self._words * size + units[self._documents], return_inverse=True)
        sums = csr_array((np.ones(len(slots), np.float32), (slots, every))) @ self._rows
        scores, fitted = sums[:, : self._dim], sums[:, self._dim :]
        variances, lost = (
            np.bincount(keys // size, np.einsum("ij,ij->i", each, each))
            for each in (scores, fitted)
        )
        return variances, 1 - lost


def _probes(uses: Uses, wanted: Array) -> tuple[Array, Array, Array, Array]:
    """For words of all frequencies: a word, a document, its mean use there, and how many uses."""
    frequencies = uses.vocabulary.known_frequencies("compare")
    common = max(int(np.count_nonzero(frequencies >= _FEWEST_USES)), _FEWEST_WORDS)
    common = min(common, len(frequencies))
    # A study tests many rare words, but dependence shows first in the few common ones.
    rows = np.unique((np.linspace(0, 1, _WORDS, endpoint=False) ** 2 * common).astype(np.int64))
    parts = []
    for number, row in enumerate(rows.tolist()):
        positions = uses.positions(row)
        positions = np.ascontiguousarray(positions[:: -(-len(positions) // _MOST_USES) or 1])
        owners = uses.documents_of(positions)
        documents, means, counts = uses.means_by(positions[wanted[owners]], owners[wanted[owners]])
        parts.append((np.full(len(counts), number), documents, means[:, :_DIMENSIONS], counts))
    words, documents, means, counts = map(np.concatenate, zip(*parts, strict=True))
    return words, documents, means, counts


def _scores(columns: Array, tested: range, turn: int, means: Array, counts: Array) -> Array:
    """Each row's part in the error of one coefficient, and beside it the part that the fit absorbs.

    The words take the tested coefficients in turn. One that the word's uses cannot tell from the
    others gives zeros.
    """
    root = np.sqrt(counts)[:, None]
    values, axes = np.linalg.eigh((scaled := columns * root).T @ scaled)
    kept = values > 1e-9 * values.max(initial=0)
    inverse = axes * np.where(kept, 1 / np.sqrt(values.clip(1e-30)), 0)
    basis, column = scaled @ inverse, tested[turn % len(tested)]
    loadings = basis @ inverse[column] * (np.square(axes[column, kept]).sum() > 1 - 1e-6)
    loadings /= np.linalg.norm(loadings) or 1
    residuals = means * root - basis @ (basis.T @ (means * root))
    return np.asarray(np.hstack([residuals, basis]) * loadings[:, None])
