"""Choose the n largest of many scores."""

import numpy as np

from firth.engines.arrays import Array
from firth.errors import SettingError


def check_n(n: int) -> int:
    if isinstance(n, bool) or not isinstance(n, int | np.integer) or n < 1:
        raise SettingError(f"-n must be a whole number, at least 1; it is {n!r}.")
    return n


def best(scores: Array, n: int) -> list[tuple[int, float]]:
    """The places and values of the n largest scores above -inf, largest first, ties by place."""
    chosen = top(scores, check_n(n))
    return list(zip(chosen.tolist(), scores[chosen].tolist(), strict=True))


def top(scores: Array, n: int) -> Array:
    """The places of the n largest scores above -inf, largest first, ties by place."""
    tops, width = scores, 16 * n + 1024
    if len(scores) > 4 * width:
        # Each column's largest is found in one quick pass, and n of those bound the answer.
        tops = scores[: len(scores) // width * width].reshape(-1, width).max(axis=0)
    floor = np.partition(tops, -n)[-n] if n < len(tops) else -np.inf
    candidates = np.flatnonzero(scores >= floor if floor > -np.inf else scores > floor)
    return np.asarray(
        candidates[np.argsort(-scores[candidates], kind="stable")[: min(n, len(scores))]]
    )
