"""Rotate one model's vectors onto another's."""

from collections.abc import Iterable

import numpy as np

from firth.api.load import as_model
from firth.errors import InputError, plural, warn
from firth.models.base import Model, imported
from firth.models.rotation import rotate, rotation_onto, shared_rows
from firth.models.svd import SvdModel
from firth.settings import PathLike


def align(
    model: Model | PathLike, target: Model | PathLike, *, words: Iterable[str] | None = None
) -> Model:
    """Rotate one model's vectors onto another's, by orthogonal Procrustes.

    No cosine within the model changes.

    Args:
        model: The model to rotate, or its path.
        target: The model to rotate it onto, or its path.
        words: Fit the rotation to these words, and not to all that both models have.

    Returns:
        The rotated model. An SVD model of the target's dimension stays one; any other keeps only
        its words and vectors.

    Example:
        >>> turned = firth.align(firth.train("corpus.txt", dim=10, window=2), "model")
    """
    model, target = as_model(model, "align"), as_model(target, "align")
    if model.dim > target.dim:
        raise InputError(
            f"A model of {model.dim} dimensions cannot be turned into {target.dim}. "
            "Align the smaller onto the larger."
        )
    if isinstance(model, SvdModel):
        model = model._rotated(None)
    rows, places = shared_rows(model, target)
    if words is not None:
        chosen = np.isin(
            rows, [row for row in map(model._vocabulary.find, words) if row is not None]
        )
        if not chosen.any():
            raise InputError("None of the words to align by is in both models.")
        rows, places = rows[chosen], places[chosen]
    if len(rows) < model.dim:
        warn(f"{plural(len(rows), 'shared word')} cannot fix a rotation in {model.dim} dimensions.")
    rotation = rotation_onto(model, target, rows, places)
    if isinstance(model, SvdModel) and model.dim == target.dim:
        return model._rotated(rotation)
    return imported(model._vocabulary, rotate(model.vectors, rotation))
