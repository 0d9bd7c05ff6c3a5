"""The orthonormal basis of the iterative solvers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from firth.engines.threads import Workers
from firth.factorize import basis
from firth.kernels.products import PANEL


@pytest.mark.parametrize("seed", range(3))
def test_the_last_panel_is_filled_though_its_vectors_lie_in_too_few_rows(seed, monkeypatch):
    """Rounding never reaches the rows that are padding, so stretching it leads nowhere."""
    monkeypatch.setattr(basis, "_NOISE", 1e-9)
    random, rows = np.random.default_rng(seed), 4 * PANEL - 9
    with Workers(1) as workers:
        held = basis.Basis(rows, 4 * PANEL, random, workers)
        for _ in range(4):
            held.put(random.standard_normal((rows, PANEL), np.float32))
            held.accept(held.project_out())
        vectors = held.combine(np.eye(4 * PANEL))
    assert_allclose(vectors.T @ vectors, np.eye(4 * PANEL), atol=1e-4)
