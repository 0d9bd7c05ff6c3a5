"""Folders as each release wrote them. They are never written again: a new format adds its own."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth import textbook

SAVED = Path(__file__).parent.parent / "saved"
PPMI = textbook.ppmi(samples.DICKENS_COUNTS, 0.75)


def of_kind(kind):
    folders = sorted(SAVED.glob(f"*/{kind}"))
    assert folders
    return pytest.mark.parametrize("folder", folders, ids=[f.parent.name for f in folders])


@of_kind("counts")
def test_counts(folder):
    counts = firth.load(folder)
    assert_array_equal(samples.dense(counts, samples.DICKENS_WORDS), samples.DICKENS_COUNTS)
    assert (counts.settings["window"], counts.frequency("Times")) == (2, 2)


@of_kind("table")
def test_table(folder):
    assert_allclose(samples.dense(firth.load(folder), samples.DICKENS_WORDS), PPMI, atol=1e-6)


@of_kind("svd")
def test_svd_model(folder):
    model = firth.load(folder)
    vectors = np.array([model[word] for word in samples.DICKENS_WORDS])
    expected, _ = textbook.svd_embeddings(PPMI, 3, 0.5)
    assert_allclose(vectors @ vectors.T, expected @ expected.T, atol=1e-5)
    assert model.associated("it")[0].count == 2
    again = firth.train([samples.DICKENS], like=model)
    assert_allclose(again.singular_values, model.singular_values, rtol=1e-6)


@of_kind("glove")
def test_glove_model(folder):
    model = firth.load(folder)
    again = firth.train([samples.DICKENS], like=model)
    assert_allclose(model.vectors, again.vectors, atol=1e-4)
    assert_allclose(model.context_biases, again.context_biases, atol=1e-4)
    assert firth.glove(model.counts, resume=model, epochs=4).costs[:3] == model.costs


@of_kind("imported")
def test_imported_vectors(folder):
    model = firth.load(folder)
    assert (model.words, model.vectors.tolist()) == (["Cat", "dog"], [[1, 0.5], [-2, 4]])


@pytest.mark.parametrize("folder", sorted(SAVED.glob("*/index-*")), ids=lambda path: path.name)
def test_index(folder):
    index = firth.load(folder)
    assert index.search("worst")[0][::2] == ("1", "the worst of times")
    assert index.like("0")[0].id == "1"


@of_kind("hybrid")
def test_an_updated_index_with_postings_and_a_column(folder):
    index = firth.load(folder)
    assert (index.ids, index.fields("b"), index.drift > 0) == (["a", "b", "c"], {"year": "2"}, True)
    found = dict(hit[:2] for hit in index.search("times of wisdom", where="year>1"))
    assert found == pytest.approx({"b": 0.2085, "c": 0.2085}, abs=1e-4)
    assert firth.update(index, None, rebuild=True).search("worst")[0].id == "b"


@of_kind("shrunk")
def test_a_shrunk_model(folder):
    assert_allclose(firth.load(folder).vectors, [[1, 0.5], [-2, 4]], atol=0.02)


@of_kind("updated")
def test_an_updated_model_with_its_tokens(folder):
    model = firth.load(folder)
    texts = [samples.DICKENS, "it was the age of wisdom"]
    fresh = firth.train(texts, like=model)
    assert_allclose(model.vectors @ model.vectors.T, fresh.vectors @ fresh.vectors.T, atol=1e-5)
    more = firth.update(model, ["the best age"])
    samples.assert_same_counts(
        more.counts, firth.train([*texts, "the best age"], like=model).counts
    )


@of_kind("subwords")
def test_a_model_with_subwords_phrases_and_adjacent_words(folder):
    model = firth.load(folder)
    again = firth.train([samples.DICKENS], like=model)
    assert [phrase[:2] for phrase in model.phrases()] == [("it was", 2)]
    assert model.is_inferred("bestest")
    assert model.similarity("bestest", "It was") == pytest.approx(
        again.similarity("bestest", "It was"), abs=1e-4
    )
    assert {found.offset for found in model.associated("best")} == {None, -1, 1}


@of_kind("projected")
def test_a_projected_model(folder):
    model = firth.load(folder)
    again = firth.train([samples.DICKENS], like=model)
    assert_allclose(model.vectors, again.vectors, atol=1e-4)
    rest = model.table.matrix.toarray() - model.reconstruct()
    assert model.frobenius_error == pytest.approx(np.linalg.norm(rest), rel=1e-4)
    assert model.spectral_error == pytest.approx(np.linalg.norm(rest, 2), rel=0.03)


@of_kind("rounded")
def test_a_projected_model_whose_basis_is_rounded(folder):
    model = firth.load(folder)
    assert_allclose(model.vectors, firth.train([samples.DICKENS], like=model).vectors, atol=0.02)
    assert abs(firth.trace(model, "best", "worst").remainder) < 1e-5


@of_kind("projected")
@pytest.mark.filterwarnings("ignore:.* had been pruned")
def test_a_basis_of_any_format_is_saved_again_and_serves_an_update(folder, tmp_path):
    (model := firth.load(folder)).save(tmp_path)
    assert_array_equal(firth.load(tmp_path).reconstruct(), model.reconstruct())
    updated = firth.update(model, ["the"])
    assert updated.stored.factors.basis.tokens == model.corpus["tokens"]
    assert_allclose(updated.singular_values, model.singular_values, rtol=0.1)


@of_kind("denoised")
def test_a_denoised_model(folder):
    model = firth.load(folder)
    again, shares = (
        firth.train([samples.DICKENS], like=model),
        np.load(next(folder.rglob("signal*"))),
    )
    assert_allclose(model.vectors, again.truncate(power=0).vectors * shares, atol=1e-4)
    assert model.supported_dim is not None


@of_kind("adapted")
def test_a_model_with_a_prior(folder):
    model = firth.load(folder)
    assert (model.prior["shared"], model.dim) == (len(model), 4)
    assert model.own_share("the") == pytest.approx(1 / (1 + 80 / model.frequency("the")))
    assert_allclose(firth.update(model, ["the"])[model.words], model.vectors, atol=0.05)


@of_kind("stemmed")
def test_a_model_with_stems_and_their_spellings(folder):
    model = firth.load(folder)
    assert ("times" in model.words, model.frequency("timed")) == (True, 4)
    assert "timing" in firth.update(model, ["timing " * 5]).words


@of_kind("origins")
def test_an_index_that_knows_its_documents_files(folder, tmp_path):
    index = firth.load(folder)
    assert index.search("worst")[0].id == "a.csv:2"
    (tmp_path / "a.csv").write_text("text\nthe age of wisdom\n")
    with pytest.raises(firth.InputError, match="replace"):
        firth.update(index, tmp_path)
