"""A space for uses in which the uses of different words lie apart.

Two senses differ as two words do, and the text says which word each use is of. So a linear
discriminant analysis, with the words as its classes, finds what matters in a use's surroundings
without any labelled sense.
"""

from copy import copy

import numpy as np
from scipy.linalg import eigh

from firth.engines.arrays import Array, spans, unit_rows
from firth.studies.corpus.uses import Uses

# It is fitted to this many uses of each of the commonest words that have the smaller number.
_WORDS, _USES_EACH, _FEWEST_USES = 10_000, 24, 10
# A context's vector is cut to this many dimensions, and a use's to the second number.
_CONTEXT_DIM, _USE_DIM = 100, 150
# The words at up to this distance also count by their place, which carries the grammar.
_PLACED = 2
_RIDGE, _POWER, _USES_AT_ONCE = 0.01, 0.35, 2048
# In text that only repeats itself, all the variance within a word is rounding.
_ROUNDING = 1e-3
# At most this many of a word's collocates get a dimension of their own.
_COLLOCATES = 300


class Discriminant:
    """Gives any use a vector.

    Attributes:
        words: The direction of the mean use of each of the commonest words.
    """

    def __init__(self, uses: Uses):
        self._uses, vectors = uses, uses.centred
        if uses.dim > _CONTEXT_DIM:
            common = vectors[:_WORDS]
            vectors = vectors @ np.linalg.eigh(common.T @ common)[1][:, -_CONTEXT_DIM:]
        self._contexts = np.pad(vectors, ((0, 1), (0, 0)))
        self._weights = np.append(uses.weights, 0).astype(np.float32)
        frequent = int(np.count_nonzero(uses.totals >= _FEWEST_USES))
        size = min(max(frequent, 2), _WORDS, len(uses.vocabulary))
        positions, owners = uses.spread(size, _USES_EACH)
        width = self._features(positions[:1]).shape[1]
        means, scatter = np.zeros((size, width)), np.zeros((width, width))
        for part in spans(len(positions), _USES_AT_ONCE):
            features = self._features(positions[part])
            words, firsts = np.unique(owners[part], return_index=True)
            means[words] += np.add.reduceat(features, firsts)
            scatter += features.T @ features
        seen = np.bincount(owners, minlength=size).clip(1)[:, None]
        means /= seen
        within = (scatter - means.T @ (means * seen)) / max(len(positions) - size, 1)
        self._centre = means.mean(axis=0)
        means -= self._centre
        # Means of a few uses would differ by chance alone.
        between = means.T @ means / size - within * np.mean(1 / seen)
        rounding = _ROUNDING * scatter.diagonal() / len(positions)
        self._map = _axes(between, within, rounding)
        window = slice(self._contexts.shape[1])
        self._topic_map = _axes(between[window, window], within[window, window], rounding[window])
        self.words = unit_rows(means @ self._map)

    def among(self, uses: Uses) -> "Discriminant":
        """The same space, for the uses of a target."""
        other = copy(self)
        other._uses = uses
        return other

    def has_context(self, positions: Array) -> Array:
        """Whether each use has a word with a vector in its window."""
        known, found = np.asarray(self._contexts.any(axis=1)), np.zeros(len(positions), bool)
        for part in spans(len(positions), _USES_AT_ONCE):
            found[part] = known[self._uses.windows(positions[part])].any(axis=(1, 2))
        return found

    def vectors(self, positions: Array) -> tuple[Array, Array]:
        """Unit rows for the surroundings and the topics of these uses, which must have a context.

        The surroundings include the nearest words in their places. The topic is the window alone.
        """
        surroundings = np.zeros((len(positions), self._map.shape[1]), np.float32)
        topics = np.zeros((len(positions), self._topic_map.shape[1]), np.float32)
        for part in spans(len(positions), _USES_AT_ONCE):
            centred = self._features(positions[part]) - self._centre.astype(np.float32)
            surroundings[part] = unit_rows(centred @ self._map)
            topics[part] = unit_rows(centred[:, : len(self._topic_map)] @ self._topic_map)
        return surroundings, topics

    def _features(self, positions: Array) -> Array:
        """The direction of the whole window, with nearer words weighing more, and the nearest."""
        rows = self._uses.windows(positions)
        weights = self._weights[rows] * _nearness(rows)
        vectors = self._contexts[rows]
        window = unit_rows(np.einsum("usd,usdk->uk", weights, vectors))
        return np.hstack([window, vectors[:, :, :_PLACED].reshape(len(rows), -1)])


