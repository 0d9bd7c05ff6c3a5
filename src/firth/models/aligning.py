"""Orthogonal Procrustes: the rotation that best lays one model's vectors on another's."""

from collections.abc import Iterable

import numpy as np

from firth.engines.arrays import Array, spans
from firth.engines.threads import serial_blas
from firth.engines.top import best
from firth.errors import InputError, plural, warn
from firth.models.base import Model, imported
from firth.models.space import Space, nearest_rotation, rotate
from firth.models.svd import SvdModel
from firth.results.rows import Neighbour

_CHUNK = 8192
# An update is fitted to this many of the commonest words, which hold still best.
_ANCHORS = 10_000


def aligned(model: Model, target: Model, words: Iterable[str] | None) -> Model:
    """The model rotated onto the target, by these words or by all that both have."""
    if model.dim > target.dim:
        raise InputError(
            f"A model of {model.dim} dimensions cannot be turned into {target.dim}. "
            "Align the smaller onto the larger."
        )
    if isinstance(model, SvdModel):
        model = _rotated(model, None)
    rows, places = _shared_rows(model.space, target.space)
    if words is not None:
        named = [row for row in map(model.vocabulary.find, words) if row is not None]
        chosen = np.isin(rows, named)
        if not chosen.any():
            raise InputError("None of the words to align by is in both models.")
        rows, places = rows[chosen], places[chosen]
    if len(rows) < model.dim:
        warn(f"{plural(len(rows), 'shared word')} cannot fix a rotation in {model.dim} dimensions.")
    rotation = _rotation_onto(model.space, target.space, rows, places)
    if isinstance(model, SvdModel) and model.dim == target.dim:
        return _rotated(model, rotation)
    return imported(model.vocabulary, rotate(model.vectors, rotation))


def facing(new: SvdModel, old: SvdModel) -> SvdModel:
    """An updated model, turned to face the way that it did before."""
    if new.dim < old.dim:
        old = _rotated(old.truncate(new.dim), None)
    anchors, targets = new.space.first(_ANCHORS), old.space.first(_ANCHORS)
    return _rotated(new, _rotation_onto(anchors, targets, *_shared_rows(anchors, targets)))


def least_alike(model: Model, target: Model, min_count: int, n: int) -> list[Neighbour]:
    """The shared words whose two vectors have the lowest cosine, once the models are aligned."""
    rows, places = _shared_rows(model.space, target.space)
    cosines = np.einsum("ij,ij->i", model.space.unit(rows), target.space.unit(places))
    distances = -cosines.astype(np.float64)
    for vectors, chosen in ((model, rows), (target, places)):
        if (frequencies := vectors.vocabulary.frequencies) is not None:
            distances[frequencies[chosen] < min_count] = -np.inf
    return [Neighbour(model.words[rows[at]], -score) for at, score in best(distances, n)]


def _rotated(model: SvdModel, rotation: Array | None) -> SvdModel:
    return model._with(model.stored.factors._replace(rotation=rotation))


def _shared_rows(model: Space, target: Space) -> tuple[Array, Array]:
    """The rows, in each, of the words that have a vector in both."""
    places = model.vocabulary.places_in(target.vocabulary)
    rows = np.flatnonzero((model.lengths > 0) & (np.append(target.lengths, 0)[places] > 0))
    if not len(rows):
        raise InputError("The two models share no word, so they cannot be aligned.")
    return rows, places[rows]


def _rotation_onto(model: Space, target: Space, rows: Array, places: Array) -> Array:
    """Fitted to unit vectors, in a square as wide as the wider model."""
    size = max(model.dim, target.dim)
    products = np.zeros((size, size))
    with serial_blas:
        for part in spans(len(rows), _CHUNK):
            own, theirs = model.unit(rows[part]), target.unit(places[part])
            products[: model.dim, : target.dim] += own.T @ theirs
    return nearest_rotation(products)
