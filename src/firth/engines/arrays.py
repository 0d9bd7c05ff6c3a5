"""Array types and layouts that every layer shares."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
T = TypeVar("T")

CACHE_LINE = 64


def aligned_zeros(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    """An array that starts on a cache line."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    padded = np.zeros(size + CACHE_LINE, np.uint8)
    skip = -padded.ctypes.data % CACHE_LINE
    return padded[skip : skip + size].view(dtype).reshape(shape)


def aligned(array: Array) -> Array:
    """The array or, if it came over a network and does not start on a cache line, a copy."""
    if not array.ctypes.data % CACHE_LINE:
        return array
    copy = aligned_zeros(*array.shape, dtype=array.dtype)
    copy[:] = array
    return copy


def frozen(array: Array) -> Array:
    """A read-only view. Kernels then see one type for arrays in memory and mapped from disk."""
    view = np.asarray(array).view()
    view.flags.writeable = False
    return view


def spans(length: int, step: int) -> list[slice]:
    """Consecutive slices of `step` items that cover `length`."""
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]


def every_so_many(length: int, least: int) -> Array:
    """Evenly spaced places among `length`: at least `least` and under twice as many, or all."""
    step = max(length // least, 1)
    return np.arange(step // 2, length, step)


def shares(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """At most `count` consecutive runs of about one length."""
    return [items[run] for run in spans(len(items), -(-len(items) // count))]


def balanced_spans(offsets: Array, budget: int) -> list[slice]:
    """Cut rows into runs of about `budget` work, given the work done before each row and in all."""
    cuts = np.searchsorted(offsets, np.arange(budget, offsets[-1], budget))
    bounds = sorted({0, len(offsets) - 1, *cuts.tolist()})
    return [slice(start, stop) for start, stop in pairwise(bounds)]


def offsets_of(lengths: Array) -> Array:
    """Where each run starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def with_room(array: Array, used: int, more: int) -> Array:
    """The array or, if `more` items do not fit after its first `used`, a longer copy of those."""
    if used + more <= len(array):
        return array
    longer = np.empty(2 * used + more, array.dtype)
    longer[:used] = array[:used]
    return longer


def unit_rows(rows: Array) -> Array:
    """Each row at length 1. One that is next to nothing becomes zeros."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(np.divide(rows, lengths, out=np.zeros_like(rows), where=lengths > 1e-6))
