"""Transformers for scikit-learn, from texts to dense vectors."""

import inspect
from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self

import numpy as np

from firth.api.index import index
from firth.api.load import as_model
from firth.api.train import train
from firth.engines.arrays import Array
from firth.errors import InputError, SettingError, listed, missing, warn
from firth.models.base import Model
from firth.models.folding import Folding
from firth.search.index import folding_of
from firth.settings import DocumentCounting
from firth.settings.recipes import INDEX_RECIPE
from firth.settings.weighting import Scheme

try:
    from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
    from sklearn.utils.validation import check_is_fitted
except ImportError as error:
    raise missing("scikit-learn", "firth.sklearn") from error

__all__ = ["LsaVectorizer", "MeanVectorizer"]


class _Vectorizer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """What is fitted is plain arrays and words, so it pickles."""

    normalize: bool
    options: dict[str, Any] | None

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        self.folding_ = self._fit(_documents(X))
        self._n_features_out = self.folding_.rows.shape[1]
        return self

    def transform(self, X: Iterable[Any]) -> Array:
        check_is_fitted(self)
        return self._vectors(_documents(X))

    def fit_transform(self, X: Iterable[Any], y: object = None) -> Array:
        # Not through `transform`, which would make a data frame without the index of X.
        documents = _documents(X)
        self.fit(documents)
        return self._vectors(documents)

    def _vectors(self, documents: list[Any]) -> Array:
        rows = [self.folding_.vector(document) for document in documents]
        vectors = np.array(rows, np.float32).reshape(-1, self._n_features_out)
        if self.normalize:
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-30)
        return vectors

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def _changed(self, *names: str) -> list[str]:
        defaults = inspect.signature(type(self)).parameters
        return [name for name in names if not _same(getattr(self, name), defaults[name].default)]

    def _keywords(self, *names: str) -> dict[str, Any]:
        """These parameters, and `options`, which may not contradict them."""
        options = self.options or {}
        for name in self._changed(*names):
            if name in options and not _same(options[name], getattr(self, name)):
                raise SettingError(
                    f"{name} is {getattr(self, name)!r:.40}, but options sets it to "
                    f"{options[name]!r:.40}. Give it once."
                )
        return {name: getattr(self, name) for name in names} | options

    def _fit(self, documents: list[Any]) -> Folding:
        raise NotImplementedError


class LsaVectorizer(_Vectorizer):
    """A scikit-learn transformer from texts to their vectors in latent semantic analysis.

    The parameters are those of `firth.index`, and `options` is a dictionary of any others. With
    `normalize`, each row has length 1.
    """

    def __init__(
        self,
        dim: int | None = None,
        *,
        scheme: Scheme = INDEX_RECIPE["scheme"],
        min_df: int = DocumentCounting.min_df,
        max_df: float = DocumentCounting.max_df,
        stop_words: list[str] | None = None,
        normalize: bool = True,
        options: dict[str, Any] | None = None,
    ):
        self.dim = dim
        self.scheme = scheme
        self.min_df = min_df
        self.max_df = max_df
        self.stop_words = stop_words
        self.normalize = normalize
        self.options = options

    def _fit(self, documents: list[Any]) -> Folding:
        given = self._keywords("dim", "scheme", "min_df", "max_df", "stop_words")
        if isinstance(given["max_df"], Integral) and given["max_df"] == 1:
            warn(
                "max_df is a share here, so 1 allows every document, and not one as in "
                "scikit-learn. Write 1.0 to say that you mean this."
            )
        return folding_of(index(iter(documents), **given))


class MeanVectorizer(_Vectorizer):
    """A scikit-learn transformer from texts to a weighted mean of their word vectors.

    `model` is a model or its path. Without one, `fit` trains on its texts with `dim`, `min_count`
    and the dictionary `options` of `firth.train`. With `normalize`, each row has length 1.
    """

    def __init__(
        self,
        model: Any = None,
        *,
        dim: int = 100,
        min_count: int = 2,
        normalize: bool = True,
        options: dict[str, Any] | None = None,
    ):
        self.model = model
        self.dim = dim
        self.min_count = min_count
        self.normalize = normalize
        self.options = options

    def __sklearn_clone__(self) -> Self:
        # A model never changes, and its mapped files cannot be copied.
        other = type(self)(**self.get_params(deep=False))
        if hasattr(self, "_sklearn_output_config"):
            other._sklearn_output_config = dict(self._sklearn_output_config)
        return other

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if isinstance(self.model, Model):
            own, fitted = Folding.mean_of(self.model), state.get("folding_")
            same = fitted and fitted.vocabulary.words == own.vocabulary.words
            # One object is pickled once.
            state["model"] = (
                fitted if fitted and same and np.array_equal(fitted.rows, own.rows) else own
            )
        return state

    def _fit(self, documents: list[Any]) -> Folding:
        if self.model is None:
            return Folding.mean_of(train(iter(documents), **self._keywords("dim", "min_count")))
        if unused := self._changed("dim", "min_count", "options"):
            warn(f"With a model, MeanVectorizer trains nothing, and ignores {listed(unused)}.")
        if isinstance(self.model, Folding):
            return self.model
        return Folding.mean_of(as_model(self.model, "MeanVectorizer"))


def _same(a: object, b: object) -> bool:
    return bool(np.array_equal(np.asarray(a, object), np.asarray(b, object)))


def _documents(X: Any) -> list[Any]:
    if isinstance(X, str) or getattr(X, "ndim", 1) != 1:
        raise InputError("Expected a list or one column of texts, as in frame['text'].")
    if hasattr(X, "isna"):
        X = X.to_numpy(object, na_value=None)
    items = X.to_pylist() if hasattr(X, "to_pylist") else X
    documents = [None if isinstance(item, float) else item for item in items]
    blank: Any = "" if any(isinstance(item, str) for item in documents) else []
    return [blank if item is None else item for item in documents]
