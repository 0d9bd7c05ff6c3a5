"""Weighing dimensions by the share of them that is signal."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.isotonic import IsotonicRegression

import firth
import samples
from firth.data.count_bands import HeldBands
from firth.engines.threads import Workers, serial_blas
from firth.factorize.signal import falling
from firth.settings import Reweighting
from firth.weighting import noise
from firth.weighting.bands import ReweightedBands
from firth.weighting.pmi import Formula

TEXT = samples.zipfian(60_000, 600)


@pytest.fixture(scope="module")
def denoised():
    return firth.train(TEXT, dim=80)


@given(st.lists(st.floats(-1, 1), min_size=2, max_size=30))
def test_smoothing_is_isotonic_regression(values):
    expected = IsotonicRegression(increasing=False).fit_transform(range(len(values)), values)
    assert_allclose(falling(np.array(values)), expected, atol=1e-9)


def table_of(text, words):
    return firth.train(text, dim=2, vocab=words).table


def test_the_noise_is_the_variance_between_samples_of_text():
    words = [f"w{number}" for number in range(200)]
    tables = [table_of(samples.zipfian(30_000, 200, seed=seed), words) for seed in range(12)]
    cells = []
    for table in tables:
        order = np.array([table.words.index(word) for word in words])
        cells.append(table.matrix.toarray()[order][:, np.r_[order, order + 200, order + 400]])
    first = tables[0]
    formula = Formula.of(first.stored.origin, Reweighting.pick(first.settings))
    counts = first.stored.origin.counts
    found = noise.noise_of(counts, ReweightedBands(HeldBands(counts, Workers(1)), formula), 0)
    assert found.rows.sum() == pytest.approx(found.columns.sum())
    assert found.rows.sum() == pytest.approx(np.var(cells, axis=0, ddof=1).sum(), rel=0.3)


def test_the_shares_follow_what_repeats_between_two_halves_of_the_text(denoised):
    """For a half's singular triple (u, s, v), r = ut B v / s, and the whole has 2r / (1 + r)."""
    halves = []
    for part in (TEXT[::2], TEXT[1::2]):
        table = table_of(part, denoised.words)
        order = np.array([table.words.index(word) for word in denoised.words])
        columns = (order + len(order) * np.arange(3)[:, None]).ravel()
        halves.append(table.matrix.toarray()[order][:, columns])
    with serial_blas:
        left, values, right = np.linalg.svd(halves[0], full_matrices=False)
        repeats = falling((np.einsum("ik,ik->k", left, halves[1] @ right.T) / values)[:80])
    expected = 2 * repeats / (1 + repeats)
    shares, repeating = denoised.stored.factors.signal, expected >= 0.5
    assert_array_equal(shares >= 0.5, repeating)
    assert_allclose(shares[repeating], expected[repeating], atol=0.15)


def test_a_sample_of_the_rows_gives_the_shares_that_all_of_them_do(denoised, monkeypatch):
    monkeypatch.setattr(noise, "_COMMON_SAMPLE", 150)
    sampled = firth.train(TEXT, dim=80).stored.factors.signal
    assert 0 < np.abs(sampled - denoised.stored.factors.signal).max() < 0.08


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
