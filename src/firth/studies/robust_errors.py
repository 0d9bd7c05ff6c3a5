"""Least squares over a word's uses, with errors that allow for the units that they come in.

The standard error is the usual cluster-robust one, CR1. That is too small when units are few or
unequal, so intervals and tests use CR2 and the degrees of freedom of Bell and McCaffrey (2002).
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import stdtr, stdtrit

from firth.engines.arrays import Array
from firth.studies.sign_flips import Null

_TINY = 1e-9


class Inference(NamedTuple):
    estimate: float
    low: float
    high: float
    se: float
    p: float


class Estimate(NamedTuple):
    """A number that is linear in the uses, with each unit's part in its error.

    Attributes:
        parts: A row for each of `units`: its part, the same as CR2 adjusts it, and the variance
            that it would have if all uses were independent.
        overlap: The sum of the squared covariances between those parts.
    """

    value: float
    units: Array
    parts: Array
    overlap: float
    uses: int
    parameters: int

    @property
    def variance(self) -> float:
        return float(np.square(self.parts[:, 1]).sum())

    @property
    def freedom(self) -> float:
        return _freedom(self.parts[:, 2], self.overlap)

    def inference(self) -> Inference:
        units, spare = len(self.units), max(self.uses - self.parameters, 1)
        usual = np.square(self.parts[:, 0]).sum() * units / (units - 1) * (self.uses - 1) / spare
        error = max(math.sqrt(self.variance), _TINY)
        half = float(stdtrit(self.freedom, 0.975)) * error
        p = 2 * float(stdtr(self.freedom, -abs(self.value) / error))
        return Inference(self.value, self.value - half, self.value + half, math.sqrt(usual), p)


def combined(estimates: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """A weighted sum. The parts of a unit that several share add up, which is their covariance."""
    pairs = list(zip(estimates, weights, strict=True))
    units, slots = np.unique(np.concatenate([e.units for e in estimates]), return_inverse=True)
    parts = np.zeros((len(units), 3))
    np.add.at(parts, slots, np.concatenate([e.parts * [w, w, w * w] for e, w in pairs]))
    return Estimate(
        sum(e.value * w for e, w in pairs),
        units,
        parts,
        sum(e.overlap * w**4 for e, w in pairs),
        sum(e.uses for e in estimates),
        sum(e.parameters for e in estimates),
    )


class Fit:
    """A regression of each column of `outcomes` on `design`, whose columns are independent.

    A row stands for as many uses as `weights` says, and its outcomes are their mean. With
    `importance`, each of those uses has that sampling weight.
    """

    def __init__(
        self,
        design: Array,
        outcomes: Array,
        units: Array,
        weights: Array | None = None,
        importance: Array | None = None,
    ):
        counts = np.ones(len(units)) if weights is None else weights
        self.uses, self._importance = int(counts.sum()), importance
        self.root = np.sqrt(counts * (1 if importance is None else importance))[:, None]
        self.units, self._slots = np.unique(units, return_inverse=True)
        self._order = np.argsort(self._slots, kind="stable")
        self._starts = np.searchsorted(self._slots[self._order], np.arange(len(self.units)))
        self._basis, triangle = np.linalg.qr(design * self.root)
        # A coefficient is the sum of the scaled rows, weighted by its column of these.
        self.loadings = self._basis @ np.linalg.inv(triangle).T
        scaled = outcomes * self.root
        self.coefficients = self.loadings.T @ scaled
        self._residuals = scaled - self._basis @ (self._basis.T @ scaled)
        grams = [self._by_unit(self._basis * column[:, None]) for column in self._basis.T]
        leverages, self._axes = np.linalg.eigh(np.stack(grams, axis=1))
        stretch = np.where(leverages < 1 - _TINY, (1 - leverages).clip(_TINY) ** -0.5, 0)
        self._gains = (stretch - 1) / leverages.clip(_TINY)

    def estimate(self, column: int) -> Estimate | None:
        """A coefficient of the first outcome, or None if a single unit decides it."""
        return self.contrast(np.eye(len(self.coefficients))[column])

    def contrast(self, weights: Array) -> Estimate | None:
        """A weighted sum of the first outcome's coefficients, as `estimate` gives one."""
        loadings = self.loadings @ weights
        shares, adjusted = self._by_unit(np.square(loadings)), self._adjusted(loadings)
        fitted = self._by_unit(self._basis * adjusted[:, None])
        lengths = np.square(fitted).sum(axis=1)
        if np.square(adjusted).sum() - lengths.sum() < (1 - 1e-4) * shares.sum():
            return None
        parts = [self._by_unit(self._residuals[:, 0] * each) for each in (loadings, adjusted)]
        if self._importance is not None:
            # A use that weighs more is no more precise, so its unit has a larger part in the error.
            true = self._by_unit(np.square(loadings) * self._importance)
            fitted *= (true / shares.clip(1e-300) * np.sqrt(shares.sum() / true.sum()))[:, None]
            shares, lengths = true, np.square(fitted).sum(axis=1)
        overlap = float(np.square(fitted.T @ fitted).sum() - np.square(lengths).sum())
        value, sizes = float(weights @ self.coefficients[:, 0]), (self.uses, len(weights))
        return Estimate(value, self.units, np.column_stack([*parts, shares]), overlap, *sizes)

    def parts(self, loadings: Array) -> Array:
        """Each unit's part, as CR2 adjusts it, in the error of this weighted sum of the rows."""
        return self._by_unit(self._residuals * self._adjusted(loadings)[:, None])

    def null(self, loadings: Array, bundles: Array, size: int) -> Null:
        """What tests a further covariate, which has these loadings. `bundles` has each row's."""

        def summed(weights: Array, rows: Array) -> Array:
            cells = weights, (bundles, np.arange(len(bundles)))
            return np.asarray(csr_array(cells, shape=(size, len(bundles))) @ rows)

        moments = np.stack([summed(axis, self._residuals) for axis in self._basis.T], axis=1)
        adjusted = self._adjusted(loadings)
        return Null(summed(adjusted, self._residuals), summed(adjusted, self._basis), moments)

    def _adjusted(self, loadings: Array) -> Array:
        """(I - H) to the power -1/2 within each unit, times the loadings. H is the hat matrix."""
        sums = self._by_unit(self._basis * loadings[:, None])
        gained = np.einsum("gij,gi->gj", self._axes, sums) * self._gains
        more = np.einsum("gij,gj->gi", self._axes, gained)[self._slots]
        return np.asarray(loadings + np.einsum("ij,ij->i", self._basis, more))

    def _by_unit(self, rows: Array) -> Array:
        return np.add.reduceat(rows[self._order], self._starts)


def _freedom(shares: Array, overlap: float) -> float:
    return max(float(shares.sum() ** 2 / (np.square(shares).sum() + overlap)), 1.0)


def size_interval(size: float, along: float, floor: float, freedom: float) -> tuple[float, float]:
    """The 95% interval of a squared length from which its noise was subtracted.

    For a true size s, the estimate has the variance 4 s `along` + `floor`. The interval holds each
    s from which the estimate is less than t standard deviations away, as Wilson's does for a share.
    """
    t = float(stdtrit(freedom, 0.975))
    drift, least = 2 * t * t * along, t * math.sqrt(floor)
    reach = math.sqrt(drift * drift + 2 * drift * max(size, 0) + least * least)
    return size - least if size < least else size + drift - reach, size + drift + reach


def squared_covariance(rows: Array) -> float:
    """The sum of the squared dot products of different rows."""
    lengths = np.square(rows).sum(axis=1, dtype=np.float64)
    gram = rows @ rows.T if len(rows) < rows.shape[1] else rows.T @ rows
    return max(float(np.square(gram, dtype=np.float64).sum() - np.square(lengths).sum()), 0.0)
