from collections import Counter
from math import exp

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

import firth
import samples
from firth import textbook

WEIGHTS = {
    "uniform": lambda distance, window: 1,
    "harmonic": lambda distance, window: 1 / distance,
    "linear": lambda distance, window: (window + 1 - distance) / window,
    "exponential": lambda distance, window: exp(-0.5 * distance),
}


def slow_count(documents, words, window, weighting, sides, oov):
    pairs = Counter()
    for document in documents:
        tokens = [token for token in document if oov == "keep" or token in words]
        for i, word in enumerate(tokens):
            for j in range(max(0, i - window), min(len(tokens), i + window + 1)):
                side = "left" if j < i else "right"
                if i != j and sides in ("both", side) and word in words and tokens[j] in words:
                    pairs[word, tokens[j]] += WEIGHTS[weighting](abs(i - j), window)
    return pairs


def cells(counts):
    found = counts.matrix.tocoo()
    names = np.array(counts.words)
    return dict(zip(zip(names[found.row], names[found.col], strict=True), found.data, strict=True))


def test_the_worked_sentence():
    counts = firth.count([samples.DICKENS], window=2, min_count=1)
    assert isinstance(counts.matrix, csr_array)
    assert_array_equal(samples.dense(counts, samples.DICKENS_WORDS), samples.DICKENS_COUNTS)
    assert counts.words == ["it", "of", "the", "times", "was", "best", "worst"]


@pytest.mark.parametrize(
    ("weighting", "weights"),
    [
        ("uniform", [1, 1, 1, 1, 1]),
        ("harmonic", [1, 0.5, 0.333, 0.25, 0.2]),
        ("linear", [1, 0.8, 0.6, 0.4, 0.2]),
        ("exponential", [0.607, 0.368, 0.223, 0.135, 0.082]),
    ],
)
def test_the_worked_weights(weighting, weights):
    counts = firth.count(["a b c d e f g"], weighting=weighting, min_count=1)
    assert_allclose([counts["a", other] for other in "bcdefg"], [*weights, 0], atol=5e-4)


def test_a_word_near_itself_adds_twice():
    counts = firth.count(["p q p"], window=2, min_count=1)
    assert (counts["p", "q"], counts["q", "p"], counts["p", "p"]) == (2, 2, 2)


@pytest.mark.parametrize(("oov", "pairs"), [("keep", 0), ("drop", 1)])
def test_an_unknown_token_keeps_its_place_or_is_dropped(oov, pairs):
    assert firth.count(["a x b", "a a"], window=1, vocab=["a", "b"], oov=oov)["a", "b"] == pairs


def test_right_holds_what_follows_and_left_is_its_transpose():
    right, left = (firth.count(["a b c a"], min_count=1, sides=side) for side in ("right", "left"))
    assert (right["b", "c"], right["c", "b"]) == (1, 0)
    assert_array_equal(left.matrix.toarray(), right.matrix.toarray().T)


@given(
    documents=st.lists(st.lists(st.sampled_from("aaabbcdefgh"), max_size=30), min_size=1),
    window=st.integers(1, 35),
    weighting=st.sampled_from(list(WEIGHTS)),
    sides=st.sampled_from(["both", "left", "right"]),
    oov=st.sampled_from(["keep", "drop"]),
    min_count=st.integers(1, 4),
)
def test_counts_equal_a_plain_loop(documents, min_count, **options):
    seen = Counter(token for document in documents for token in document)
    words = sorted((w for w in seen if seen[w] >= min_count), key=lambda w: (-seen[w], w))
    expected = slow_count(documents, words, **options)
    assume(expected)
    counts = firth.count(documents, min_count=min_count, **options)
    assert counts.words == words
    assert cells(counts) == pytest.approx(expected, rel=1e-12)


@given(st.lists(st.sampled_from("abcdefg"), min_size=2, max_size=80), st.integers(1, 9))
def test_counts_equal_the_textbook(tokens, window):
    counts = firth.count([[*tokens, "a", "a"]], window=window, min_count=2)
    expected = textbook.cooccurrence([*tokens, "a", "a"], counts.words, window)
    assert_array_equal(counts.matrix.toarray(), expected)


def test_a_vocabulary_that_needs_the_second_level_of_the_bitmap():
    documents = [line.split() for line in samples.zipfian(60_000, 50_000)]
    counts = firth.count(documents, window=3, weighting="harmonic", min_count=1)
    assert len(counts) > 2 * 4096
    assert counts.matrix.has_canonical_format
    expected = slow_count(documents, set(counts.words), 3, "harmonic", "both", "keep")
    assert cells(counts) == pytest.approx(expected, rel=1e-12)


def test_adjacent_pairs_equal_scikit_learns_bigrams():
    lines = samples.zipfian(5000, 200)
    peer = CountVectorizer(ngram_range=(2, 2))
    totals = np.asarray(peer.fit_transform(lines).sum(axis=0)).ravel()
    expected = {tuple(pair.split()): totals[at] for pair, at in peer.vocabulary_.items()}
    assert cells(firth.count(lines, window=1, sides="right", min_count=1)) == expected


def test_a_cell_counts_past_single_precision():
    counts = firth.count(["a " * (2**24 + 11)], window=1, sides="right")
    assert counts["a", "a"] == 16_777_226


def test_changing_the_matrix_leaves_the_counts_alone():
    counts = firth.count(["a b"], min_count=1)
    counts.matrix.data[:] = 9
    assert counts["a", "b"] == 1
