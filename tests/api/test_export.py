import errno
import sys

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from numpy.testing import assert_array_equal
from pyarrow import csv, parquet
from scipy.io import mmread

import firth
from firth.formats import vector_writers


def labelled(words):
    return firth.svd(firth.Table.from_matrix(np.eye(len(words)) + 1, words), dim=len(words))


@pytest.mark.parametrize(
    ("name", "flags", "options"),
    [
        ("a.txt", [], {}),
        ("a.vec.gz", [], {}),
        ("a.bin", [], {"binary": True}),
        ("a.txt", ["--format", "glove"], {"no_header": True}),
    ],
)
def test_gensim_and_firth_read_back_the_vectors(cli, model, saved, tmp_path, name, flags, options):
    cli.ok("export", saved, tmp_path / name, *flags)
    theirs, ours = (
        KeyedVectors.load_word2vec_format(tmp_path / name, **options),
        firth.load(tmp_path / name),
    )
    assert theirs.index_to_key == ours.words == model.words
    assert theirs.vectors.tobytes() == ours.vectors.tobytes() == model.vectors.tobytes()


@pytest.mark.parametrize(
    ("name", "read"), [("a.csv", csv.read_csv), ("a.parquet", parquet.read_table)]
)
def test_pyarrow_reads_back_vectors_counts_and_tables(model, tmp_path, name, read):
    frame = read(firth.export(model, tmp_path / name)[0]).to_pandas().set_index("word")
    assert list(frame.index) == model.words
    assert_array_equal(frame.to_numpy(np.float32), model.vectors)
    for what, value, held in (("counts", "count", model.counts), ("table", "score", model.table)):
        pairs = read(firth.export(model, tmp_path / name, what=what, force=True)[0]).to_pydict()
        cells = held.matrix.tocoo()
        assert pairs["word"] == [held.words[row] for row in cells.row]
        assert pairs["context"] == [held.contexts[column] for column in cells.col]
        assert pairs[value] == cells.data.tolist()


def test_scipy_reads_back_matrix_market(model, tmp_path):
    for name, held in (("counts.mtx", model.counts), ("table.mtx.gz", model.table)):
        matrix, rows, columns = firth.export(held, tmp_path / name)
        assert_array_equal(mmread(matrix).toarray(), held.matrix.toarray())
        assert rows.read_text().splitlines() == held.words
        assert [line.split("\t")[0] for line in columns.read_text().splitlines()] == held.contexts


def test_npz_and_the_projectors_pair(model, tmp_path):
    with np.load(firth.export(model, tmp_path / "a.npz")[0]) as arrays:
        assert arrays["words"].tolist() == model.words
        assert_array_equal(arrays["vectors"], model.vectors)
    vectors, metadata = firth.export(model, tmp_path / "a.tsv")
    assert_array_equal(np.loadtxt(vectors, np.float32, delimiter="\t"), model.vectors)
    assert metadata.read_text().splitlines() == model.words


def test_one_call_each_for_gensim_pandas_and_torch(model):
    torch = pytest.importorskip("torch")
    keyed = model.to_gensim()
    assert dict(keyed.most_similar("cat", topn=20)) == pytest.approx(
        dict(model.similar("cat", 20)), abs=1e-5
    )
    assert keyed.get_vecattr("cat", "count") == model.frequency("cat")
    assert_array_equal(model.to_pandas().loc["cat"], model["cat"])
    assert_array_equal(model.to_torch()(torch.tensor(model.words.index("cat"))), model["cat"])


def test_a_missing_package_gives_its_install_command(model, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(firth.MissingPackageError, match="pip install 'pandas'"):
        model.to_pandas()


@pytest.mark.parametrize("name", ["a.txt", "a.bin"])
def test_a_key_with_a_space_is_refused_or_replaced_on_request(tmp_path, name):
    model = labelled(["oat milk", "oat-milk"])
    with pytest.raises(firth.InputError, match=r"'oat milk'.*`replace_spaces="):
        firth.export(model, tmp_path / name)
    with pytest.raises(firth.InputError, match="different words become"):
        firth.export(model, tmp_path / name, replace_spaces="-")
    assert not list(tmp_path.iterdir())
    firth.export(model, tmp_path / name, replace_spaces="_")
    assert firth.load(tmp_path / name).words == ["oat_milk", "oat-milk"]


def test_a_spreadsheet_runs_no_word(tmp_path):
    with pytest.warns(firth.FirthWarning, match="formula"):
        firth.export(labelled(["=1+1", " @a", 'a,"b"\nc', "<script>"]), tmp_path / "a.csv")
    assert list(pd.read_csv(tmp_path / "a.csv")["word"]) == [
        "'=1+1",
        "' @a",
        'a,"b"\nc',
        "<script>",
    ]


def test_no_file_is_replaced_unasked_or_by_half_an_export(cli, model, saved, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    mine = tmp_path / "a.metadata.tsv"
    mine.write_text("mine")
    assert "--force" in cli.error("export", "no-such-model", tmp_path / "a.tsv")
    monkeypatch.setattr(vector_writers, "_write_lines", fail)
    assert "No space left" in cli.error("export", saved, tmp_path / "a.tsv", "--force")
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.xlsx"], "Give --format"),
        (["a.mtx"], "--what counts"),
        (["a.bin", "--what", "counts"], "cannot hold"),
    ],
)
def test_a_format_that_does_not_fit(cli, saved, tmp_path, arguments, message):
    assert message in cli.error("export", saved, tmp_path / arguments[0], *arguments[1:])
