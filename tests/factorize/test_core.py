"""Solving on a core of common words, and projecting the rest."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.counting import cooccurrence
from firth.engines.threads import serial_blas
from firth.factorize.core import CoreSolver

TEXT = samples.zipfian(60_000, 1200)
OPTIONS = {"dim": 24, "core": 400, "denoise": 0}


@pytest.fixture(scope="module")
def projected():
    return firth.train(TEXT, **OPTIONS)


def clusters(names, seed=0):
    """For each name, thirty rare words that occur only with each other."""
    random = np.random.default_rng(seed)
    draws = ((name, random.choice(30, 10)) for name in names for _ in range(20))
    return [" ".join(f"{name}{number}" for number in numbers) for name, numbers in draws]


def same_topic(model):
    pairs = [(w, n.word) for w in model.words[600:900] for n in model.similar(w, 3)]
    return np.mean([int(a[1:]) % 20 == int(b[1:]) % 20 for a, b in pairs])


@pytest.mark.parametrize("options", [{}, {"measure": "pmi", "adjacent": False}, {"add_k": 1}])
@pytest.mark.parametrize("rank", [24, 9, 1])
@pytest.mark.filterwarnings("ignore:Contexts outside the core")
def test_what_a_model_reports_is_true_of_its_table(options, rank, tmp_path):
    firth.train(TEXT, **OPTIONS, **options).truncate(rank).save(tmp_path)
    model = firth.load(tmp_path)
    table, made = model.table.matrix.toarray(), model.reconstruct()
    # Threaded LAPACK is many times slower while other tests use the cores.
    with serial_blas:
        left, values, _ = np.linalg.svd(made, full_matrices=False)
        spectral_error = np.linalg.norm(table - made, 2)
    assert_allclose(model.singular_values, values[:rank], rtol=1e-4)
    vectors = left[:, :rank] * values[:rank] ** model.settings["power"]
    assert_allclose(model.vectors @ model.vectors.T, vectors @ vectors.T, atol=0.02)
    assert model.frobenius_error == pytest.approx(np.linalg.norm(table - made), rel=1e-4)
    assert model.spectral_error == pytest.approx(spectral_error, rel=0.03)
    assert model.energy == pytest.approx(np.square(made).sum() / np.square(table).sum(), rel=1e-4)
    assert_allclose(
        model.reconstruct(model.words[-2:], model.words[::500]),
        made[-2:, : len(model) : 500],
        atol=1e-5,
    )


def test_rare_words_are_placed_nearly_as_well_as_by_the_whole_table(projected):
    whole = firth.train(TEXT, **OPTIONS | {"core": 0})
    assert projected.vectors.any(axis=1).all()
    assert same_topic(projected) > same_topic(whole) - 0.05
    assert projected.energy < whole.energy


def test_clusters_of_rare_words_join_the_core():
    model = firth.train(TEXT + clusters("xyz"), **OPTIONS)
    rare = [word for word in model if word[0] != "w"]
    assert min(map(model.words.index, rare)) > OPTIONS["core"]
    assert all(model.similar(word)[0].word[0] == word[0] for word in rare)


def test_a_small_vocabulary_and_the_plain_recipe_are_solved_whole(projected):
    few = {"dim": 24, "max_words": 1000, "solver": "lanczos"}
    assert_array_equal(firth.train(TEXT, **few).vectors, firth.train(TEXT, **few, core=0).vectors)
    assert firth.train(TEXT, dim=4, recipe="plain").settings["core"] == 0
    assert_array_equal(firth.train(TEXT, like=projected).vectors, projected.vectors)
    with pytest.raises(firth.SettingError, match="Raise `core`"):
        firth.train(TEXT, dim=24, core=10)


def test_many_bands_give_the_same_bytes_at_any_threads(monkeypatch):
    options = OPTIONS | {"denoise": 1}
    one = firth.train(TEXT, threads=1, **options)
    monkeypatch.setattr(cooccurrence, "_PAIRS_PER_BLOCK", 20_000)
    monkeypatch.setattr("firth.data.count_bands._CELLS_PER_BAND", 20_000)
    assert firth.train(TEXT, threads=3, **options).vectors.tobytes() == one.vectors.tobytes()


def test_the_spectral_error_waits_until_it_is_asked_for_and_is_then_kept(cli, tmp_path):
    (model := firth.train(TEXT, **OPTIONS)).save(tmp_path / "whole")
    model.save(tmp_path / "bare", counts=False)
    assert cli.json("info", tmp_path / "whole")["spectral_error"] is None
    found = cli.json("info", tmp_path / "whole", "--spectral-error")["spectral_error"]
    assert found == pytest.approx(model.spectral_error)
    with pytest.warns(firth.FirthWarning, match="only an upper bound"):
        assert firth.load(tmp_path / "bare").spectral_error > found
    model.save(tmp_path / "bare", counts=False)
    bare = firth.load(tmp_path / "bare")
    assert (bare.energy, bare.spectral_error) == (model.energy, model.spectral_error)
    with pytest.warns(firth.FirthWarning, match="only an upper bound"):
        assert bare.truncate(5).spectral_error >= model.truncate(5).spectral_error


@pytest.fixture
def rounded(monkeypatch):
    monkeypatch.setattr("firth.factorize.core._MANY_COLUMNS", 0)
    return firth.train(TEXT, **OPTIONS)


def test_a_rounded_basis_gives_the_vectors_that_a_full_one_does(rounded, projected):
    assert rounded.stored.factors.basis.panels().dtype == np.uint16
    assert_allclose(rounded.singular_values, projected.singular_values, rtol=1e-3)
    assert samples.overlap(rounded, projected) > 0.97
    assert abs(firth.trace(rounded, "w30", "w50").remainder) < 1e-5


@pytest.mark.parametrize("rank", [24, 9])
def test_a_vector_is_its_row_of_the_table_times_the_basis(rounded, rank, tmp_path):
    rounded.truncate(rank).save(tmp_path)
    model = firth.load(tmp_path)
    basis, weights = model.stored.factors.basis, np.linspace(-1, 1, rank)
    rows = model.table.matrix[:, basis.columns(len(model))] @ basis.right()
    assert_allclose(rows, model.stored.factors.left() * model.singular_values, atol=1e-3)
    assert_allclose(basis.times(weights), basis.right() @ weights, atol=1e-6)


@pytest.mark.filterwarnings("ignore:.* had been pruned")
@pytest.mark.parametrize(
    ("more", "solves"),
    [(samples.zipfian(3000, 1200, 1), 0), (samples.zipfian(9000, 1200, 1), 1), (clusters("xy"), 1)],
)
def test_an_update_solves_again_only_when_the_text_outgrows_the_basis(
    projected, more, solves, monkeypatch
):
    fresh, calls, solve = firth.train(TEXT + more, **OPTIONS), [], CoreSolver.solve
    monkeypatch.setattr(CoreSolver, "solve", lambda *a, **k: calls.append(a) or solve(*a, **k))
    updated = firth.update(projected, more)
    assert len(calls) == solves
    assert updated.energy == pytest.approx(fresh.energy, rel=0.03)
    table, made = updated.table.matrix.toarray(), updated.reconstruct()
    assert updated.frobenius_error == pytest.approx(np.linalg.norm(table - made), rel=1e-4)
    assert np.median([updated.similarity(w, projected[w]) for w in projected.words[:300]]) > 0.95


@pytest.mark.filterwarnings("ignore:.* had been pruned")
def test_an_update_places_a_cluster_whose_words_were_pruned_before():
    old = firth.train([*TEXT, " ".join(f"x{number}" for number in range(30))], **OPTIONS)
    assert firth.update(old, clusters("x")).similar("x1")[0].word[0] == "x"


def test_a_core_that_grows_much_is_named(cli, tmp_path):
    with pytest.warns(firth.FirthWarning, match="the core grew"):
        firth.train(TEXT, dim=5, core=10).save(tmp_path)
    assert cli.json("info", tmp_path)["core_words"] > 20


def test_a_context_outside_the_core_is_named(projected):
    with pytest.warns(firth.FirthWarning, match=f"as zero: {projected.words[-1]}"):
        assert not projected.reconstruct("w1", projected.words[-1]).any()


def test_a_device_solves_the_core():
    pytest.importorskip("torch")
    found, expected = (
        firth.train(TEXT, device=each, tolerance=1e-4, **OPTIONS) for each in ("cpu", None)
    )
    assert samples.overlap(found, expected) > 0.99
