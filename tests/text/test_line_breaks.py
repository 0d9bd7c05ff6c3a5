"""A line break inside a document is kept for showing it, and is a space for all else."""

import pytest

import firth
from firth.text import layout

SPLITS_AT_SPACES = {"documents": "paragraph", "pattern": "[^ ]+"}


@pytest.fixture
def wrapped(tmp_path):
    (path := tmp_path / "a.txt").write_text("red fox\njumps high\n\nred hen\n\nblue sky\n")
    return path


def test_a_phrase_across_a_break_is_quoted_on_one_line(wrapped):
    (line,) = firth.concordance(wrapped, "fox jumps", documents="paragraph")
    assert line.word == "fox jumps"


def test_a_quoted_query_matches_across_a_break(wrapped):
    index = firth.index(wrapped, dim=0, **SPLITS_AT_SPACES)
    assert [hit.id for hit in index.search('"fox jumps"')] == ["1"]
    assert index.match("jumps", "1").matched == ["jumps"]
    assert index.text("1") == "red fox\njumps high"


def test_a_preview_has_the_tokens_that_are_counted(wrapped):
    assert firth.preview(wrapped, **SPLITS_AT_SPACES).documents[0] == [
        "red",
        "fox",
        "jumps",
        "high",
    ]


def test_batches_are_cut_at_breaks(monkeypatch):
    monkeypatch.setattr(layout, "BATCH", 100)
    batches = layout.as_batches(layout.as_lines(["word\n" * 1000], "file"))
    assert max(map(len, batches)) <= 200
