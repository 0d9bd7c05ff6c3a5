import pytest

import firth
import samples
from firth.text import layout
from samples import fingerprint

LINES = samples.sentences(60)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "\ufeff" + "\n".join(LINES) + "\n",
        "\r\n".join(LINES) + "\r\n",
        "\r".join(LINES),
        "\n\n" + "\n \n\n".join(LINES) + "\n\n",
    ],
    ids=["no final newline", "mark", "CRLF", "CR", "blank lines"],
)
def test_a_file_as_people_save_it(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert fingerprint(tmp_path / "a.txt") == fingerprint(LINES)


def test_every_form_of_corpus_gives_the_same_counts(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    paths[0].write_text("\n".join(LINES[:20]))
    paths[1].write_text("\n".join(LINES[20:]))
    expected = fingerprint(LINES)
    assert fingerprint(paths) == expected
    assert fingerprint(iter(paths)) == expected
    assert fingerprint(line for line in LINES) == expected
    assert fingerprint(iter(line.split()) for line in LINES) == expected


def test_a_line_break_inside_a_string_does_not_end_the_document():
    assert firth.count(["a\nb"], min_count=1)["a", "b"] == 1


def test_token_lists_are_taken_as_they_are():
    counts = firth.count([["New York", "", "\n", "A", "a"]], min_count=1)
    assert counts.words == ["", "\n", "A", "New York", "a"]
    assert counts["New York", "A"] == 1


@pytest.mark.parametrize("batch", [1, 7, 100])
def test_the_batch_size_never_shows(tmp_path, monkeypatch, batch):
    (tmp_path / "a.txt").write_text(" crème ".join(LINES[:30]) + "\n" + "\n".join(LINES), "utf-8")
    expected = fingerprint(tmp_path / "a.txt")
    monkeypatch.setattr(layout, "BATCH", batch)
    assert fingerprint(tmp_path / "a.txt") == expected


def test_file_names_as_strings_are_a_likely_slip(corpus):
    with pytest.raises(firth.InputError, match="pass Path objects"):
        firth.count([str(corpus)])


@pytest.mark.parametrize("corpus", [7, b"text", {"a": 1}, [1, 2], ["a b", ["c"]], [["a"], "b c"]])
def test_what_is_not_a_corpus(corpus):
    with pytest.raises(firth.InputError, match="A corpus is"):
        firth.count(corpus)


@pytest.mark.parametrize("token", [3, None, ["a"]])
def test_a_token_is_a_string(token):
    with pytest.raises(firth.InputError, match="A token is a string"):
        firth.count([["a", token]], min_count=1)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["old.txt", "old.csv"])
def test_another_encoding_is_named_and_never_guessed(tmp_path, encoding, name):
    (tmp_path / name).write_bytes("text\r\nolé café\r\nthe cat\r\n".encode(encoding))
    with pytest.raises(firth.InputError, match=rf"{name} is not UTF-8.*`encoding`"):
        firth.count(tmp_path / name)
    lines = ["text", "olé café", "the cat"][name.endswith("csv") :]
    assert fingerprint(tmp_path / name, encoding=encoding) == fingerprint(lines)


def test_one_error_lists_every_file_that_does_not_decode(tmp_path):
    for number in range(200):
        (tmp_path / f"{number:03}.txt").write_bytes(b"ol\xe9 a" if number % 70 == 5 else b"ole a")
    with pytest.raises(firth.InputError, match=r"3 files.*005\.txt.*075\.txt.*145\.txt"):
        firth.count(tmp_path)
    for errors in ("replace", "ignore"):
        with pytest.warns(firth.FirthWarning, match=r"do not decode.*005\.txt.*145\.txt"):
            assert firth.count(tmp_path, encoding_errors=errors, min_count=1).frequency("ol") == 3


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "hex", ""])
def test_an_unknown_encoding(corpus, encoding):
    with pytest.raises(firth.SettingError, match="`encoding`"):
        firth.count(corpus, encoding=encoding)


def test_one_long_line_is_all_counted_at_any_batch_size(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(" ".join(LINES))
    monkeypatch.setattr(layout, "BATCH", 50)
    assert fingerprint(tmp_path / "a.txt") == fingerprint([" ".join(LINES).split()])


def test_standard_input_is_the_same_as_a_file(cli, corpus, tmp_path):
    cli.ok("count", corpus, "-o", tmp_path / "file")
    cli.ok("count", "-", "-o", tmp_path / "piped", input=corpus.read_bytes())
    assert samples.files(tmp_path / "piped") == samples.files(tmp_path / "file")
    table = "id,text\n1,a b\n"
    flags = "--column", "text", "--min-count", 1, "-o", tmp_path / "table"
    assert "--format csv" in cli.error("count", "-", *flags, input=table)
    assert cli.json("count", "-", *flags, "--format", "csv", input=table)["words"] == 2
