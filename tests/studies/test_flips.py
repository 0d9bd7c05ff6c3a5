"""The test of a regression's coefficient, against a plain loop and against its level."""

from itertools import product

import numpy as np
import pytest
from scipy.linalg import fractional_matrix_power

from firth.studies.robust_errors import Fit
from firth.studies.sign_flips import flip_p


def p_of_last(design, outcomes, units, weights, flips):
    fit, without = (Fit(each, outcomes, units, weights) for each in (design, design[:, :-1]))
    null = without.null(fit.loadings[:, -1], units, flips.shape[1])
    return flip_p(np.square(fit.coefficients[-1]).sum(), null, flips)


def test_p_equals_a_plain_loop():
    random, units = np.random.default_rng(0), np.arange(40) % 9
    design = np.column_stack([np.ones(40), random.normal(size=(40, 2))])
    outcomes, flips = random.normal(size=(40, 6)), random.random((300, 9)) < 0.5
    beyond = np.eye(40) - design[:, :2] @ np.linalg.pinv(design[:, :2])
    loadings = np.linalg.pinv(design)[-1]
    adjusted = fractional_matrix_power(beyond * (units[:, None] == units), -0.5).real @ loadings

    def lengths(signs):
        rows = (beyond @ (adjusted * np.array(signs)[units]))[:, None] * (beyond @ outcomes)
        parts = np.array([rows[units == unit].sum(axis=0) for unit in range(9)])
        return np.square(parts.sum(axis=0)).sum(), np.square(parts).sum()

    usual = np.mean([lengths(signs)[1] for signs in product((-1, 1), repeat=9)])
    observed = np.square(loadings @ outcomes).sum() - usual
    reached = sum(np.subtract(*lengths(2 * each - 1)) >= observed for each in flips)
    assert p_of_last(design, outcomes, units, None, flips) == pytest.approx((reached + 1) / 301)


@pytest.mark.parametrize("size", [14, 40])
def test_the_level_holds_with_few_unequal_units_in_many_dimensions(size):
    random, found = np.random.default_rng(0), []
    flips = random.random((400, size)) < 0.5
    for _ in range(400):
        design = np.column_stack([np.ones(size), random.permutation(size) % 2])
        outcomes = random.normal(size=(size, 60)) * random.lognormal(0, 0.5, (size, 1))
        weights = random.lognormal(3, 0.7, size)
        found.append(p_of_last(design, outcomes, np.arange(size), weights, flips))
    assert 0.025 < np.mean(np.array(found) < 0.05) < 0.08
