import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.data.subwords import ngrams
from firth.engines import spool
from firth.factorize import subwords
from firth.settings import Spelling

TEXT = samples.sentences()


@pytest.fixture(scope="module")
def spelled():
    return firth.train(TEXT, dim=8, subwords=True)


def test_ngrams():
    assert ngrams("aaa", Spelling(min_n=2, max_n=3)) == ["<a", "aa", "a>", "<aa", "aaa", "aa>"]


def test_the_vectors_are_a_ridge_regression(monkeypatch):
    monkeypatch.setattr(subwords, "_STEPS", 60)
    text = samples.zipfian(20_000, 300)
    plain, mixed = (firth.train(text, dim=40, subwords=flag) for flag in (False, True))
    held = [ngrams(word, Spelling()) for word in plain.words]
    G = np.array([[gram in own for own in held] for gram in sorted(set().union(*held))], float).T
    G, unit = G[:, G.sum(axis=0) > 1], plain.space.unit(slice(None))
    parts = np.linalg.solve(G.T @ G + 10 * np.eye(G.shape[1]), G.T @ (unit - unit.mean(axis=0)))
    assert_allclose(mixed.vectors, unit + 3 * G @ parts, atol=1e-4)


def test_an_unseen_word_is_inferred_and_marked(cli, tmp_path):
    text = [*TEXT, *(line.replace("hammer", "hammers") for line in TEXT)]
    (model := firth.train(text, dim=8, subwords=True)).save(tmp_path)
    assert "hammering" not in model
    assert (model.is_inferred("Hammering"), model.is_inferred("hammer")) == (True, False)
    assert_array_equal(firth.load(tmp_path)["hammering"], model["hammering"])
    assert_array_equal(model.truncate(3)["hammering"], model["hammering"][:3])
    first = cli.json("similar", tmp_path, "hammering")[0]
    assert (first["word"][:6], first["inferred"]) == ("hammer", True)
    assert "inferred" in cli.ok("analogy", tmp_path, "cat", "dog", "hammering").stdout
    assert "not in the vocabulary" in cli.error("similar", tmp_path, "qqq")
    assert "reads it as" in cli.error("similar", tmp_path, "hammer hammer")


def test_the_same_bytes_at_any_threads_and_budget(spelled, monkeypatch):
    monkeypatch.setattr(spool, "_SMALL", 1)
    again = firth.train(TEXT, like=spelled, threads=1, memory="300MB")
    assert again.vectors.tobytes() == spelled.vectors.tobytes()


def test_an_update_keeps_them(spelled):
    assert firth.update(spelled, TEXT).is_inferred("driver")


def test_words_that_share_nothing():
    assert not firth.train(["a b c d"] * 5, dim=3, subwords=True).is_inferred("e")
