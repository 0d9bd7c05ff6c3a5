"""Rotations of vectors."""

import numpy as np

from firth.engines.arrays import Array
from firth.engines.threads import serial_blas


def nearest_rotation(square: Array) -> Array:
    with serial_blas:
        left, _, right = np.linalg.svd(square)
        return np.asarray(left @ right)


def rotate(vectors: Array, rotation: Array) -> Array:
    with serial_blas:
        return np.asarray(vectors @ rotation[: vectors.shape[1]].astype(np.float32))
