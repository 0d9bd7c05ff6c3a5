"""Cut a model down for shipping."""

from typing import get_args

import numpy as np

from firth.api.load import as_model, opened
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, spans
from firth.engines.threads import serial_blas
from firth.errors import warn
from firth.models.base import Model
from firth.models.shrunk import NumberType, ShrunkModel
from firth.models.svd import SvdModel
from firth.search.index import Index
from firth.settings import PathLike, check_choice, check_number

# Neighbours are compared for this many words, evenly spaced.
_ASKED = 1000


def shrink(
    model: Model | PathLike,
    *,
    max_words: int | None = None,
    dim: int | None = None,
    dtype: NumberType = "int8",
) -> ShrunkModel:
    """Make a small copy of a model, with no counts.

    Args:
        model: A model, or the path of one or of a vector file.
        max_words: Keep only this many of the commonest words.
        dim: Keep this many dimensions: an SVD's first, or any other model's principal ones.
        dtype: How a number is stored. Each word's are scaled to fill that range.

    Returns:
        A `ShrunkModel`, whose `neighbours_kept` says what shrinking cost.

    Example:
        >>> firth.shrink("model", max_words=100, dtype="int8").save("small")
    """
    check_choice("dtype", dtype, get_args(NumberType))
    held = opened(model)
    whole = as_model(held if isinstance(held, Model | Index) else model, "shrink")
    size = len(whole) if max_words is None else check_number("max_words", max_words, int, low=1)
    dim = whole.dim if dim is None else check_number("dim", dim, int, low=1, high=whole.dim)
    if isinstance(held, Index):
        warn("Only the index's word vectors are kept, and not its documents.")
    if isinstance(whole, SvdModel) and whole.settings.get("subwords"):
        warn("The words keep their vectors, but the small model has none for unseen words.")
    seen, first = whole.vocabulary, slice(size)
    frequencies = None if seen.frequencies is None else seen.frequencies[first]
    vocabulary = Vocabulary(seen.words[first], frequencies, seen.tokenizer, keys=seen.keys[first])
    with serial_blas:
        vectors = _reduced(whole, first, dim)
        scales = np.abs(vectors).max(axis=1) / np.float32(127 if dtype == "int8" else 1)
        codes = vectors / np.where(scales > 0, scales, 1)[:, None]
        codes = (np.rint(codes) if dtype == "int8" else codes).astype(dtype)
        corpus = whole.corpus if frequencies is not None else {}
        small = ShrunkModel(vocabulary, codes, scales, whole.settings, corpus)
        small.neighbours_kept = _share_kept(whole, small)
    return small


def _reduced(model: Model, words: slice, dim: int) -> Array:
    if dim == model.dim:
        return model.space.rows(words)
    if isinstance(model, SvdModel):
        return model.truncate(dim).space.rows(words)
    unit = model.space.unit(words)
    gram = sum(unit[part].T @ unit[part].astype(np.float64) for part in spans(len(unit), 8192))
    axes = np.linalg.eigh(gram)[1][:, ::-1][:, :dim]
    return np.asarray(model.space.rows(words) @ axes.astype(np.float32))


def _share_kept(whole: Model, small: Model) -> float:
    """Of the ten nearest among the words that are kept."""
    usable = np.flatnonzero(small.space.lengths)
    asked = [small.words[row] for row in usable[:: -(-len(usable) // _ASKED) or 1]]
    before, after = (each.similar_many(asked, max_words=len(small)) for each in (whole, small))
    pairs = [(dict(a).keys(), dict(b).keys()) for a, b in zip(before, after, strict=True)]
    total = sum(len(a) for a, _ in pairs)
    return sum(len(a & b) for a, b in pairs) / total if total else 1.0
