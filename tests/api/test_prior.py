"""Training with a prior."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples

SMALL = samples.zipfian(15_000, 500, seed=1)


def swapped(lines, a, b):
    return [" ".join({a: b, b: a}.get(word, word) for word in line.split()) for line in lines]


def same_topic(model):
    pairs = [(w, n.word) for w in model.words[150:] for n in model.similar(w, 3)]
    return np.mean([int(a[1:]) % 20 == int(b[1:]) % 20 for a, b in pairs])


@pytest.fixture(scope="module")
def prior():
    return firth.train(samples.zipfian(300_000, 500), dim=24)


@pytest.fixture(scope="module")
def adapted(prior):
    return firth.train(SMALL, prior=prior)


def test_rare_words_lean_on_the_prior(adapted):
    assert same_topic(adapted) > same_topic(firth.train(SMALL)) + 0.1
    uses = adapted.frequency("w200")
    assert adapted.own_share("w200") == pytest.approx(uses / (uses + 80))


def test_common_words_follow_the_text_and_are_listed(prior, adapted):
    model = firth.train(swapped(SMALL, "w3", "w4"), prior=prior)
    assert model.similarity("w3", adapted["w4"]) > model.similarity("w3", adapted["w3"])
    assert {each.word for each in model.departures(2)} == {"w3", "w4"}


def test_a_word_that_the_prior_lacks_lies_in_its_space(prior, adapted):
    model = firth.train(swapped(SMALL, "w25", "novel"), prior=prior)
    assert model.own_share("novel") == 1
    assert adapted.similar(model["novel"], 1)[0].word in {f"w{n}" for n in range(5, 500, 20)}
    assert "novel" not in [each.word for each in model.departures(999)]


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin"])
def test_a_vector_file_is_matched_whatever_its_case(prior, adapted, name, tmp_path):
    words = [*(word.upper() for word in prior.words), "w1", "unused"]
    vectors = np.vstack([prior.vectors, np.ones((2, prior.dim))])
    firth.export(firth.Model.from_vectors(words, vectors), tmp_path / name)
    assert_allclose(firth.train(SMALL, prior=tmp_path / name).vectors, adapted.vectors, atol=1e-3)


def test_the_saved_model_stands_alone(prior, adapted, cli, tmp_path):
    (text := tmp_path / "small.txt").write_text("\n".join(SMALL))
    firth.export(prior, file := tmp_path / "prior.bin")
    cli.ok("train", text, "-o", out := tmp_path / "model", "--prior", file)
    file.unlink()
    model = pickle.loads(pickle.dumps(firth.load(out)))
    assert_array_equal(model.vectors, adapted.vectors)
    assert cli.json("info", out)["prior"] == adapted.prior | {"name": str(file)}
    for row in cli.json("similar", out, "w30") + cli.json("departures", out):
        assert row["own"] == pytest.approx(model.own_share(row["word"]))
    assert model.explain("w3", "w23").shared
    assert firth.embed(model, SMALL[:3]).vectors.shape == (3, prior.dim)
    with pytest.warns(firth.FirthWarning, match="pruned"):
        newer = firth.update(model, samples.zipfian(5000, 500, seed=2), prior=prior)
    assert newer.own_share("w30") > model.own_share("w30")
    assert newer.similarity("w30", model["w30"]) > 0.9


def test_what_cannot_work_is_refused(prior, model, adapted, cli, saved):
    with pytest.raises(firth.InputError, match=r"only 0 of the text's \d+ words \(0%\)"):
        firth.train(SMALL, prior=model)
    with pytest.raises(firth.SettingError, match="Give one"):
        firth.train(SMALL, prior=prior, subwords=True)
    with pytest.raises(firth.SettingError, match="prior in memory"):
        firth.train(SMALL, like=adapted)
    assert "without --prior" in cli.error("departures", saved)
