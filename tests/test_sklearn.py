import pickle

import pandas
import pyarrow
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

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


@pytest.mark.parametrize("vectorizer", [LsaVectorizer(4), MeanVectorizer(dim=4)])
def test_a_data_frame_keeps_its_index(vectorizer):
    frame = pandas.DataFrame({"text": TEXTS, "place": range(200)}).sample(150, random_state=0)
    columns = ColumnTransformer([("text", vectorizer, "text")], remainder="passthrough")
    found = columns.set_output(transform="pandas").fit_transform(frame)
    pandas.testing.assert_frame_equal(found, columns.transform(frame))
    assert list(found.index) == list(found["remainder__place"]) == list(frame.index)


def test_options_may_not_contradict_a_parameter(model):
    with pytest.raises(firth.SettingError, match="dim is 4, but options sets it to 2"):
        LsaVectorizer(4, options={"dim": 2}).fit(TEXTS)
    assert LsaVectorizer(options={"dim": 2}).fit_transform(TEXTS).shape == (200, 2)
    with pytest.warns(firth.FirthWarning, match="ignores dim"):
        MeanVectorizer(model, dim=2).fit(TEXTS)
    with pytest.warns(firth.FirthWarning, match="max_df is a share"):
        LsaVectorizer(2, max_df=1).fit(TEXTS)


def test_arrow_arrays_and_the_type_that_the_tags_promise():
    vectorizer, texts = LsaVectorizer(4), [*TEXTS, None]
    expected = vectorizer.fit_transform(texts)
    for array in (pyarrow.array(texts), pyarrow.chunked_array([texts[:9], texts[9:]])):
        assert_array_equal(vectorizer.fit_transform(array), expected)
    assert get_tags(vectorizer).transformer_tags.preserves_dtype == [expected.dtype.name]
