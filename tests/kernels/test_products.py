import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.engines.budget import Budget
from firth.engines.threads import Workers
from firth.factorize.operator import Operator, transpose
from firth.kernels.products import PANEL, add_combinations, add_inner_products


@given(samples.count_tables(largest=60), st.integers(1, 70), st.integers(1, 3))
def test_sparse_products_equal_scipys(matrix, width, threads):
    table = firth.Table.from_matrix(matrix)
    dense = np.random.default_rng(0).random((matrix.shape[1], width))
    with Workers(threads) as workers:
        operator = Operator.of(table.stored.cells, workers)
        assert_allclose(operator.times(dense), table.matrix @ dense, rtol=1e-5)
        assert_array_equal(transpose(table.stored.cells, workers).to_scipy().toarray(), matrix.T)


@given(count=st.integers(0, 3), start=st.integers(0, 9), fours=st.integers(1, 60))
def test_panel_products_equal_numpys(count, start, fours):
    random = np.random.default_rng(fours)
    panels = random.random((count, start + 4 * fours, PANEL), np.float32)
    tall = panels[:, start:].transpose(1, 0, 2).reshape(4 * fours, count * PANEL)
    other = random.random((4 * fours, PANEL), np.float32)
    weights = np.ones((count * PANEL, PANEL), np.float32)

    add_inner_products(panels, start, other, weights)
    assert_allclose(weights, 1 + tall.T @ other, rtol=1e-5)
    expected = other + tall @ weights
    add_combinations(panels, start, weights, other)
    assert_allclose(other, expected, rtol=1e-5)


@given(samples.count_tables(), st.integers(1, 20), st.integers(1, 3))
def test_transposing_in_bands_changes_nothing(matrix, cells, threads):
    with Workers(threads, budget=Budget("1GB")) as workers:
        workers.budget.size = cells * 128
        turned = transpose(firth.Table.from_matrix(matrix).stored.cells, workers).to_scipy()
    assert turned.has_sorted_indices
    assert_array_equal(turned.toarray(), matrix.T)
