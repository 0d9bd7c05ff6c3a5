"""Solving on a core of common words, and projecting the rest."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.engines.threads import serial_blas
from firth.factorize import bands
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
    assert_array_equal(firth.train(TEXT, dim=24).vectors, firth.train(TEXT, dim=24, core=0).vectors)
    assert firth.train(TEXT, dim=4, recipe="plain").settings["core"] == 0
    assert_array_equal(firth.train(TEXT, like=projected).vectors, projected.vectors)
    with pytest.raises(firth.SettingError, match="Raise `core`"):
        firth.train(TEXT, dim=24, core=10)


def test_many_bands_give_the_same_bytes_at_any_threads(monkeypatch):
    monkeypatch.setattr(bands, "_CELLS_PER_BAND", 20_000)
    one, three = (firth.train(TEXT, threads=threads, **OPTIONS) for threads in (1, 3))
    assert (one.vectors.tobytes(), one.spectral_error) == (
        three.vectors.tobytes(),
        three.spectral_error,
    )


def test_without_counts_the_errors_are_kept_or_bounded(projected, tmp_path):
    projected.save(tmp_path, counts=False)
    bare = firth.load(tmp_path)
    assert (bare.energy, bare.spectral_error) == (projected.energy, projected.spectral_error)
    assert bare.truncate(5).spectral_error >= projected.truncate(5).spectral_error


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
