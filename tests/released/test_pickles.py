"""Pickles as each release wrote them. They are never written again."""

import json
import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

import firth
from surface import NEW_TEXTS, TEXTS

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
SAVED = Path(__file__).parent.parent / "saved"


def named(*patterns):
    paths = [path for each in patterns for path in sorted(SAVED.glob(f"*/pickles/{each}.pickle"))]
    assert paths
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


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
