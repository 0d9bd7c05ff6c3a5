"""Pickles as each release wrote them. They are never written again."""

import json
import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

import firth
from surface import NEW_TEXTS, TEXTS, contents_of

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
SAVED = Path(__file__).parent.parent / "saved"


def named(*patterns):
    paths = [path for each in patterns for path in sorted(SAVED.glob(f"*/pickles/{each}.pickle"))]
    assert paths
    return pytest.mark.parametrize("path", paths, ids=[f"{p.parts[-3]}-{p.stem}" for p in paths])


@named("lsa*", "mean*")
def test_a_fitted_vectorizer_gives_the_same_vectors(path):
    vectorizer = pickle.loads(path.read_bytes())
    expected = json.loads(path.with_suffix(".json").read_text())
    assert_allclose(vectorizer.transform(NEW_TEXTS), expected, atol=1e-6)
    again = pickle.loads(pickle.dumps(vectorizer))
    assert_allclose(again.transform(NEW_TEXTS), expected, atol=1e-6)
    assert clone(vectorizer).fit(TEXTS).transform(NEW_TEXTS).shape == (len(NEW_TEXTS), 4)


@named("neighbours", "answers")
def test_answers_are_whole_and_of_the_public_types(path):
    answers = pickle.loads(path.read_bytes())
    assert json.loads(json.dumps(answers)) == json.loads(path.with_suffix(".json").read_text())
    for each in answers:
        first = each[0] if isinstance(each, list) else each
        assert type(first) is getattr(firth, type(first).__name__)


def flattened(value):
    items = value.values() if isinstance(value, dict) else value
    nested = isinstance(value, list | dict)
    return [each for item in items for each in flattened(item)] if nested else [value]


@named("result-*")
def test_a_result_holds_and_shows_all_that_it_did(path, tmp_path):
    result = pickle.loads(path.read_bytes())
    expected = flattened(json.loads(path.with_suffix(".json").read_text()))
    for each in (result, pickle.loads(pickle.dumps(result))):
        found = flattened(json.loads(json.dumps(contents_of(each))))
        assert found == pytest.approx(expected, abs=1e-5)
    assert repr(result)
    if hasattr(result, "to_csv"):
        assert "<table" in result._repr_html_()
        result.to_csv(tmp_path / "a.csv")
    if isinstance(result, firth.Measurement | firth.Regression):
        assert firth.plot.error_bars(result).axes
    if isinstance(result, firth.Comparison):
        result.report(tmp_path / "a.html")
