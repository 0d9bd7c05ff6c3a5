"""Positions and offsets on both sides of 2^31 and 2^32, in files that are nearly all holes."""

import numpy as np
import pytest

from firth.counting.cooccurrence import Countable, RowCounter, Window
from firth.counting.positions import Positions, position_type
from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import aligned_zeros
from firth.engines.threads import Workers
from firth.factorize.operator import Operator
from firth.kernels import cells, sums, windows
from firth.kernels import documents as terms
from firth.settings import Counting

pytestmark = pytest.mark.parametrize("first", [2**31 - 2, 2**32 - 2])


@pytest.fixture
def hollow(tmp_path, first):
    def make(dtype):
        path = tmp_path / np.dtype(dtype).name
        array = np.asarray(np.memmap(path, dtype, "w+", shape=first + 8))
        path.unlink()
        return array

    return make


def test_token_positions(hollow, first):
    stream = hollow(np.int32)
    stream[first:] = [-1, 0, 1, 0, -1, 1, 1, -1]
    positions = np.zeros(5, position_type(len(stream)))
    windows.place_positions(stream[first:], first, np.array([0, 2]), positions)
    assert (positions - first).tolist() == [1, 3, 2, 5, 6]
    with Workers(1) as workers:
        text = Positions(stream, positions, np.array([0, 2, 5]))
        counts = RowCounter(Countable(text, {"near": Window.of(Counting(window=2), text)})).whole(
            workers
        )["near"]
    assert counts.to_scipy().toarray().tolist() == [[2, 2], [2, 2]]


def test_transposed_cells_and_their_product(hollow, first):
    block = RowBlock.of(0, np.array([0, 2, 4]), np.int32([0, 1, 0, 1]), np.float32([1, 2, 3, 4]))
    indptr, indices, data = first + np.array([0, 2, 4]), hollow(np.int32), hollow(np.float32)
    cells.scatter_columns(*block, 0, indptr[:-1].copy(), indices, data)
    turned = SparseRows((2, 2), [RowBlock(0, indptr, indices, data).part(slice(0, 2))])
    panel = aligned_zeros(2, 2)
    np.fill_diagonal(panel, 1)
    with Workers(1) as workers:
        assert Operator.of(turned, workers).times(panel).tolist() == [[1, 3], [2, 4]]


def test_merged_cells(hollow, first):
    block = RowBlock.of(0, np.array([0, 2]), np.int32([0, 1]), np.array([1.0, 2.0]))
    cursors, indices, data = np.array([first]), hollow(np.int32), hollow(np.float64)
    for _ in range(2):
        sums.append_rows(
            *block[1:], *[np.int32([0])] * 2, np.int32([1, 0]), 0.0, cursors, indices, data
        )
    assert (cursors[0], data[first : first + 4].tolist()) == (first + 4, [1, 2, 1, 2])


def test_cells_of_documents(hollow, first):
    indices, data = hollow(np.int32), hollow(np.float64)
    ids, rows = np.int32([2, 0, 2, 0, 2, 2, 0]), np.int32([1, 1, 0])
    terms.place_documents(ids, rows, 0, np.int32([-1]), np.array([first]), indices, data)
    assert data[first : first + 3].tolist() == [1, 1, 2]
