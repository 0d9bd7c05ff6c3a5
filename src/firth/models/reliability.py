"""The chance that a neighbour would stay one in another sample of such text, of the same size.

It is a logistic regression on how far the neighbour stands out and on how often the two words were
seen, allowing for copies. `benchmarks/reliability.py` fits the coefficients to pairs of
independent samples, and checks them on other text.
"""

import numpy as np

from firth.data.tokens import repetition
from firth.engines.arrays import Array
from firth.engines.threads import serial_blas
from firth.models.space import Space
from firth.models.vectors import Vectors

COEFFICIENTS = np.array(
    [-6.532, 0.226, 0.327, -0.06, 1.816, 3.412, 0.922, -0.963, -0.42, 0.375, 0.595, -0.36]
)
# Repeatability is judged on every tenth of this many of the commonest words.
_COMMONEST = 1000
# Their neighbours are nearly all among this many, and looking no further keeps it quick.
_CANDIDATES = 10_000


def features(model: Vectors, row: int, n: int) -> tuple[Array, Array]:
    """The rows of a word's n nearest neighbours, and a line of features for each."""
    return _features(model, model.space, row, n, model.space.dots(model.space.unit([row])[0]))


def _features(model: Vectors, space: Space, row: int, n: int, dots: Array) -> tuple[Array, Array]:
    """`space` has the model's first words, and `dots` their products with the word's direction."""
    usable = space.lengths > 0
    usable[row] = False
    others = np.flatnonzero(usable)
    cosines, depth = space.as_cosines(dots)[others], min(10 * n, len(others))
    near = np.argpartition(-cosines, depth - 1)[:depth]
    near = near[np.lexsort((near, -cosines[near]))]
    # Cosines are measured by their own spread, which follows the number of dimensions.
    scores = (cosines[near] - cosines.mean()) / max(cosines.std(), 1e-6)
    first, rows = scores[:n], others[near[:n]]
    seen = model.vocabulary.known_frequencies("Reliability")
    own, theirs = (
        np.log(np.clip(seen[at] / repetition(model.corpus), 1, 3000)) for at in (row, rows)
    )
    # Each margin is over a rank past the last place: just past it, further, and far.
    margins = [first - scores[min(times * n, depth - 1)] for times in (1, 3, 10)]
    rarer = np.minimum(own, theirs)
    columns = [1, own, theirs, rarer, np.log(first.clip(0.1)), cosines[near[:n]]]
    columns += [*map(np.sqrt, margins), rarer * np.sqrt(margins[1]), np.log(n), np.log(len(usable))]
    return rows, np.column_stack(np.broadcast_arrays(*columns))


def chances(lines: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-lines @ COEFFICIENTS)))


def expected_repeatability(model: Vectors) -> float | None:
    """The mean reliability of common words' ten neighbours, if this kind of model has one."""
    if _why_uncalibrated(model):
        return None
    space = model.space.first(_CANDIDATES)
    if np.count_nonzero(space.lengths) < 2:
        return None
    rows = [row for row in range(0, min(_COMMONEST, len(model)), 10) if space.lengths[row]]
    with serial_blas:
        dots = space.dots(space.unit(rows))
    found = [
        chances(_features(model, space, row, 10, each)[1])
        for row, each in zip(rows, dots, strict=True)
    ]
    return float(np.mean(np.concatenate(found))) if found else None


def why_unreliable(model: Vectors) -> str | None:
    """Why the coefficients do not hold for this model, unless they do."""
    alone = np.count_nonzero(model.space.lengths) < 2
    return _why_uncalibrated(model) or ("it has no two words to compare" if alone else None)


def _why_uncalibrated(model: Vectors) -> str | None:
    settings = model.settings
    of_running_text = "window" in settings and model.corpus and not settings["baskets"]
    if settings["method"] != "svd" or not of_running_text:
        return "it was not made by the SVD from running text"
    if settings.get("subwords") or settings.get("prior"):
        return "its neighbours also come from spelling or a prior, which another sample would share"
    return None
