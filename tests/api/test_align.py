import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import orthogonal_procrustes

import firth
import samples
from firth.models.base import imported


def test_alignment_equals_scipys_and_changes_no_cosine(model, tmp_path):
    other = firth.train(samples.sentences(seed=1), dim=8)
    firth.align(other, model).save(tmp_path / "turned")
    turned = firth.load(tmp_path / "turned")
    rotation, _ = orthogonal_procrustes(
        *([m.space.direction(w) for w in model] for m in (other, model))
    )
    assert_allclose(turned.vectors, other.vectors @ rotation, atol=1e-3)
    assert turned.explain("cat", "dog").cosine == pytest.approx(
        other.similarity("cat", "dog"), abs=1e-5
    )


def test_a_vector_file_is_aligned_and_its_moved_word_listed(cli, model, saved, tmp_path):
    vectors = model.vectors @ np.linalg.qr(np.random.default_rng(0).random((8, 8))).Q
    vectors[model.words.index("cat")] *= -1
    firth.export(imported(model.vocabulary, vectors.astype(np.float32)), tmp_path / "v.txt")
    (tmp_path / "words").write_text("\n".join(word for word in model if word != "cat"))
    flags = "-o", tmp_path / "out", "--words-file", tmp_path / "words", "-n", 2
    rows = cli.json("align", tmp_path / "v.txt", saved, *flags)
    assert (rows[0]["word"], [round(row["cosine"], 3) for row in rows]) == ("cat", [-1, 1])
    assert_allclose(firth.load(tmp_path / "out")["dog"], model["dog"], atol=1e-3)


def test_models_with_no_word_in_common(model):
    with pytest.raises(firth.InputError, match="share no word"):
        firth.align(firth.train(samples.zipfian(2000, 50), dim=8), model)


@pytest.mark.parametrize("reading", [{"phrase_list": ["the furry"]}, {"item_separator": " and "}])
def test_an_aligned_model_reads_documents_as_before(reading, tmp_path):
    text = samples.sentences(300)
    model = firth.train(text, method="glove", dim=16, epochs=2, min_count=1, **reading)
    firth.align(model, model).save(tmp_path)
    found, expected = (firth.embed(each, text).vectors for each in (tmp_path, model))
    assert_allclose(found, expected, atol=1e-5)
