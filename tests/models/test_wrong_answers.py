"""Questions whose plain answer would mislead get a better one, or a refusal that says why."""

import numpy as np
import pytest

import firth

WORDS = [f"w{number}" for number in range(30)]


@pytest.fixture(scope="module")
def lines():
    random = np.random.default_rng(0)
    return [" ".join(random.choice(WORDS, 9)) for _ in range(300)] + ["coffee coffee w1"] * 9


@pytest.mark.parametrize("measure", ["table", "ppmi", "logdice", "log-likelihood", "count"])
def test_a_word_is_not_associated_with_itself(lines, measure):
    found = firth.train(lines, dim=4).associated("coffee", measure=measure)
    assert {each.word for each in found} == {"w1"}


def test_a_pipeline_that_was_trained_on_its_vectors_is_refused(lines):
    pytest.importorskip("spacy")
    model = firth.train(lines, dim=4)
    nlp = model.to_spacy()
    nlp.add_pipe("tok2vec", config={"model": {"pretrained_vectors": True}})
    model.to_spacy(nlp).initialize()
    before = nlp.vocab.vectors
    with pytest.raises(firth.InputError, match="vectors are an input of tok2vec"):
        model.to_spacy(nlp)
    assert nlp.vocab.vectors is before


def test_a_prior_with_other_keys_shows_some(lines, tmp_path):
    prior = firth.Model.from_vectors([f"/c/en/{word}" for word in WORDS], np.eye(30))
    firth.export(prior, tmp_path / "prior.vec")
    for source in (prior, tmp_path / "prior.vec"):
        with pytest.raises(firth.InputError, match="first words are '/c/en/w0', '/c/en/w1'"):
            firth.train(lines, prior=source)


def test_an_array_is_no_model(tmp_path):
    np.save(tmp_path / "vectors.npy", np.eye(3))
    with pytest.raises(firth.InputError, match=r"from_vectors\(words, numpy.load"):
        firth.load(tmp_path / "vectors.npy")
