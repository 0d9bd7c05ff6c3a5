import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import samples
from firth import textbook


def test_the_worked_sentence():
    counts = textbook.cooccurrence(samples.DICKENS.split(), samples.DICKENS_WORDS, 2)
    assert_array_equal(counts, samples.DICKENS_COUNTS)


def test_a_word_near_itself_adds_twice():
    assert_array_equal(textbook.cooccurrence(list("pqp"), ["p", "q"], 2), [[2, 2], [2, 0]])


def test_an_unknown_token_keeps_its_position():
    assert not textbook.cooccurrence(list("aXb"), ["a", "b"], 1).any()
    assert_array_equal(textbook.cooccurrence(list("aXb"), ["a", "b"], 9), [[0, 1], [1, 0]])


def test_no_tokens_give_a_table_of_zeros():
    assert_array_equal(textbook.cooccurrence([], ["a", "b"], 2), np.zeros((2, 2)))


def test_ppmi_of_the_worked_tables():
    assert_allclose(textbook.ppmi([[4, 0], [1, 5]]), [[0.693, 0], [0, 0.511]], atol=5e-4)
    skewed = [[50, 2], [50, 0], [50, 0]]
    assert textbook.ppmi(skewed)[0, 1] == pytest.approx(1.0726, abs=5e-5)
    assert textbook.ppmi(skewed, alpha=0.75)[0, 1] == pytest.approx(0.0185, abs=5e-5)


def test_ppmi_takes_empty_rows_and_columns():
    assert_allclose(
        textbook.ppmi([[0, 0, 0], [0, 1, 0], [0, 0, 1]]), np.log(2) * np.diag([0, 1, 1])
    )
    assert not textbook.ppmi(np.zeros((2, 3))).any()


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_the_power_changes_vectors_and_not_the_reconstruction(power):
    vectors, rank_one = textbook.svd_embeddings([[3, 1], [1, 3]], 1, power)
    assert_allclose(rank_one, [[2, 2], [2, 2]])
    assert np.linalg.norm(vectors) == pytest.approx(4**power)


@pytest.mark.parametrize("solve", [textbook.svd_embeddings, textbook.randomized_svd])
@pytest.mark.parametrize("rank", [0, 3])
def test_the_rank_lies_within_the_shape(solve, rank):
    with pytest.raises(ValueError, match="from 1 to 2"):
        solve(np.ones((2, 5)), rank)


def test_each_noun_is_nearest_to_its_own_kind():
    tokens = " ".join(samples.sentences()).split()
    words, vectors = textbook.ppmi_svd_embeddings(tokens, 2, 8)
    assert words == sorted(set(tokens))
    assert_allclose(np.linalg.norm(vectors, axis=1), 1)
    nouns = list(samples.KIND_OF)
    unit = vectors[[words.index(noun) for noun in nouns]]
    nearest = (unit @ unit.T - 2 * np.eye(len(nouns))).argmax(axis=1)
    assert [samples.KIND_OF[nouns[at]] for at in nearest] == list(samples.KIND_OF.values())


def test_randomized_svd_needs_its_power_iterations():
    exact = np.arange(1, 201) ** -0.5
    matrix = samples.with_spectrum(exact, 300, 200)
    left, values, right = textbook.randomized_svd(matrix, 10)
    assert (left.shape, values.shape, right.shape) == ((300, 10), (10,), (10, 200))
    assert_allclose(values, exact[:10], rtol=0.03)
    assert np.linalg.norm(matrix - left * values @ right) < 1.01 * np.linalg.norm(exact[10:])
    assert textbook.randomized_svd(matrix, 10, n_iter=0)[1][-1] < 0.8 * exact[9]
