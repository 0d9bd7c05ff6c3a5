import numpy as np
import pytest
from gensim.models import KeyedVectors
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples


@pytest.fixture(scope="module")
def peer(model):
    vectors = KeyedVectors(model.dim)
    vectors.add_vectors(model.words, model.vectors)
    return vectors


def assert_same_ranking(found, expected):
    assert dict(found) == pytest.approx(dict(expected), rel=1e-4, abs=1e-6)
    assert_allclose([score for _, score in found], [score for _, score in expected], 1e-4, 1e-6)


def test_similar_equals_gensim(model, peer):
    assert_same_ranking(model.similar("cat", n=7), peer.most_similar("cat", topn=7))
    assert model.similarity("cat", "bus") == pytest.approx(peer.similarity("cat", "bus"), abs=1e-6)


def test_analogies_equal_gensim(model, peer):
    question = {"positive": ["furry", "apple"], "negative": ["cat"]}
    added = model.analogy("cat", "furry", "apple")
    assert [found.word for found in added] == [word for word, _ in peer.most_similar(**question)]
    a, b, c = (model.similarity(added[0].word, word) for word in ("cat", "furry", "apple"))
    assert added[0].score == pytest.approx(b - a + c, abs=1e-6)
    multiplied = model.analogy("cat", "furry", "apple", method="mul")
    assert_same_ranking(multiplied, peer.most_similar_cosmul(**question))


def test_nouns_of_a_kind_are_neighbours(model):
    for noun, kind in samples.KIND_OF.items():
        nouns = [found.word for found in model.similar(noun, 50) if found.word in samples.KIND_OF]
        assert [samples.KIND_OF[other] for other in nouns[:3]] == [kind] * 3


def test_associated_gives_the_largest_cells_with_their_raw_counts(corpus):
    model = firth.train(corpus, dim=8, recipe="plain", alpha=0.75, subsample=1e-5)
    table = firth.ppmi(model.counts, alpha=0.75, subsample=1e-5)
    row = table.matrix.toarray()[table.words.index("cat")]
    found = model.associated("cat", n=4)
    assert_allclose([each.score for each in found], np.sort(row)[::-1][:4], rtol=1e-6)
    for word, offset, score, count in found:
        assert (offset, count) == (None, model.counts["cat", word])
        assert score == pytest.approx(table["cat", word])


def test_a_query_is_spelled_as_the_corpus_was(model):
    assert model.similar(" CAT ") == model.similar("cat")
    assert "Cat" in model
    assert "unicorn" not in model
    assert_array_equal(model["Cat"], model.vectors[model.words.index("cat")])
    assert model.vectors.dtype == np.float32


def test_a_word_with_no_contexts_is_nobodys_neighbour(corpus):
    model = firth.train(corpus, dim=8, min_count=1)
    assert not model["zebra"].any()
    assert len(model.similar("cat", n=1000)) == len(model) - 2
    assert "zebra" not in dict(model.analogy("cat", "dog", "bus", n=1000, method="mul"))
    for ask in (model.similar, model.associated):
        with pytest.raises(firth.UnknownWordError, match="no contexts"):
            ask("zebra")


@pytest.mark.parametrize("n", [0, -1, 2.5, True])
def test_n_is_a_positive_whole_number(model, n):
    with pytest.raises(firth.SettingError, match="`n` must be"):
        model.similar("cat", n=n)


def test_truncating_equals_training_with_fewer_dimensions(model, corpus):
    fewer, trained = model.truncate(3, power=1), firth.train(corpus, dim=3, power=1)
    assert_array_equal(fewer.vectors, trained.vectors)
    assert fewer.settings == trained.settings
    for name in ("energy", "frobenius_error", "spectral_error"):
        assert getattr(fewer, name) == pytest.approx(getattr(trained, name))
    with pytest.raises(firth.SettingError, match="at most 8"):
        model.truncate(9)


def test_reconstruction_of_chosen_cells(model):
    whole = model.reconstruct()
    error = np.linalg.norm(model.table.matrix.toarray() - whole)
    assert error == pytest.approx(model.frobenius_error, rel=1e-5)
    cat, bus, the = (model.words.index(word) for word in ("cat", "bus", "the"))
    chosen = model.reconstruct(["cat", "bus"], ["the"])
    assert_allclose(chosen, [[whole[cat, the]], [whole[bus, the]]])


def test_several_vectors_are_one_query_unless_they_are_a_batch(model):
    words = model.words[:3]
    assert len(model.similar(model.vectors[:3], 4)) == 4
    for queries in (words, model.vectors[:3]):
        for found, query in zip(model.similar_many(queries, 4, max_words=20), queries, strict=True):
            expected = model.similar(query, 4, max_words=20)
            assert dict(found) == pytest.approx(dict(expected), abs=1e-6)


def test_logdice_is_on_its_published_scale_for_whole_counts():
    text = ["hong kong", "a b c"] * 5
    (best,) = firth.train(text, dim=2, weighting="uniform").associated("hong", measure="logdice")
    assert best.score == pytest.approx(14)
