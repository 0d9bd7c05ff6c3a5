"""Orthogonal Procrustes: the rotation that best lays one model's vectors on another's."""

import numpy as np

from firth.data.vectors import Vectors
from firth.engines.arrays import Array, spans
from firth.engines.threads import serial_blas
from firth.engines.top import best
from firth.errors import InputError
from firth.results.rows import Neighbour

_CHUNK = 8192


def shared_rows(model: Vectors, target: Vectors) -> tuple[Array, Array]:
    """The rows, in each, of the words that have a vector in both."""
    places = model._vocabulary.places_in(target._vocabulary)
    rows = np.flatnonzero((model._lengths > 0) & (np.append(target._lengths, 0)[places] > 0))
    if not len(rows):
        raise InputError("The two models share no word, so they cannot be aligned.")
    return rows, places[rows]


def rotation_onto(model: Vectors, target: Vectors, rows: Array, places: Array) -> Array:
    """Fitted to unit vectors, in a square as wide as the wider model."""
    size = max(model.dim, target.dim)
    products = np.zeros((size, size))
    with serial_blas:
        for part in spans(len(rows), _CHUNK):
            products[: model.dim, : target.dim] += model._unit(rows[part]).T @ target._unit(
                places[part]
            )
    return nearest_rotation(products)


def nearest_rotation(square: Array) -> Array:
    with serial_blas:
        left, _, right = np.linalg.svd(square)
        return np.asarray(left @ right)


def rotate(vectors: Array, rotation: Array) -> Array:
    with serial_blas:
        return np.asarray(vectors @ rotation[: vectors.shape[1]].astype(np.float32))


def least_alike(model: Vectors, target: Vectors, min_count: int, n: int) -> list[Neighbour]:
    """The shared words whose two vectors have the lowest cosine, once the models are aligned."""
    rows, places = shared_rows(model, target)
    distances = -np.einsum("ij,ij->i", model._unit(rows), target._unit(places)).astype(np.float64)
    for vectors, chosen in ((model, rows), (target, places)):
        if (frequencies := vectors._vocabulary.frequencies) is not None:
            distances[frequencies[chosen] < min_count] = -np.inf
    return [Neighbour(model.words[rows[at]], -score) for at, score in best(distances, n)]
