import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from firth.data.sparse import RowBlock, SparseRows


def block_of(rows):
    indptr = np.cumsum([0, *map(len, rows)])
    indices = np.array([column for row in rows for column in row], np.int32)
    return RowBlock(0, indptr, indices, indices + 0.5)


@given(st.lists(st.lists(st.integers(-1, 5), max_size=3), min_size=1, max_size=4))
def test_a_block_is_canonical_if_its_columns_rise_within_the_matrix(rows):
    expected = all(row == sorted(set(row) & set(range(5))) for row in rows)
    assert block_of(rows).is_canonical(5) == expected
    ordered = block_of([sorted(row) for row in rows])
    assert all(map(np.array_equal, block_of(rows).sorted(), ordered))


@pytest.mark.parametrize("row", [[2, 1], [1, 1], [3]])
def test_no_other_block_reaches_a_kernel(row):
    blocks = [block_of([[0], [], row])]
    with pytest.raises(ValueError, match="columns must rise"):
        _ = SparseRows((3, 3), blocks).blocks
