"""An axis between two sets of seed words, and checks on how well they define it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from firth.data.answers import Answers
from firth.data.vectors import Vectors
from firth.engines.arrays import Array
from firth.errors import InputError, listed, warn
from firth.models.weat import with_vectors


class Pole(NamedTuple):
    """One end of an axis: "low" or "high", and those of its seed words that have a vector.

    `coherence` is their mean cosine with each other, and `across` that with the other pole's. Both
    leave out what all words share, so unrelated words give about 0.
    """

    pole: str
    words: list[str]
    coherence: float | None
    across: float


class Seed(NamedTuple):
    """What happens to an axis without one of its seed words. For a pole's only word, all is None.

    `position` is where the word then lies, with the low pole at -1 and the high one at 1. `turn` is
    the angle in degrees by which the axis moves, and `shift` the largest change in a word's lean.
    """

    word: str
    pole: str
    position: float | None
    turn: float | None
    shift: float | None


class Axis:
    """`direction` has length 1, and runs between the means of the poles' unit vectors."""

    def __init__(self, space: Vectors, low: Iterable[str], high: Iterable[str], prefix: str = "--"):
        self._poles = {
            "low": with_vectors(space, low, f"{prefix}low"),
            "high": with_vectors(space, high, f"{prefix}high"),
        }
        self._rows = {k: np.array([*v.values()], np.float64) for k, v in self._poles.items()}
        span = self._rows["high"].mean(axis=0) - self._rows["low"].mean(axis=0)
        if np.linalg.norm(span) < 1e-6:
            raise InputError(f"{prefix}low and {prefix}high have the same words, and give no axis.")
        self.direction: Array = span / np.linalg.norm(span)

    def poles(self, centre: Array) -> list[Pole]:
        rows = {pole: _unit(vectors - centre) for pole, vectors in self._rows.items()}
        across, found = float(rows["low"].mean(axis=0) @ rows["high"].mean(axis=0)), Answers[Pole]()
        for pole, unit in rows.items():
            pairs = (unit @ unit.T)[np.triu_indices(len(unit), 1)]
            coherence = float(pairs.mean()) if len(pairs) else None
            found.append(Pole(pole, list(self._poles[pole]), coherence, across))
        return found

    def seeds(self, means: Array) -> list[Seed]:
        """`means` has the mean use behind each lean."""
        found = Answers[Seed]()
        for pole, rows in self._rows.items():
            for at, word in enumerate(self._poles[pole]):
                if len(rows) == 1:
                    found.append(Seed(word, pole, None, None, None))
                    continue
                rest = self._rows | {pole: np.delete(rows, at, axis=0)}
                low, high = rest["low"].mean(axis=0), rest["high"].mean(axis=0)
                direction, length = _unit(high - low), max(np.linalg.norm(high - low), 1e-9)
                position = float((2 * rows[at] - low - high) @ direction / length)
                shift = float(np.abs(means @ (direction - self.direction)).max(initial=0))
                found.append(Seed(word, pole, position, angle(direction, self.direction), shift))
        if astray := [s.word for s in found if (s.position or 0) * (-1) ** (s.pole == "low") < 0]:
            warn(f"These seed words lie nearer to the other pole than their own: {listed(astray)}.")
        return found


def angle(a: Array, b: Array) -> float:
    """In degrees, between two directions of length 1."""
    return math.degrees(math.acos(float(np.clip(a @ b, -1, 1))))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-20))
