import struct

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import firth

VALUES = [[0.5, -1], [2, 0.25]]


@pytest.mark.filterwarnings("ignore:A spreadsheet would")
@pytest.mark.parametrize("name", ["v.csv", "v.csv.gz", "v.parquet", "v.npz", "v.tsv", "v.tsv.gz"])
def test_every_export_opens_again(name, tmp_path):
    words = ["=1+1", 'a "b", c', "007", "é", "'tis", "nan"]
    model = firth.Model.from_vectors(words, np.random.default_rng(0).standard_normal((6, 3)))
    firth.export(model, tmp_path / name)
    found = firth.load(tmp_path / name)
    assert found.words == words
    assert_array_equal(found.vectors, model.vectors)
    assert firth.load(tmp_path / name, max_words=2).words == words[:2]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.csv", '"","V1","V2"\n"cat",0.5,-1\n"dog",2,0.25\n'),
        ("r2.csv", '"";"V1";"V2"\r\n"cat";0,5;-1\r\n"dog";2;0,25\r\n'),
        ("r.txt", '"V1" "V2"\n"cat" 0.5 -1\n"dog" 2 0.25\n'),
        ("bare.txt", '"cat" 0.5 -1\n"dog" 2 0.25\n'),
        ("pandas.csv", "\ufeff,0,1\ncat,0.5,-1\ndog,2,0.25\n\n"),
        ("pandas.tsv", "\t0\t1\ncat\t0.5\t-1\ndog\t2\t0.25"),
        ("typed.csv", "word , a , b,\n cat , 0.5 , -1,\ndog, 2, 0.25,"),
        ("plain.csv", "cat,0.5,-1\ndog,2,0.25"),
    ],
)
def test_tables_from_other_programs(name, text, tmp_path):
    (tmp_path / name).write_bytes(text.encode())
    found = firth.load(tmp_path / name)
    assert (found.words, found.vectors.tolist()) == (["cat", "dog"], VALUES)


def test_a_key_that_is_a_space_is_kept(tmp_path):
    (tmp_path / "v.txt").write_text("cat 0.5 -1\n  2 0.25\n")
    with pytest.warns(firth.FirthWarning, match="no word"):
        found = firth.load(tmp_path / "v.txt")
    assert (found.words, found.vectors.tolist()) == (["cat", " "], VALUES)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("old.bin", struct.pack("<12i", 10, 5, 5, *range(9)), "fastText model. Use its .vec"),
        ("v.csv", b"word,d1\ncat,1\ndog,NA\n", "line 3: expected 1 finite number"),
        ("v.tsv", b"0.5\t1\n", "v.metadata.tsv"),
        ("v.npz", b"PK\x03\x04 cut short", "v.npz"),
        ("v.parquet", b"PAR1 cut short", "v.parquet"),
    ],
)
def test_what_cannot_be_read_is_named(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(firth.InputError, match=message):
        firth.load(tmp_path / name)
