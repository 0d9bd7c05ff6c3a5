"""A space for uses in which the uses of different words lie apart.

Two senses differ as two words do, and the text says which word each use is of. So a linear
discriminant analysis, with the words as its classes, finds what matters in a use's surroundings
without any labelled sense.
"""

import numpy as np
from scipy.linalg import eigh

from firth.analysis.uses import Uses
from firth.engines.arrays import Array, spans, unit_rows

# It is fitted to this many uses of each of the commonest words that have the smaller number.
_WORDS, _USES_EACH, _FEWEST_USES = 10_000, 24, 10
# A context's vector is cut to this many dimensions, and a use's to the second number.
_CONTEXT_DIM, _USE_DIM = 100, 150
# The words at up to this distance also count by their place, which carries the grammar.
_PLACED = 2
_RIDGE, _POWER, _USES_AT_ONCE = 0.01, 0.35, 2048
# In text that only repeats itself, all the variance within a word is rounding.
_ROUNDING = 1e-3


class Discriminant:
    """Gives any use a vector.

    Attributes:
        words: The direction of the mean use of each of the commonest words.
    """

    def __init__(self, uses: Uses):
        self._uses, frequencies, vectors = (
            uses,
            uses.vocabulary.known_frequencies("senses"),
            uses.centred,
        )
        if uses.dim > _CONTEXT_DIM:
            common = vectors[:_WORDS]
            vectors = vectors @ np.linalg.eigh(common.T @ common)[1][:, -_CONTEXT_DIM:]
        self._contexts = np.pad(vectors, ((0, 1), (0, 0)))
        self._weights = np.append(uses.weights, 0).astype(np.float32)
        size = min(
            max(int(np.count_nonzero(frequencies >= _FEWEST_USES)), 2), _WORDS, len(frequencies)
        )
        positions, owners = uses.spread(size, _USES_EACH)
        width = self._features(positions[:1]).shape[1]
        means, scatter = np.zeros((size, width)), np.zeros((width, width))
        for part in spans(len(positions), _USES_AT_ONCE):
            features, (words, firsts) = (
                self._features(positions[part]),
                np.unique(owners[part], return_index=True),
            )
            means[words] += np.add.reduceat(features, firsts)
            scatter += features.T @ features
        seen = np.bincount(owners, minlength=size).clip(1)[:, None]
        means /= seen
        within = (scatter - means.T @ (means * seen)) / max(len(positions) - size, 1)
        self._centre = means.mean(axis=0)
        means -= self._centre
        # Means of a few uses would differ by chance alone.
        between = means.T @ means / size - within * np.mean(1 / seen)
        ridge = (_RIDGE * np.trace(within) + _ROUNDING * np.trace(scatter) / len(positions)) / width
        ratios, axes = (
            each[..., -_USE_DIM:] for each in eigh(between, within + (ridge + 1e-9) * np.eye(width))
        )
        # An axis weighs more the better it tells words apart, but none may drown out the others.
        weights = np.minimum((ratios := ratios.clip(1e-6)) ** _POWER, ratios**-0.5)
        self._map = (axes * weights).astype(np.float32)
        self.words = unit_rows(means @ self._map)

    def vectors(self, positions: Array) -> Array:
        """A row for each use: of length 1, or zeros for one that has no context."""
        found = np.zeros((len(positions), self._map.shape[1]), np.float32)
        for part in spans(len(positions), _USES_AT_ONCE):
            features = self._features(positions[part])
            centred = (features - self._centre.astype(np.float32)) * features.any(
                axis=1, keepdims=True
            )
            found[part] = unit_rows(centred @ self._map)
        return found

    def _features(self, positions: Array) -> Array:
        """The direction of the whole window, with nearer words weighing more, and the nearest."""
        rows = self._uses.windows(positions)
        weights = self._weights[rows] * np.arange(1, rows.shape[2] + 1, dtype=np.float32) ** -0.5
        vectors = self._contexts[rows]
        window = unit_rows(np.einsum("usd,usdk->uk", weights, vectors))
        return np.hstack([window, vectors[:, :, :_PLACED].reshape(len(rows), -1)])
