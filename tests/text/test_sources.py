import pytest

import firth
import samples
from firth.text import sources

LINES = samples.sentences(60)


def fingerprint(corpus, **options):
    counts = firth.count(corpus, min_count=1, **options)
    return counts.words, counts.matrix.toarray().tolist(), counts.corpus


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
    monkeypatch.setattr(sources, "BATCH", batch)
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


@pytest.mark.parametrize("content", [b"ol\xe9", "olé".encode("utf-16")])
def test_another_encoding_is_never_guessed(tmp_path, content):
    (tmp_path / "old.txt").write_bytes(content)
    with pytest.raises(firth.InputError, match=r"old\.txt.*UTF-8"):
        firth.count(tmp_path / "old.txt")
