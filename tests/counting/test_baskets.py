import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import firth


@given(st.lists(st.lists(st.sampled_from("abcdefgh"), max_size=12)))
def test_pairs_equal_the_product_of_presence(baskets):
    baskets = [*baskets, ["a", "b"]]
    counts = firth.count(baskets, baskets=True, min_count=1)
    held = np.array([[item in basket for basket in baskets] for item in counts.words], int)
    assert_array_equal(counts.matrix.toarray(), held @ held.T * (1 - np.eye(len(held))))


def test_items_may_hold_spaces(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Oat  milk, tea ,rye bread\nrye bread,,oat milk\n")
    (tmp_path / "a.jsonl").write_text(
        '{"x": ["Oat milk", "tea", "rye bread"]}\n{"x": ["rye bread", "oat milk"]}'
    )
    for name in ("a.txt", "a.jsonl"):
        flags = "--baskets", "--item-separator", ",", "--min-count", 1, "-o", tmp_path / "counts"
        assert not cli.ok("count", tmp_path / name, *flags).stderr
        assert firth.load(tmp_path / "counts")["Oat milk", "rye bread"] == 2


def test_a_huge_basket_does_not_cost_its_square():
    repeats, distinct = ["a", "b", "c"] * 100_000, [str(number) for number in range(50_000)]
    firth.count([["a", "b"]], baskets=True, min_count=1)
    tracemalloc.start()
    with pytest.warns(firth.FirthWarning, match="Left out 1 basket.*50,000.*`max_basket`"):
        counts = firth.count([repeats, distinct], baskets=True, min_count=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100e6
    assert (counts["a", "c"], counts.matrix.nnz) == (1, 6)
