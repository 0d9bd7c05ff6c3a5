import gzip
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import firth
from firth.formats import vector_files, vector_rows

CLEAN = "3 2\ncat 1 -0.5\ndog 2.5e-1 3\ncrème .5 4.\n"
ROW = np.array([1, 2], "<f4").tobytes()


@pytest.fixture(params=["plain", "compiled"])
def load(request, tmp_path, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(vector_rows, "COMPILED_FROM", 0)

    def load(content, name="vectors.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return firth.load(tmp_path / name, **options)

    return load


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("euclidean_vectors.bin", {"binary": True}),
        ("lee_fasttext.vec", {}),
        ("pang_lee_polarity_fasttext.vec", {"encoding": "latin-1"}),
        ("test_glove.txt", {"no_header": True}),
        ("word2vec_pre_kv_c", {}),
    ],
)
def test_published_files_load_as_in_gensim(load, monkeypatch, name, options):
    monkeypatch.setattr(vector_files, "CHUNK", 10_007)
    theirs = KeyedVectors.load_word2vec_format(datapath(name), **options)
    ours = firth.load(datapath(name), encoding=options.get("encoding", "utf-8"))
    assert ours.words == theirs.index_to_key
    assert_array_equal(ours.vectors, theirs.vectors)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("\ufeff" + CLEAN.replace("\n", " \r\n"), {}),
        ("\n" + CLEAN.replace("\n", "\n\n"), {}),
        (CLEAN[4:-1], {}),
        (CLEAN.replace("\n", "\r"), {}),
        (CLEAN.replace(" ", "\t"), {}),
        (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
        (CLEAN.encode("cp1252"), {"encoding": "cp1252"}),
        (gzip.compress(CLEAN.encode(), mtime=0), {"name": "a.vec.gz"}),
    ],
)
def test_a_file_as_people_save_it(load, content, options):
    model = load(content, **options)
    assert model.words == ["cat", "dog", "crème"]
    assert model.vectors.tolist() == [[1, -0.5], [0.25, 3], [0.5, 4]]


def test_odd_keys_stay_whole(load):
    keys = ["1", ". . .", "\u00a0", "a\u0085b", "\x1c", "route 66", "nan", "<unk>"]
    assert load("7 2\n" + "".join(f"{key} 1 2\n" for key in keys)).words == keys


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_binary_with_or_without_line_feeds(load, end):
    model = load(b"2 2\n" + b"".join(key + b" " + ROW + end for key in (b"a", b"b")))
    assert (model.words, model.vectors.tolist()) == (["a", "b"], [[1, 2], [1, 2]])


@given(
    st.lists(st.floats(-1e38, 1e38) | st.floats(-9, 9, width=32), min_size=1, max_size=20),
    st.sampled_from(["%r", "%f", "%.9g", "%.18E", "%+.3e"]),
)
def test_numbers_round_as_python_rounds_them(load, values, form):
    fields = [form % value for value in values] + ["1.00000005960464478", "16777217"]
    expected = np.array([float(field) for field in fields]).astype(np.float32)
    assert load("key " + " ".join(fields)).vectors[0].tobytes() == expected.tobytes()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("3 2\na 1 2\nb 3 4\n", "line 1 says 3 rows, and there are 2"),
        ("1 2\na 1 2\nb 3 4\n", "says 1 row, and there are 2"),
        ("2 2\na 1 2\nb 3\n", "line 3: expected 2 numbers, and found 1"),
        ("2 2\né 1\nb 3 4\n", "line 2: expected 2 numbers, and found 1"),
        ("2 2\na 1 2 3\nb 4 5 6\n", "line 2: expected 2 numbers, and found 3"),
        ("a 1 2\nb 0.5 3 4\n", "line 2: expected 2 numbers, and found 3"),
        ("2 2\na 0,5 1,5\nb 0,5 1,5\n", "found 0 after '1,5'"),
        ("a 1 2\nb nan 1\n", "line 2: a value is not finite"),
        ("a 1 2\nb 1e99 1\n", "line 2: a value is not finite"),
        ("a 1 2\rb 3 4\n", "carriage return"),
        (
            b"2 2\na " + ROW + b"b " + ROW[:5],
            "cut off in row 2: the header says 2 rows.* 1 are whole",
        ),
        (b"caf\xc3 1 2\n", "row 1: the key.*`encoding`"),
        (CLEAN.encode("utf-16"), "`encoding='utf-16'`"),
        ("9999999999999 300\n", "takes 100,000,000 rows"),
        ("1 9999999999\n", "of 20,000 at most"),
        ("99999999 19999\n", "of memory.*`max_words`"),
        ("just some text\n", "neither a Firth folder nor a vector file"),
        ("", "neither a Firth folder"),
        ("0 5\n", "holds no vectors"),
        (b"\x80\x04\x95", "pickle"),
    ],
)
def test_a_fault_is_named_with_its_place(load, content, message):
    with pytest.raises(firth.FirthError, match=message):
        load(content)


def test_the_first_of_duplicate_keys_is_kept(load):
    with pytest.warns(firth.FirthWarning, match="duplicate keys.*'a'"):
        assert load("3 1\na 1\nb 2\na 3\n").vectors.tolist() == [[1], [2]]


def test_a_key_cut_inside_a_character_loads_on_request(load):
    with pytest.warns(firth.FirthWarning, match="1 key"):
        assert load(b"caf\xc3 1 2\n", encoding_errors="ignore").words == ["caf"]


def test_only_the_first_rows_of_a_zipped_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.vec", CLEAN)
    assert firth.load(tmp_path / "a.zip", max_words=2).words == ["cat", "dog"]


def test_every_query_opens_a_file_and_what_needs_counts_says_so(cli, tmp_path):
    path = tmp_path / "a.vec"
    path.write_bytes(CLEAN.encode("cp1252"))
    flags = "--encoding", "cp1252"
    assert cli.json("similar", path, "dog", *flags)[0]["word"] == "crème"
    assert cli.json("analogy", path, "cat", "dog", "cat", *flags)[0]["frequency"] is None
    assert cli.json("info", path, *flags)["has_counts"] is False
    assert "has no counts" in cli.error("associated", path, "dog", *flags)
    firth.load(path, encoding="cp1252").save(tmp_path / "native")
    assert cli.json("similar", tmp_path / "native", "dog") == cli.json(
        "similar", path, "dog", *flags
    )
