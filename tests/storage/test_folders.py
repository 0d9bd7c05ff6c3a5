import errno
import json
import mmap
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import firth
from firth.storage import saving

unlinks_mapped_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps them")


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "model")


def use(path):
    model = firth.load(path)
    model.similar("cat")
    model.associated("cat")
    firth.train(model.counts, dim=2)
    with pytest.raises(firth.UnknownWordError):
        model.similar("zebra")


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_model_comes_back_whole(model, saved):
    loaded = firth.load(saved)
    assert_array_equal(loaded.vectors, model.vectors)
    assert_array_equal(loaded.reconstruct(), model.reconstruct())
    for name in ("words", "settings", "corpus", "energy", "frobenius_error", "spectral_error"):
        assert getattr(loaded, name) == getattr(model, name)
    assert loaded.associated("cat") == model.associated("cat")
    with pytest.raises(firth.UnknownWordError, match="occurs 1 time"):
        loaded["zebra"]


def test_arrays_are_mapped_and_numpy_reads_them(saved):
    array = firth.load(saved).stored.factors.left()
    assert_array_equal(np.load(saved / "arrays-000001/u.npy", allow_pickle=False), array)
    while isinstance(array, np.ndarray):
        array = array.base
    assert isinstance(array.obj, mmap.mmap)


def test_any_string_survives_as_a_word_or_a_context(tmp_path):
    words, contexts = ["oat milk", "\n\ud800"], ["", "=1+1", "猫"]
    matrix = [[1, 0, 2], [0, 3, 1]]
    counts = firth.Counts.from_matrix(matrix, words, contexts)
    for made in (counts, firth.pmi(counts), firth.Table.from_matrix(matrix, words, contexts)):
        made.save(folder := tmp_path / type(made).__name__)
        loaded = firth.load(folder)
        assert (type(loaded), loaded.words, loaded.contexts) == (type(made), words, contexts)
        assert loaded.settings == made.settings
        assert_array_equal(loaded.matrix.toarray(), made.matrix.toarray())


def test_a_model_of_raw_counts_keeps_its_table(model, tmp_path):
    raw = firth.svd(model.counts, dim=3)
    raw.save(tmp_path)
    assert_array_equal(firth.load(tmp_path).reconstruct(), raw.reconstruct())
    assert firth.load(tmp_path).frequency("cat") == model.frequency("cat")


def test_without_counts_only_the_vectors_answer(model, tmp_path):
    model.save(tmp_path, counts=False)
    loaded = firth.load(tmp_path)
    assert loaded.similar("cat") == model.similar("cat")
    with pytest.raises(firth.InputError, match="`counts=False`"):
        loaded.associated("cat")


@unlinks_mapped_files
def test_saving_over_an_open_model_keeps_both_usable(model, folder):
    opened = firth.load(folder)
    (folder / "notes.txt").write_text("mine")
    opened.truncate(2).save(folder)
    assert firth.load(folder).dim == 2
    assert opened.associated("cat") == model.associated("cat")
    assert [path.name for path in folder.glob("arrays-*")] == ["arrays-000002"]
    assert (folder / "notes.txt").read_text() == "mine"


def test_saves_and_loads_may_overlap(model, folder):
    def work(number):
        model.truncate(1 + number % 8).save(folder)
        loaded = firth.load(folder)
        assert_array_equal(loaded.vectors, model.vectors[:, : loaded.dim])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(40)))


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), firth.StorageError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_save_leaves_the_earlier_model(model, folder, monkeypatch, fault, raised):
    def fail(file, content):
        file.write(b"half")
        raise fault

    before = sorted(folder.rglob("*"))
    monkeypatch.setattr(saving, "_write", fail)
    with pytest.raises(raised):
        model.truncate(2).save(folder)
    assert firth.load(folder).dim == 8
    assert sorted(folder.rglob("*")) == before


@pytest.mark.parametrize("name", ["thesis.txt", "manifest.json"])
def test_a_folder_that_is_not_firths_is_never_touched(model, tmp_path, name):
    (tmp_path / name).write_text('{"name": "mine"}')
    for destination in (tmp_path, tmp_path / name, tmp_path / name / "below"):
        with pytest.raises(firth.StorageError):
            model.save(destination)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    with pytest.raises(firth.StorageError, match="not a Firth folder"):
        firth.load(tmp_path)


@pytest.mark.parametrize("change", [{"format_version": 99}, {"kind": "hologram"}])
def test_a_newer_release_is_not_called_damage(folder, change):
    edit_manifest(folder, **change)
    with pytest.raises(firth.StorageError, match="from a newer release"):
        firth.load(folder)


@pytest.mark.parametrize(
    "change",
    [{"arrays": "../elsewhere"}, {"words": 3}, {"dim": "8"}, {"blocks": [7]}, {"settings": []}],
)
def test_a_damaged_manifest(folder, change):
    edit_manifest(folder, **change)
    with pytest.raises(firth.StorageError, match="is damaged"):
        firth.load(folder)


@pytest.mark.parametrize("harm", [lambda data: data[:-3], lambda data: b"", None])
@unlinks_mapped_files
def test_any_file_cut_short_or_missing(folder, harm):
    for path in [folder / "manifest.json", *folder.glob("arrays-*/*")]:
        whole = path.read_bytes()
        path.unlink()
        if harm:
            path.write_bytes(harm(whole))
        with pytest.raises(firth.StorageError, match="is damaged"):
            use(folder)
        path.unlink(missing_ok=True)
        path.write_bytes(whole)
    use(folder)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("window.indptr", 10**15),
        ("sums", np.nan),
        ("window.rows", np.inf),
        ("u", np.nan),
        ("singular_values", -1),
    ],
)
def test_no_impossible_value_reaches_a_kernel(folder, name, value):
    path = folder / "arrays-000001" / f"{name}.npy"
    array = np.load(path)
    array.flat[5] = value
    np.save(path, array)
    with pytest.raises(firth.StorageError, match="is damaged"):
        use(folder)


@pytest.mark.parametrize(
    ("name", "value"), [("indices", 10**9), ("indices", -1), ("indices", 0), ("data", np.nan)]
)
def test_no_impossible_cell_of_an_earlier_format_reaches_a_kernel(name, value, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "saved/3/counts", tmp_path / "counts")
    array = np.load(path := next(folder.rglob(f"window.{name}.npy")))
    array[1] = value
    np.save(path, array)
    with pytest.raises(firth.StorageError, match="is damaged"):
        firth.ppmi(firth.load(folder))
