import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples


@pytest.fixture(scope="module")
def whole():
    return firth.train(samples.zipfian(60_000, 800), dim=40)


@pytest.mark.parametrize(
    ("dtype", "error"), [("int8", 1 / 250), ("float16", 1e-3), ("float32", 1e-6)]
)
def test_it_answers_as_its_expanded_vectors_do_without_expanding(whole, dtype, error, tmp_path):
    firth.shrink(whole, dtype=dtype, max_words=500).save(tmp_path)
    small = firth.load(tmp_path)
    found = small.similar("W21"), small.analogy("w1", "w2", "w21"), small.similar_many(["w5"])[0]
    assert small["w21"].shape == (40,)
    assert ("vectors" in vars(small.space), small._codes.flags.owndata, small.counts) == (
        False,
        False,
        None,
    )
    plain = firth.Model.from_vectors(small.words, small.vectors)
    expected = plain.similar("w21"), plain.analogy("w1", "w2", "w21"), plain.similar("w5")
    for a, b in zip(found, expected, strict=True):
        assert dict(a) == pytest.approx(dict(b), abs=1e-5)
    largest = np.abs(whole.vectors[:500]).max(axis=1, keepdims=True)
    assert (np.abs(small.vectors - whole.vectors[:500]) <= error * largest).all()
    assert_array_equal(pickle.loads(pickle.dumps(small)).vectors, small.vectors)


def test_fewer_dimensions_and_the_share_of_neighbours_kept(whole):
    small = firth.shrink(whole, dim=10, dtype="float32")
    assert_allclose(small.vectors, whole.truncate(10).vectors, atol=1e-6)
    assert small.neighbours_kept == pytest.approx(samples.overlap(whole, small, 1000), abs=0.002)
    flat = firth.Model.from_vectors(
        small.words, small.vectors @ np.linalg.qr(whole.vectors[:40].T).Q[:10]
    )
    assert firth.shrink(flat, dim=10, dtype="float32").neighbours_kept > 0.999


def test_the_command_reports_and_guards_its_input(cli, whole, tmp_path):
    whole.save(big := tmp_path / "big")
    facts = cli.json("shrink", big, "-o", tmp_path / "small")
    assert facts["bytes"] < 2 * 40 * len(whole)
    assert (facts["dtype"], facts["neighbours_kept"] > 0.95) == ("int8", True)
    assert "--force" in cli.error("shrink", big, "-o", big)
    assert "made by `firth shrink`" in cli.error("associated", tmp_path / "small", "w1")


def test_a_fitted_transformer_holds_its_vectors_once(whole):
    from firth.sklearn import MeanVectorizer

    fitted = MeanVectorizer(whole).fit(["w1"])
    packed = pickle.dumps(fitted)
    assert len(packed) < 1.3 * whole.vectors.nbytes
    assert_array_equal(pickle.loads(packed).fit(["w2"]).transform(["w3"]), fitted.transform(["w3"]))


def test_spacy_finds_a_vector_in_any_case(model, tmp_path):
    import spacy

    model.to_spacy().to_disk(tmp_path)
    tokens = spacy.load(tmp_path)("The Cat xylophone")
    assert [token.has_vector for token in tokens] == [True, True, False]
    assert_array_equal(tokens[1].vector, model["cat"])
