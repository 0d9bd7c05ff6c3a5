"""Weighing dimensions by the share of them that is signal."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.isotonic import IsotonicRegression

import firth
import samples
from firth.counting.halving import halves
from firth.engines.threads import Workers
from firth.factorize.signal import falling
from firth.settings import Running

TEXT = samples.zipfian(60_000, 600)


@pytest.fixture(scope="module")
def denoised():
    return firth.train(TEXT, dim=80)


@given(st.lists(st.floats(-1, 1), min_size=2, max_size=30))
def test_smoothing_is_isotonic_regression(values):
    expected = IsotonicRegression(increasing=False).fit_transform(range(len(values)), values)
    assert_allclose(falling(np.array(values)), expected, atol=1e-9)


def test_the_halves_add_up_to_the_counts(denoised):
    with Workers.of(Running()) as workers:
        a, b = (half.matrix.toarray() for half in halves(denoised.counts, 0, workers))
    assert_allclose(a + b, denoised.counts.matrix.toarray(), rtol=1e-12)
    assert a.sum() == pytest.approx(b.sum(), rel=0.02)


def test_the_dimensions_that_are_supported_are_the_topics(denoised, cli, tmp_path):
    assert 15 <= denoised.supported_dim <= 30
    assert firth.train(samples.zipfian(60_000, 600, topics=5), dim=80).supported_dim <= 10
    denoised.save(tmp_path)
    assert cli.json("info", tmp_path)["supported_dim"] == denoised.supported_dim
    assert_array_equal(firth.load(tmp_path).vectors, denoised.vectors)


def test_neighbours_repeat_more_than_with_a_power(denoised):
    other = samples.zipfian(60_000, 600, seed=1)
    plain = [firth.train(text, dim=80, power=0) for text in (TEXT, other)]
    assert samples.overlap(denoised, firth.train(other, dim=80)) > samples.overlap(*plain)


def test_a_power_keeps_its_meaning(denoised):
    powered = firth.train(TEXT, dim=80, power=0.5)
    assert powered.supported_dim is None
    assert_allclose(np.linalg.norm(powered.vectors, axis=0) ** 2, powered.singular_values, 1e-4)
    assert_array_equal(denoised.truncate(power=0.5).vectors, powered.vectors)
    assert_array_equal(firth.train(TEXT, like=denoised, power=0.5).vectors, powered.vectors)
    assert_array_equal(denoised.truncate(10).vectors, denoised.vectors[:, :10])
