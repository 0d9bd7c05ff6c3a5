"""Copies of documents add no confidence."""

import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import firth
import samples
from firth.counting import repetition
from firth.models.reliability import expected_repeatability

TEXT = samples.zipfian(40_000, 3000)
SIZE = sum(len(line.split()) for line in TEXT)
FOOTER = "this message is meant only for the person named above"


def copies(counted):
    return counted.corpus.get("copied_tokens"), counted.corpus.get("repetition_percent")


@pytest.fixture(scope="module")
def once():
    return firth.train(TEXT)


@pytest.mark.parametrize(
    "text",
    [TEXT * 5, TEXT + TEXT[::2] * 4, TEXT + TEXT[::50] * 49],
    ids=["all five times", "half five times", "a few fifty times"],
)
def test_copies_add_no_confidence(once, text):
    model = firth.train(text)
    assert model.dim == once.dim
    assert model.supported_dim <= once.supported_dim
    assert expected_repeatability(model) <= expected_repeatability(once)


def test_five_copies_are_worth_one(once):
    model = firth.train(TEXT * 5, min_count=25)
    assert copies(model) == (4 * SIZE, 500)
    assert model.supported_dim == pytest.approx(once.supported_dim, abs=1)
    assert expected_repeatability(model) == pytest.approx(expected_repeatability(once), abs=0.01)


@pytest.mark.parametrize("options", [{}, {"method": "glove", "epochs": 1, "dim": 8}])
def test_the_warning_stays_and_names_the_copies(options):
    with pytest.warns(firth.FirthWarning, match=f"{5 * SIZE:,} of them in copies.* too small"):
        firth.train(TEXT * 6, **options)


def test_what_counts_as_a_copy(once):
    assert copies(once) == (None, None)
    assert copies(firth.count([*TEXT, *["more jobs"] * 90])) == (None, None)
    assert copies(firth.count([*TEXT, "more jobs"] * 3)) == (2 * (SIZE + 2), 300)
    assert copies(firth.count([*TEXT, *[FOOTER] * 1001])) == (10_000, 100)
    assert copies(firth.count(TEXT * 2, baskets=True)) == (None, None)
    backwards = " ".join(reversed(FOOTER.split()))
    assert copies(firth.count([FOOTER, backwards], min_count=1)) == (None, None)
    assert copies(firth.count([FOOTER, f"{FOOTER.upper()}!"], min_count=1)) == (10, 200)


def test_saved_parts_find_each_others_copies(tmp_path):
    firth.train(TEXT, min_count=1).save(tmp_path / "a")
    firth.count(TEXT[::-1], min_count=1, window=10, weighting="harmonic", adjacent=True).save(
        tmp_path / "b"
    )
    assert copies(firth.merge([tmp_path / "a", tmp_path / "b"])) == (SIZE, 200)
    assert copies(firth.update(tmp_path / "a", TEXT)) == (SIZE, 200)


def test_a_folder_without_fingerprints_counts_as_original_text(tmp_path):
    older = firth.count(TEXT, min_count=1)
    older.stored.fingerprints = None
    older.save(tmp_path)
    assert copies(firth.merge([tmp_path, firth.count(TEXT * 3, min_count=1)])) == (2 * SIZE, 250)


def test_a_sample_does_not_depend_on_how_the_text_is_cut(monkeypatch):
    monkeypatch.setattr(repetition, "_SAMPLE_SIZE", 256)
    text = TEXT + TEXT[::2] * 4
    whole = firth.count(text, min_count=1)
    assert len(whole.stored.fingerprints) == 256
    assert whole.corpus["copied_tokens"] == pytest.approx(2 * SIZE, rel=0.1)
    monkeypatch.setattr(repetition, "_TOKENS_PER_CALL", 333)
    merged = firth.merge([firth.count(text[at::3], min_count=1) for at in range(3)])
    assert_array_equal(merged.stored.fingerprints, whole.stored.fingerprints)
    assert merged.corpus == whole.corpus
    assert copies(firth.count(TEXT)) == (None, None)


@pytest.mark.parametrize("wrong", [{"copied_tokens": 10**9}, {"repetition_percent": 0}])
def test_impossible_figures_are_refused(tmp_path, wrong):
    firth.count(TEXT * 2).save(tmp_path)
    manifest = json.loads((path := tmp_path / "manifest.json").read_text())
    manifest["corpus"] |= wrong
    path.write_text(json.dumps(manifest))
    with pytest.raises(firth.FirthError, match="figures for copies"):
        firth.load(tmp_path)


def test_impossible_fingerprints_are_refused(tmp_path):
    firth.count(TEXT).save(tmp_path)
    np.save(next(tmp_path.glob("*/fingerprints.npy")), np.zeros((len(TEXT), 3), np.uint64))
    with pytest.raises(firth.FirthError, match="holds a document that cannot be there"):
        firth.load(tmp_path)


def test_info_shows_the_copies(cli, tmp_path):
    firth.count(TEXT * 2).save(tmp_path)
    assert "repetition_percent 200" in cli.ok("info", tmp_path).stdout
