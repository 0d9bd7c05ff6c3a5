"""The length of a context is not its meaning."""

import numpy as np

import firth
import samples
from firth.studies.corpus import uses
from firth.studies.corpus.reach import matched_reach


def stream_of(lengths):
    """One document for each line, as the stream holds them, and the last place of each."""
    stream = np.array([-1, *(token for n in lengths for token in [0] * n + [-1]), -1], np.int32)
    return stream, np.cumsum(np.array(lengths) + 1)


def test_a_long_line_is_read_as_pieces_as_short_as_the_other_groups_lines():
    reach = matched_reach(*stream_of([3, 3, 6]), np.array([0, 0, 1]), 10)
    pieces = [[0, 2], [1, 1], [2, 0]]
    assert reach[1:4].tolist() == pieces
    assert reach[9:15].tolist() == pieces * 2


def test_groups_whose_lines_are_alike_are_left_alone():
    assert matched_reach(*stream_of([3, 9, 9, 3]), np.array([0, 0, 1, 1]), 10) is None


def test_short_lines_alone_make_no_finding(tmp_path, monkeypatch):
    for at, line in enumerate(samples.zipfian(300_000, 300, length=40)):
        words, step = line.split(), (4, 40)[at % 2]
        (path := tmp_path / f"lines of {step}" / f"{at % 100}.txt").parent.mkdir(exist_ok=True)
        with path.open("a") as file:
            file.writelines(" ".join(words[at : at + step]) + "\n" for at in range(0, 40, step))
    found = firth.compare(*sorted(tmp_path.iterdir()))
    assert not any(each.q < 0.05 for each in found.words)
    assert "shortened to match" in found.summary()
    monkeypatch.setattr(uses, "matched_reach", lambda *_: None)
    assert sum(each.q < 0.05 for each in firth.compare(*sorted(tmp_path.iterdir())).words) > 20
