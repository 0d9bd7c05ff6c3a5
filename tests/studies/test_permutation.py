from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from firth.kernels.permutation import add_uses, permute_groups
from firth.kernels.simd import LANES
from firth.studies.compare.permutation import examine, permutation_p, smallest_p
from firth.studies.corpus.uses import Sample
from firth.studies.significance import q_values

SEED = np.uint64(1)


def centred(size, seed, shift=0.0, shifted=0):
    rows = np.random.default_rng(seed).standard_normal((size, 2 * LANES)) / np.arange(
        1, 2 * LANES + 1
    )
    rows[:shifted, 0] += shift
    return (rows - rows.mean(axis=0)).astype(np.float32)


def spread(*groups):
    return sum(np.square(group.sum(axis=0)).sum() / len(group) for group in groups)


@given(st.lists(st.integers(-1, 5), max_size=40), st.integers(1, 4), st.booleans())
def test_uses_equal_a_plain_loop(tokens, window, limited):
    stream, table = np.array([-1, *tokens, -1], np.int32), centred(5, 0)
    positions = np.flatnonzero(stream == 0).astype(np.uint32)
    sums, tallies = np.zeros((2, table.shape[1]), np.float32), np.zeros(2, np.int64)
    reach = np.random.default_rng(0).integers(window + 1, size=(len(stream) * limited, 2))
    how = window, reach.astype(np.uint8), table
    add_uses(stream, positions, np.arange(len(positions)) % 2, *how, sums, tallies)
    expected, sentence = np.zeros_like(sums), np.cumsum(stream < 0)
    for number, at in enumerate(positions.tolist()):
        (left, right), offsets = reach[at] if limited else [window] * 2, np.arange(len(stream)) - at
        near = (-left <= offsets) & (offsets <= right) & (sentence == sentence[at])
        if len(contexts := stream[near & (stream > 0) & (stream < 5)]):
            use = table[contexts].sum(axis=0)
            expected[number % 2] += use / np.linalg.norm(use)
            tallies[number % 2] -= 1
    assert_allclose(sums, expected, atol=1e-5)
    assert not tallies.any()


def test_every_deal_is_equally_likely():
    rows, drawn = centred(6, 0), np.empty(300_000)
    observed, _, _ = permute_groups(rows, np.array([2, 4]), SEED, 10**6, drawn)
    deals = np.array([spread(rows[[*c]], np.delete(rows, c, 0)) for c in combinations(range(6), 2)])
    nearest = abs(drawn[:, None] - deals).argmin(axis=1)
    assert observed == pytest.approx(deals[0], rel=1e-5)
    assert_allclose(drawn, deals[nearest], rtol=1e-4)
    assert_allclose(np.bincount(nearest), np.full(15, 20_000), rtol=0.03)


@pytest.mark.parametrize("sizes", [[5, 7], [2, 3, 3]])
def test_p_equals_scipys_exact_one(sizes):
    rows = centred(sum(sizes), 1, 1.5, sizes[0])
    numbers = np.split(np.arange(len(rows)), np.cumsum(sizes)[:-1])
    exact = stats.permutation_test(
        numbers,
        lambda *parts: spread(*(rows[p].astype(float) for p in parts)),
        alternative="greater",
    )
    found = [permutation_p(rows, np.array(sizes), 2000, np.uint64(seed)) for seed in range(100)]
    assert np.mean(found) == pytest.approx(exact.pvalue, rel=0.1)


def test_the_fitted_tail_errs_on_the_safe_side_of_two_million_deals():
    rows, sizes = centred(60, 2, 1.5, 30), np.array([30, 30])
    _, deals, reached = permute_groups(rows, sizes, SEED, 10**7, np.empty(2_000_000))
    fitted = np.median([permutation_p(rows, sizes, 2000, np.uint64(seed)) for seed in range(21)])
    assert reached / deals < fitted < 1 / 2001 / 2


def test_p_is_never_under_what_the_units_allow():
    assert [smallest_p(s) for s in ([1, 1], [3, 3], [2, 3], [2, 2, 2])] == pytest.approx(
        [1, 0.1, 0.1, 1 / 15]
    )
    assert permutation_p(centred(16, 0, 100, 8), np.array([8, 8]), 200, SEED) >= 1 / 6436


@given(st.lists(st.floats(1e-9, 1), min_size=1, max_size=30))
def test_q_equals_scipys(p):
    assert_allclose(q_values(np.array(p)), stats.false_discovery_control(p))


@pytest.mark.parametrize("shift", [0, 0.5])
def test_fewer_and_noisier_units_in_one_group_are_no_change(shift):
    random, uses, outcomes = np.random.default_rng(0), np.repeat([2, 16], [15, 45]), []
    for seed in range(400):
        means = 1 + random.standard_normal((60, LANES)) * np.sqrt((0.1 + 1 / uses[:, None]) / LANES)
        means[:15, 0] += shift
        outcomes.append(
            examine(
                Sample(means.astype(np.float32), uses, np.array([15, 45])), 200, np.uint64(seed)
            )
        )
    assert np.mean([each.change for each in outcomes]) == pytest.approx(shift**2, abs=0.01)
    rate = np.mean([each.p < 0.05 for each in outcomes])
    assert rate > 0.95 if shift else 0.02 < rate < 0.08
