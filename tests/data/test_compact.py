"""Packed counts read back exactly, a block at a time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import sparse

import firth
import samples
from firth.counting import cooccurrence
from firth.data import compact

TEXT = samples.zipfian(20_000, 800)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(compact, "_CELLS_PER_BLOCK", 3000)


def saved_again(counts, path):
    counts.save(path)
    return firth.load(path)


def assert_same_cells(a, b):
    for name, block in a.stored.blocks.items():
        x, y = block.cells.to_scipy(), b.stored.blocks[name].cells.to_scipy()
        for part in ("indptr", "indices", "data"):
            assert getattr(x, part).tobytes() == getattr(y, part).tobytes()


@pytest.mark.parametrize(
    ("options", "most_bytes"),
    [
        ({"recipe": "tuned"}, 3),
        ({"weighting": "linear", "window": 7, "sides": "left"}, 2),
        ({"weighting": "harmonic", "window": 22}, 6),
        ({"weighting": "harmonic", "window": 40}, 9),
        ({"weighting": "exponential"}, 9),
        ({"baskets": True}, 2),
    ],
)
def test_counts_read_back_bit_for_bit(options, most_bytes, tmp_path):
    counts = firth.count(TEXT, **options)
    loaded = saved_again(counts, tmp_path / "a")
    assert_same_cells(counts, loaded)
    assert (
        next(tmp_path.rglob("window.cells.bin")).stat().st_size
    ) < most_bytes * counts.matrix.nnz
    assert loaded["w70", "w10"] == counts["w70", "w10"] > 0
    assert_array_equal(loaded.stored.sums, counts.stored.sums)
    loaded.save(tmp_path / "b")
    assert samples.files(tmp_path / "a") == samples.files(tmp_path / "b")


VALUES = (
    st.floats(1e-300, 1e300) | st.integers(1, 2**60).map(float) | st.integers(1, 300).map(float)
)


@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 70_000)), VALUES, min_size=1))
def test_any_matrix_reads_back(cells):
    rows, columns = np.array(list(cells)).T
    matrix = sparse.csr_array((list(cells.values()), (rows, columns)), (7, 70_001))
    held = compact.SparseRows.from_matrix(matrix, signed=False)
    content = b"".join(compact.packed(held, 1))
    read = compact.CompactRows(
        held.shape, matrix.indptr.astype(np.int64), content, 1, id, ValueError
    )
    assert (read.to_scipy() != matrix).nnz == 0


def test_a_sum_of_parts_is_the_whole_text_exactly(tmp_path):
    how = {"recipe": "tuned", "min_count": 1}
    parts = [saved_again(firth.count(TEXT[at::3], **how), tmp_path / str(at)) for at in range(3)]
    assert_same_cells(firth.count(TEXT, **how), firth.merge(parts))


def test_counts_too_large_for_32_bits_are_held_beside_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_PAIRS_PER_BLOCK", 3000)
    text, how = ["a " * 30, *TEXT[:50]], {"weighting": "harmonic", "window": 22, "min_count": 1}
    counts = firth.count(text, **how)
    assert {block.data.itemsize for block in counts.stored.main.cells.held()} == {4, 8}
    assert counts["a", "a"] == pytest.approx(sum(2 * (30 - d) / d for d in range(1, 23)))
    assert_same_cells(counts, loaded := saved_again(counts, tmp_path))
    assert_same_cells(firth.count(text * 2, **how), loaded + counts)


def test_a_query_unpacks_only_its_own_rows(tmp_path, monkeypatch):
    firth.train(TEXT, dim=8, core=300).save(tmp_path)
    unpack, unpacked = compact.CompactRows._unpack, []
    monkeypatch.setattr(
        compact.CompactRows, "_unpack", lambda self, at: unpacked.append(at) or unpack(self, at)
    )
    model = firth.load(tmp_path)
    model.similar("w9")
    assert not unpacked
    model.associated("w9"), model.associated("w9", measure="logdice")
    assert len(unpacked) == 3
    model.explain("w9", "w300"), firth.trace(model, "w9", "w300")
    assert len(unpacked) <= 6


@pytest.mark.parametrize(("columns", "value"), [([0, 9], 1.0), ([1, 1], 1.0), ([0, 1], np.nan)])
def test_impossible_cells_are_refused_though_their_checksum_is_right(columns, value, tmp_path):
    firth.Counts.from_matrix([[1, 2]]).save(tmp_path)
    block = compact.RowBlock(0, np.array([0, 2]), np.int32(columns), np.array([1.0, value]))
    content = b"".join(compact.packed(compact.SparseRows((1, 2), [block], id), 0))
    next(tmp_path.rglob("window.cells.bin")).write_bytes(content)
    with pytest.raises(firth.StorageError, match="cannot be there"):
        firth.ppmi(firth.load(tmp_path))


def test_any_changed_byte_is_found_or_harmless(tmp_path):
    (counts := firth.count(TEXT[:40], min_count=1)).save(tmp_path)
    path = next(tmp_path.rglob("window.cells.bin"))
    whole, found = path.read_bytes(), 0
    for at in [*range(0, len(whole), 37), *range(len(whole) - 24, len(whole))]:
        path.unlink()
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        try:
            assert_same_cells(counts, firth.load(tmp_path))
        except firth.StorageError:
            found += 1
    assert found > 24
