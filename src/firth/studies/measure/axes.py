"""An axis between two sets of seed words, and checks on how well they define it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, listed, warn
from firth.models.vectors import Vectors
from firth.models.weat import with_vectors
from firth.results.contract import Answers

# Sound seeds often stray a little past the middle, so only one that lies further gets a warning.
_ASTRAY = 0.2
# Two poles are separate topics if all their seeds lie this far toward their own sides, or if this
# many at each pole, and this share of all, lie on their own sides at all.
_CLEARLY_AT_HOME = 0.5
_FEWEST_FOR_A_TOPIC, _SHARE_FOR_A_TOPIC = 3, 0.75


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

    `position` is where the other seeds place the word, from -1 at or beyond the low pole to 1 at or
    beyond the high one. It allows for a counterpart at the other pole, as "she" is to "he". `turn`
    is the angle in degrees by which the axis moves, and `shift` the largest change in any lean.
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
        found, astray = Answers[Seed](), []
        for pole, rows in self._rows.items():
            sign, other = (-1, self._rows["high"]) if pole == "low" else (1, self._rows["low"])
            partners = _partners(rows @ other.T)
            for at, word in enumerate(self._poles[pole]):
                if len(rows) == 1:
                    found.append(Seed(word, pole, None, None, None))
                    continue
                rest = self._rows | {pole: np.delete(rows, at, axis=0)}
                direction = _unit(rest["high"].mean(axis=0) - rest["low"].mean(axis=0))
                fit = _fit_to_pole(rows[at], rest[pole], other, partners.get(at))
                position = sign * float(np.clip(fit, -1, 1))
                if fit < -_ASTRAY:
                    astray.append(word)
                shift = float(np.abs(means @ (direction - self.direction)).max(initial=0))
                found.append(Seed(word, pole, position, angle(direction, self.direction), shift))
        if astray:
            warn(f"These seed words lie nearer to the other pole than their own: {listed(astray)}.")
        return found


def _partners(cosines: Array) -> dict[int, int]:
    """Match rows with columns one to one, the closest pair first."""
    partners: dict[int, int] = {}
    for cell in np.argsort(-cosines, axis=None, kind="stable").tolist():
        row, column = divmod(cell, cosines.shape[1])
        if row not in partners and column not in partners.values():
            partners[row] = column
    return partners


def _fit_to_pole(seed: Array, own: Array, other: Array, partner: int | None) -> float:
    """Where a seed lies between the other pole, at -1, and the rest of its own, at 1.

    `partner` is its row of `other`, when the two poles' seeds are matched one to one by cosine.
    "He" shares far more with "she" than with "man", so on an axis that has "she" and lacks "he" it
    is pulled across. It is therefore also placed on the axis that lacks both, by itself and by its
    distance from its partner, and the best of the three places counts.
    """
    home = own.mean(axis=0)
    alone = float(_between(seed, other.mean(axis=0), home))
    if partner is None or _are_separate_topics(own, other):
        return alone
    away = np.delete(other, partner, axis=0).mean(axis=0) if len(other) > 1 else other[0]
    unpaired, opposite = _between(np.array([seed, other[partner]]), away, home).tolist()
    if np.array_equal(seed, other[partner]):
        # The word was given for both poles, and can belong to only one.
        return float(unpaired)
    return float(max(alone, unpaired, (unpaired - opposite) / 2))


def _are_separate_topics(a: Array, b: Array) -> bool:
    """Whether the seeds keep to their sides when each is left out, as counterparts would not."""
    if min(len(a), len(b)) < 2:
        return False
    of_a, of_b = _left_out(a, b), _left_out(b, a)
    if min(of_a.min(), of_b.min()) > _CLEARLY_AT_HOME:
        return True
    # A few of them may be misplaced too.
    kept_a, kept_b = a[of_a > 0], b[of_b > 0]
    return bool(
        min(len(kept_a), len(kept_b)) >= _FEWEST_FOR_A_TOPIC
        and len(kept_a) + len(kept_b) >= _SHARE_FOR_A_TOPIC * (len(a) + len(b))
        and min(_left_out(kept_a, kept_b).min(), _left_out(kept_b, kept_a).min()) > 0
    )


def _left_out(own: Array, other: Array) -> Array:
    """Where each seed lies between the other pole, at -1, and the rest of its own, at 1."""
    return _between(own, other.mean(axis=0), (own.sum(axis=0) - own) / (len(own) - 1))


def _between(points: Array, start: Array, end: Array) -> Array:
    """Where points lie along the line from `start`, at -1, to `end`, at 1."""
    span = end - start
    along = ((2 * points - start - end) * span).sum(axis=-1)
    return np.asarray(along / np.square(span).sum(axis=-1).clip(1e-18))


def angle(a: Array, b: Array) -> float:
    """In degrees, between two directions of length 1."""
    return math.degrees(math.acos(float(np.clip(a @ b, -1, 1))))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-20))
