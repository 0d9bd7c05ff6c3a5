"""Test a vector of coefficients by giving each unit's covariate a random sign.

The statistic is the coefficient's squared length less the squared lengths of the units' own parts
in it. Under new signs the covariate is no longer orthogonal to the others, so it is made so again,
which shortens those parts. On average, CR2's adjustment of the parts has already allowed for that.
Without either step the test is far from its level when units are few and dimensions many.
"""

from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array, spans

_FLIPS_AT_ONCE = 4096


class Null(NamedTuple):
    """A fit that lacks the covariate under test. Each array has an entry for each unit.

    Attributes:
        parts: The residuals, weighted as the coefficient weighs them, with CR2's adjustment.
        overlaps: The products of those weights with each axis of the fit's design.
        moments: The residuals, weighted by each of those axes.
    """

    parts: Array
    overlaps: Array
    moments: Array

    def less(self, other: "Null") -> "Null":
        """That of the difference between two coefficients."""
        return Null(
            self.parts - other.parts,
            np.hstack([self.overlaps, other.overlaps]),
            np.hstack([self.moments, -other.moments]),
        )


def flip_p(observed: float, null: Null, flips: Array) -> float:
    """The p of a coefficient's `observed` squared length. Each row of `flips` gives the signs."""
    filled = null.parts.any(axis=1) | null.overlaps.any(axis=1)
    parts, overlaps, moments = (each[filled] for each in null)
    cross = np.einsum("ukd,ud->uk", moments, parts)
    squares = np.tensordot(moments, moments, ((0, 2), (0, 2)))
    rows, reached = np.hstack([parts, overlaps, cross]).astype(np.float32), 1
    usual = float((overlaps * (2 * cross - overlaps @ squares)).sum())
    for some in spans(len(flips), _FLIPS_AT_ONCE):
        signed = (flips[some, filled] * np.float32(2) - 1) @ rows
        sums, shifts, crossed = np.split(signed, np.cumsum([parts.shape[1], cross.shape[1]]), 1)
        # This is how much shorter the units' own parts are than under the real signs.
        lost = (shifts * (2 * crossed - shifts @ squares)).sum(axis=1)
        lengths = np.einsum("ij,ij->i", sums, sums) + lost - usual
        reached += int(np.count_nonzero(lengths >= observed * (1 - 1e-4) - 1e-12))
    return reached / (len(flips) + 1)
