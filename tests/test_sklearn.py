import pickle

import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

import firth
import samples
from firth.sklearn import LsaVectorizer, MeanVectorizer

TEXTS = samples.sentences(200)
KINDS = [samples.KIND_OF[text.split()[2]] for text in TEXTS]


@pytest.mark.parametrize("vectorizer", [LsaVectorizer(), MeanVectorizer()])
def test_a_grid_search_over_a_pipeline(vectorizer):
    pipeline = Pipeline([("text", vectorizer), ("model", LogisticRegression())])
    grid = GridSearchCV(pipeline, {"text__dim": [1, 8]}, cv=2, error_score="raise").fit(
        TEXTS, KINDS
    )
    assert grid.best_params_ == {"text__dim": 8}
    assert grid.predict(["a furry cat", "sharp saw"]).tolist() == ["animal", "tool"]


@pytest.mark.parametrize("kind", ["lsa", "path", "model"])
def test_cloning_pickling_and_feature_names(saved, kind):
    model = saved if kind == "path" else firth.load(saved)
    vectorizer = LsaVectorizer(8) if kind == "lsa" else MeanVectorizer(model)
    with pytest.raises(NotFittedError):
        vectorizer.transform(TEXTS)
    expected = vectorizer.fit_transform(iter(TEXTS))
    copy = pickle.loads(pickle.dumps(vectorizer))
    for other in (copy, clone(vectorizer).fit(TEXTS), clone(copy).fit(TEXTS)):
        assert_array_equal(other.transform(TEXTS), expected)
    frame = clone(vectorizer.set_output(transform="pandas")).fit(TEXTS).transform(["cat", None])
    assert list(frame.columns) == [f"{type(vectorizer).__name__.lower()}{n}" for n in range(8)]
    assert not frame.iloc[1].any()
