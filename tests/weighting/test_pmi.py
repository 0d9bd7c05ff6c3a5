import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn.metrics import mutual_info_score
from sklearn.metrics.pairwise import cosine_similarity

import firth
import samples
from firth import textbook

WORKED = [[4, 0], [1, 5]]


def test_pmi_of_the_worked_table():
    table = firth.pmi(WORKED)
    cells = [[table[row, column] for column in "01"] for row in "01"]
    assert_allclose(cells, [[0.693, -np.inf], [-1.099, 0.511]], atol=5e-4)


def test_ppmi_of_the_worked_table_stores_only_positive_cells():
    matrix = firth.ppmi(WORKED).matrix
    assert_allclose(matrix.toarray(), [[0.693, 0], [0, 0.511]], atol=5e-4)
    assert matrix.nnz == 2


@pytest.mark.parametrize(("alpha", "p", "pmi"), [(1, 0.01316, 1.0726), (0.75, 0.03776, 0.0185)])
def test_context_smoothing_of_the_worked_table(alpha, p, pmi):
    found = firth.pmi([[50, 2], [50, 0], [50, 0]], alpha=alpha)["0", "1"]
    assert found == pytest.approx(pmi, abs=5e-5)
    assert 2 / 52 / np.exp(found) == pytest.approx(p, abs=5e-6)


def test_mutual_information_of_the_worked_table():
    assert firth.mutual_information(WORKED) == pytest.approx(0.4228, abs=5e-5)


@given(samples.count_tables())
def test_mutual_information_equals_scikit_learns(counts):
    expected = mutual_info_score(None, None, contingency=counts.astype(int))
    assert firth.mutual_information(counts) == pytest.approx(expected, abs=1e-12)


@given(samples.count_tables(), st.floats(0, 1), st.floats(1, 5))
def test_ppmi_equals_the_textbook(counts, alpha, shift):
    expected = np.maximum(textbook.ppmi(counts, alpha) - np.log(shift), 0)
    found = firth.ppmi(counts, alpha=alpha, shift=shift).matrix.toarray()
    assert_allclose(found, expected, atol=1e-6)


@given(samples.count_tables(), st.floats(0, 1), st.floats(0.01, 9))
def test_add_k_smooths_every_cell_and_stores_only_those_seen(counts, alpha, k):
    expected = textbook.ppmi(counts + k, alpha) * (counts > 0)
    assert_allclose(firth.ppmi(counts, alpha=alpha, add_k=k).matrix.toarray(), expected, atol=1e-6)


@given(samples.count_tables())
def test_pmi_never_exceeds_either_surprisal(counts):
    pmi = firth.pmi(counts).matrix.tocoo()
    assert pmi.nnz == np.count_nonzero(counts)
    likelier = np.maximum(counts.sum(axis=1)[pmi.row], counts.sum(axis=0)[pmi.col]) / counts.sum()
    assert (pmi.data <= -np.log(likelier) + 1e-6).all()


@pytest.mark.parametrize("k", [0, 0.5])
def test_subsampling_weighs_counts_before_the_marginals(k):
    counts = firth.count(samples.zipfian(5000, 400))
    raw = counts.matrix.toarray()
    keep = np.minimum(1, np.sqrt(0.002 * 5000 / np.array(list(map(counts.frequency, counts)))))
    assert keep.min() < keep.max() == 1
    expected = textbook.ppmi(raw * np.outer(keep, keep) + k, 0.75) * (raw > 0)
    table = firth.ppmi(counts, alpha=0.75, subsample=0.002, add_k=k)
    assert_allclose(table.matrix.toarray(), expected, atol=1e-6)
    assert counts["w1", "w2"] == raw[counts.words.index("w1"), counts.words.index("w2")]


def test_subsampling_needs_frequencies():
    with pytest.raises(firth.SettingError, match="came without a corpus"):
        firth.ppmi(WORKED, subsample=1e-3)


def test_independent_counts_leave_nothing_to_compress():
    table = firth.ppmi(np.outer([1, 3, 7], [3, 11, 13]))
    assert table.matrix.nnz == 0
    with pytest.raises(firth.InputError, match="more often than chance"):
        firth.svd(table)


def test_a_stored_zero_is_dropped_and_the_callers_matrix_is_not_changed():
    matrix = csr_array(([4.0, 0.0, 5.0, 1.0], [0, 1, 1, 0], [0, 2, 4]))
    assert firth.pmi(matrix).matrix.nnz == 3
    assert_array_equal(matrix.data, [4, 0, 5, 1])
    assert_array_equal(matrix.indices, [0, 1, 1, 0])


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf])
def test_what_is_not_a_count_is_refused_with_its_place(bad):
    with pytest.raises(firth.InputError, match="row 1, column 0"):
        firth.ppmi([[1, 2], [bad, 3]])


@pytest.mark.parametrize(
    "matrix", [[1, 2], "text", [["a"]], [[0, 0]], [[1, 2], [3]], [[1e308] * 2]]
)
def test_what_is_not_a_matrix_of_counts(matrix):
    with pytest.raises(firth.InputError):
        firth.ppmi(matrix)


def test_similar_on_a_table_is_the_cosine_of_its_rows(corpus):
    table = firth.ppmi(firth.count(corpus, min_count=1))
    cosines = cosine_similarity(table.matrix)[table.words.index("cat")]
    found = table.similar("Cat", n=1000)
    expected = {
        w: c for w, c in zip(table.words, cosines, strict=True) if w not in ("cat", "zebra")
    }
    assert dict(found) == pytest.approx(expected, abs=1e-6)
    assert found == sorted(found, key=lambda neighbour: -neighbour.cosine)
    with pytest.raises(firth.UnknownWordError, match="no contexts"):
        table.similar("zebra")
