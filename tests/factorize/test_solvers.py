import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import linalg, sparse
from scipy.sparse.linalg import svds

import firth
import samples
from firth import textbook
from firth.factorize import lanczos

SOLVERS = ["dense", "lanczos", "randomized"]


@pytest.fixture(scope="module")
def table():
    return firth.ppmi(firth.count(samples.zipfian(100_000, 5000), min_count=3), alpha=0.75)


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_worked_matrix(solver):
    assert_allclose(firth.svd([[3, 1], [1, 3]], dim=2, solver=solver).singular_values, [4, 2], 1e-5)
    model = firth.svd([[3, 1], [1, 3]], dim=1, solver=solver)
    assert_allclose(model.reconstruct(), [[2, 2], [2, 2]], 1e-5)
    assert_allclose([model.frobenius_error, model.spectral_error, model.energy], [2, 2, 0.8], 1e-5)


@given(
    rows=st.integers(1, 150),
    columns=st.integers(1, 150),
    rank=st.integers(1, 150),
    dim=st.integers(1, 60),
    power=st.sampled_from([0, 0.5, 1]),
    scale=st.sampled_from([1e-8, 1, 1e8]),
)
def test_solvers_agree_with_the_textbook_and_scipy(rows, columns, rank, dim, power, scale):
    rank = min(rank, rows, columns)
    matrix = samples.with_spectrum(scale * np.linspace(1, 0.1, rank), rows, columns, seed=rank)
    kept = min(dim, rank)
    exact = np.append(linalg.svdvals(matrix), 0)
    vectors, reconstruction = textbook.svd_embeddings(matrix, kept, power)
    for options in (
        {"solver": "dense"},
        {"solver": "lanczos", "tolerance": 1e-6},
        {"solver": "randomized", "oversample": 150},
    ):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            model = firth.svd(matrix, dim=dim, power=power, **options)
        assert [f"has rank {rank}," in str(w.message) for w in caught] == [True] * (dim > rank)
        assert_allclose(model.singular_values, exact[:kept], rtol=1e-4)
        assert_allclose(model.reconstruct(), reconstruction, atol=1e-4 * scale)
        signs = np.sign((model.vectors * vectors).sum(axis=0))
        assert_allclose(model.vectors, vectors * signs, atol=1e-3 * scale**power)
        assert model.spectral_error == pytest.approx(exact[kept], abs=1e-4 * scale)
        error = np.linalg.norm(matrix - reconstruction)
        assert model.frobenius_error == pytest.approx(error, abs=1e-3 * scale)
        assert model.energy == pytest.approx(1 - (error / np.linalg.norm(matrix)) ** 2, abs=1e-5)


def test_solvers_fix_the_same_signs():
    matrix = samples.with_spectrum(0.8 ** np.arange(20), 70, 40)
    dense, *others = (firth.svd(matrix, dim=10, solver=solver).vectors for solver in SOLVERS)
    assert (dense.max(axis=0) >= -dense.min(axis=0)).all()
    for other in others:
        assert_allclose(other, dense, atol=1e-4)


def test_lanczos_equals_arpack_on_a_word_table(table):
    left, values, _ = svds(table.matrix.astype(float), 40, random_state=0)
    model = firth.svd(table, dim=40, power=0)
    assert_allclose(model.singular_values, values[::-1], rtol=1e-5)
    assert_allclose(model.vectors.T @ model.vectors, np.eye(40), atol=1e-5)
    assert linalg.svdvals(left.T @ model.vectors).min() > 0.999


def test_restarting_reaches_the_same_values(table, monkeypatch):
    expected = firth.svd(table, dim=40).singular_values
    monkeypatch.setattr(lanczos, "capacity", lambda length, wanted: 160)
    assert_allclose(firth.svd(table, dim=40).singular_values, expected, rtol=1e-5)
    monkeypatch.setattr(lanczos, "_MOST_RESTARTS", 0)
    with pytest.warns(firth.FirthWarning, match="stopped short"):
        firth.svd(table, dim=40)


@pytest.mark.parametrize(
    "values",
    [np.ones(3000), np.repeat([2.0, 1.0], [100, 2900]), np.r_[[3.0] * 90, np.linspace(2, 0, 2910)]],
    ids=["identity", "two values", "a tie above a slope"],
)
def test_lanczos_finds_every_copy_of_a_repeated_value(values):
    model = firth.svd(sparse.diags_array(values), dim=110)
    assert_allclose(model.singular_values, values[:110], rtol=1e-4)


@pytest.mark.parametrize("solver", ["lanczos", "randomized"])
@pytest.mark.parametrize("shape", [(1500, 900), (900, 1500)])
def test_no_null_directions_in_a_large_table_of_low_rank(solver, shape):
    random = np.random.default_rng(0)
    matrix = random.random((shape[0], 7)) @ random.random((7, shape[1]))
    with pytest.warns(firth.FirthWarning, match="has rank 7,"):
        model = firth.svd(matrix, dim=50, solver=solver)
    assert_allclose(model.singular_values, linalg.svdvals(matrix)[:7], rtol=1e-4)
    assert (model.energy, model.frobenius_error, model.spectral_error) == (1, 0, 0)


def test_randomized_needs_its_power_iterations():
    exact = np.arange(1, 201) ** -0.5
    matrix = samples.with_spectrum(exact, 300, 200)
    model = firth.svd(matrix, dim=10, solver="randomized")
    assert_allclose(model.singular_values, exact[:10], rtol=0.03)
    assert_allclose(model.singular_values, textbook.randomized_svd(matrix, 10)[1], rtol=1e-4)
    error = np.linalg.norm(matrix - model.reconstruct())
    assert error == pytest.approx(model.frobenius_error, rel=1e-4)
    assert error < 1.01 * np.linalg.norm(exact[10:])
    rough = firth.svd(matrix, dim=10, solver="randomized", n_iter=0)
    assert rough.singular_values[-1] < 0.8 * exact[9]


@pytest.mark.parametrize("solver", ["dense", "lanczos"])
def test_a_word_outside_the_kept_dimensions_gets_no_direction(solver):
    main = samples.with_spectrum(np.linspace(10, 5, 50), 200, 200)
    model = firth.svd(linalg.block_diag(main, [[1]], [[0]]), dim=20, solver=solver)
    assert model.vectors[:200].any(axis=1).all()
    assert not model.vectors[200:].any()


def test_the_dense_solver_refuses_a_large_table():
    with pytest.raises(firth.SettingError, match="too large for `solver='dense'`"):
        firth.svd(sparse.eye_array(20_000), solver="dense")


def test_values_beyond_single_precision_are_refused():
    with pytest.raises(firth.InputError, match="Scale it"):
        firth.svd([[1e40, 1]], dim=1)


@pytest.mark.parametrize("solver", ["lanczos", "randomized", "dense"])
def test_words_that_share_no_context_with_the_rest_get_no_vector(solver):
    model = firth.train(
        [*samples.zipfian(20_000, 400), *["zebra quagga"] * 5], dim=5, solver=solver
    )
    assert [word for word in model if not model[word].any()] == ["quagga", "zebra"]
