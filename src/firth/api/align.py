"""Rotate one model's vectors onto another's."""

from collections.abc import Iterable

import numpy as np

from firth.api.load import as_model
from firth.errors import InputError, plural, warn
from firth.models.base import Model, imported
from firth.models.rotation import rotate, rotation_onto, shared_rows
from firth.models.svd import SvdModel
from firth.storage.layout import PathLike


def align(
    model: Model | PathLike, target: Model | PathLike, *, words: Iterable[str] | None = None
) -> Model:
    """`model`, turned by orthogonal Procrustes so that its vectors compare with `target`'s.

    No cosine within it changes. The rotation is fitted to the unit vectors of the words that both
    have, or of `words`. An SVD model stays one; any other keeps only its words and vectors.
    """
    model, target = as_model(model, "align"), as_model(target, "align")
    if model.dim > target.dim:
        raise InputError(
            f"A model of {model.dim} dimensions cannot be turned into {target.dim}. "
            "Align the smaller onto the larger."
        )
    if isinstance(model, SvdModel):
        model = model.with_parts(rotation=None)
    rows, places = shared_rows(model, target)
    if words is not None:
        chosen = np.isin(
            rows, [row for row in map(model.vocabulary.find, words) if row is not None]
        )
        if not chosen.any():
            raise InputError("None of the words to align by is in both models.")
        rows, places = rows[chosen], places[chosen]
    if len(rows) < model.dim:
        warn(f"{plural(len(rows), 'shared word')} cannot fix a rotation in {model.dim} dimensions.")
    rotation = rotation_onto(model, target, rows, places)
    if isinstance(model, SvdModel) and model.dim == target.dim:
        return model.with_parts(rotation=rotation)
    return imported(model.vocabulary, rotate(model.vectors, rotation))
