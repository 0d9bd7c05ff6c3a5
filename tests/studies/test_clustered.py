import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from firth.studies.robust_errors import Fit, combined, size_interval


def data(seed, rows=60):
    random = np.random.default_rng(seed)
    units = np.append(np.arange(8), (8 * random.random(rows - 8) ** 2).astype(int))
    design = np.column_stack([np.ones(rows), random.standard_normal((rows, 2))])
    return design, random.standard_normal((rows, 1)) + units[:, None] % 3, units


@given(st.integers(0, 2**32))
def test_errors_equal_statsmodels_and_the_definition_of_cr2(seed):
    design, y, units = data(seed)
    found = Fit(design, y, units).estimate(1)
    peer = sm.OLS(y, design).fit(cov_type="cluster", cov_kwds={"groups": units})
    assert (found.value, found.inference().se) == pytest.approx((peer.params[1], peer.bse[1]))
    loadings, rest = np.linalg.pinv(design)[1], np.eye(len(y)) - design @ np.linalg.pinv(design)
    parts = []
    for own in (units == unit for unit in range(8)):
        values, axes = np.linalg.eigh(rest[np.ix_(own, own)])
        parts.append(rest[:, own] @ axes * values**-0.5 @ axes.T @ loadings[own])
    assert found.variance == pytest.approx(np.square(parts @ y).sum())
    values = np.linalg.eigvalsh(np.array(parts) @ np.transpose(parts))
    assert found.freedom == pytest.approx(values.sum() ** 2 / np.square(values).sum())


def test_a_weighted_row_is_that_many_uses():
    design, y, units = data(0)
    times = 1 + np.arange(len(y)) % 4
    whole = Fit(*(np.repeat(each, times, axis=0) for each in (design, y, units)))
    assert_allclose(
        Fit(design, y, units, times).estimate(2).inference(), whole.estimate(2).inference()
    )


def test_a_unit_in_both_groups_cancels_from_their_difference():
    _, y, units = data(1)
    a, b = (Fit(np.ones((len(y), 1)), y + shift, units).estimate(0) for shift in (0, 1))
    difference = combined([b, a], [1, -1])
    assert (difference.value, difference.variance) == pytest.approx((1, 0))


def test_a_coefficient_that_one_unit_decides_has_no_estimate():
    design, y, units = data(2)
    fit = Fit(np.column_stack([design[:, :2], units == 3]), y, units)
    assert fit.estimate(1)
    assert fit.estimate(2) is None


@pytest.mark.parametrize("size", [0, 5, 60])
def test_the_interval_of_a_squared_length_holds_it(size):
    drawn = np.random.default_rng(0).noncentral_chisquare(30, size + 1e-9, 2000) - 30
    intervals = np.array([size_interval(each, 1, 60, 1e6) for each in drawn])
    assert 0.93 < np.mean((intervals[:, 0] <= size) & (size <= intervals[:, 1])) < 0.98
