"""Training that never holds the counts, and the check of the disk."""

import pickle
import shutil

import pytest

import firth
import samples
from firth.counting import cooccurrence, recounting
from firth.settings import Counting
from firth.training.disk import expected_cells

TEXT = samples.zipfian(60_000, 3000)


@pytest.mark.parametrize("cells_kept", [0, 50_000])
@pytest.mark.parametrize(
    "options",
    [
        {"core": 500},
        {"core": 0},
        {"core": 500, "recipe": "plain"},
        {"baskets": True},
        {"phrases": True, "phrase_threshold": 0.2},
    ],
)
def test_the_vectors_are_the_same_bytes(monkeypatch, options, cells_kept):
    expected = firth.train(TEXT, dim=12, **options)
    monkeypatch.setattr(recounting, "_CELLS_KEPT", cells_kept)
    monkeypatch.setattr(recounting, "_COST_PER_BAND", 30_000)
    monkeypatch.setattr(cooccurrence, "_PAIRS_PER_BLOCK", 9000)
    if "phrases" not in options:
        monkeypatch.delattr(cooccurrence.RowCounter, "whole")
    found = firth.train(TEXT, dim=12, counts=False, **options)
    assert found.vectors.tobytes() == expected.vectors.tobytes()
    assert (found.counts, found.corpus) == (None, expected.corpus)


def test_a_one_sided_window_agrees_and_a_budget_changes_nothing():
    how = {"dim": 12, "sides": "left", "core": 500}
    found = firth.train(TEXT, counts=False, **how)
    assert samples.overlap(found, firth.train(TEXT, **how)) > 0.99
    small = firth.train(TEXT, counts=False, memory="400MB", threads=1, **how)
    assert small.vectors.tobytes() == found.vectors.tobytes()


@pytest.mark.parametrize("options", [{}, {"method": "glove", "epochs": 1}])
def test_such_a_model_keeps_no_counts_and_no_rare_word(options):
    model = firth.train([*TEXT, "w1 zebedee"], dim=8, counts=False, **options)
    assert b"zebedee" not in pickle.dumps(model)
    with pytest.raises(firth.InputError, match="has no counts"):
        model.associated("w1")


def test_a_text_with_no_pairs_is_named():
    with pytest.raises(firth.InputError, match="each document has one word"):
        firth.train(["a", "b"] * 10, counts=False)


def test_a_full_disk_is_found_before_counting_and_the_way_out_is_named(cli, tmp_path, monkeypatch):
    (text := tmp_path / "text.txt").write_text("\n".join(TEXT))
    words = len(firth.count(text))
    usage = shutil.disk_usage(tmp_path)._replace(free=4 * 8 * words + 1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    monkeypatch.delattr(cooccurrence.RowCounter, "whole")
    command = "train", text, "-o", tmp_path / "model", "--dim", 8
    assert "With --no-counts" in cli.error(*command)
    cli.ok(*command, "--no-counts")


def test_the_estimate_of_the_cells_is_low_but_near():
    counts = firth.count(TEXT, recipe="tuned")
    cells = sum(each.nnz for each in counts.stored.cells.values())
    found = expected_cells(counts.vocabulary.frequencies, Counting.pick(counts.settings))
    assert cells / 3 < found < cells