class UseSpace:
    """The space in which one word's uses are clustered.

    A use's surroundings count for half. Alone, they often part uses by their grammar, so its topic
    counts for a quarter. The last quarter says which of the word's collocates it has, because a
    small text gives a rare collocate too poor a vector to be recognised by.

    Args:
        discriminant: It gives the surroundings and the topic.
        uses: The text.
        positions: The uses from which the collocates are chosen.
    """

    def __init__(self, discriminant: Discriminant, uses: Uses, positions: Array):
        self._discriminant, self._uses = discriminant, uses
        frequencies, contexts = uses.totals, uses.contexts(positions)[1]
        counts = np.bincount(contexts, minlength=len(frequencies))
        # This is pointwise mutual information, smoothed so that a rare word's is not overrated.
        strengths = np.log((counts + 1) / (frequencies / frequencies.sum() * len(contexts) + 1))
        candidates = np.flatnonzero((counts > 1) & (strengths > 0))
        order = np.argsort(-(counts * strengths)[candidates], kind="stable")
        chosen = candidates[order[:_COLLOCATES]]
        # Every other word goes to a last column, whose weight is zero.
        self._columns = np.full(len(frequencies) + 1, len(chosen))
        self._columns[chosen] = np.arange(len(chosen))
        self._strengths = np.append(strengths[chosen], 0).astype(np.float32)

    def vectors(self, positions: Array) -> Array:
        """A unit row for each of these uses, which must all have a context."""
        surroundings, topics = self._discriminant.vectors(positions)
        columns = self._columns[self._uses.windows(positions)]
        collocates = np.zeros((len(positions), len(self._strengths)), np.float32)
        cells = np.arange(len(positions))[:, None, None], columns
        np.add.at(collocates, cells, self._strengths[columns] * _nearness(columns))
        parts = surroundings * 0.5**0.5, topics * 0.5, unit_rows(collocates) * 0.5
        return unit_rows(np.hstack(parts))

    def cosines(self, positions: Array, centres: Array) -> Array:
        """Each use's cosine with each unit centre. It never holds all the uses' vectors."""
        parts = spans(len(positions), _USES_AT_ONCE)
        return np.vstack([self.vectors(positions[part]) @ centres.T for part in parts])

    def word_cosines(self, centre: Array) -> Array:
        """The cosine of a centre's surroundings with those of each of the commonest words."""
        words = self._discriminant.words
        return np.asarray(words @ unit_rows(centre[None, : words.shape[1]])[0])


def _axes(between: Array, within: Array, rounding: Array) -> Array:
    """The weighted axes along which words differ most, for how much each word's uses vary."""
    ridge = _RIDGE * within.diagonal().mean() + rounding.mean() + 1e-9
    ratios, axes = eigh(between, within + ridge * np.eye(len(within)))
    ratios, axes = ratios[-_USE_DIM:].clip(1e-6), axes[:, -_USE_DIM:]
    # An axis weighs more the better it tells words apart, but none may drown out the others.
    weights = np.minimum(ratios**_POWER, ratios**-0.5)
    return np.asarray(axes * weights, np.float32)


def _nearness(windows: Array) -> Array:
    """The weight of each distance in a window."""
    return np.arange(1, windows.shape[2] + 1, dtype=np.float32) ** -0.5
