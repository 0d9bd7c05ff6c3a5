import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

import firth
import samples

DOCUMENTS = st.lists(st.lists(st.sampled_from("abcdefg"), max_size=9), min_size=1).filter(any)


def plain(scheme, tf):
    n, df, lengths = tf.shape[1], (tf > 0).sum(axis=1, keepdims=True).clip(1), tf.sum(axis=0)
    p = tf / tf.sum(axis=1, keepdims=True).clip(1)
    entropy = -(p * np.log(np.where(p > 0, p, 1))).sum(axis=1, keepdims=True)
    saturated = tf * 2.2 / (tf + 1.2 * (0.25 + 0.75 * lengths / lengths.mean()))
    return {
        "count": tf,
        "tfidf": tf * np.log(n / df),
        "sublinear": (tf > 0) * (1 + np.log(tf.clip(1))) * np.log(n / df),
        "log-entropy": np.log1p(tf) * (1 - entropy / math.log(max(n, 2))),
        "bm25": saturated * np.log(1 + (n - df + 0.5) / (df + 0.5)),
    }[scheme]


def test_the_worked_values():
    counts = firth.count_documents(["all rare rare", *["all many"] * 11, *["all"] * 4])
    table = firth.tfidf(counts)
    assert table["many", "1"] == pytest.approx(0.3747, abs=1e-4)
    assert table["rare", "0"] == pytest.approx(2 * 2.7726, abs=1e-4)
    assert table["all", "0"] == 0


@given(
    samples.count_tables(), st.sampled_from(["count", "tfidf", "sublinear", "log-entropy", "bm25"])
)
def test_each_scheme_equals_its_formula(counts, scheme):
    assert_allclose(
        firth.tfidf(counts, scheme=scheme).matrix.toarray(), plain(scheme, counts), 1e-5, 1e-9
    )


@given(DOCUMENTS, st.booleans())
def test_counts_and_the_variant_equal_scikit_learns(documents, presence):
    counts = firth.count_documents(documents, presence=presence)
    same = {"analyzer": list, "vocabulary": counts.words, "binary": presence}
    assert_array_equal(
        counts.matrix.T.toarray(), CountVectorizer(**same).transform(documents).toarray()
    )
    theirs = TfidfVectorizer(**same).fit_transform(documents).toarray()
    assert_allclose(firth.tfidf(counts, scheme="sklearn").matrix.T.toarray(), theirs, atol=1e-6)


def test_pruning_by_document_frequency_equals_scikit_learns():
    text = samples.zipfian(2500, 200)
    theirs = CountVectorizer(min_df=3, max_df=0.2).fit(text).get_feature_names_out()
    assert sorted(firth.count_documents(text, min_df=3, max_df=0.2).words) == list(theirs)
    with pytest.raises(firth.InputError, match="Lower `min_df`"):
        firth.count_documents(text, min_df=101)


def test_one_hot_and_bag_of_words():
    counts = firth.count_documents(["a a a b b c"])
    assert counts.one_hot("B").tolist() == [0, 1, 0]
    assert counts.bag_of_words("C, c and a").tolist() == [1, 0, 2]
    assert counts.bag_of_words(["c", "c"], presence=True).tolist() == [0, 0, 1]
