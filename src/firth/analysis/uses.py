"""Every use of every word as a vector, in a space made from all the groups' text together."""

from typing import NamedTuple

import numpy as np

from firth.analysis.groups import Grouping
from firth.analysis.labels import Labelled
from firth.api.pipeline import Pipeline
from firth.counting.counter import count_tokens
from firth.counting.positions import build_stream, sort_positions
from firth.engines.arrays import Array, aligned_zeros, offsets_of, spans
from firth.engines.threads import Workers
from firth.kernels.permutation import add_uses
from firth.kernels.simd import LANES
from firth.settings import Comparing, Counting, Options
from firth.settings.recipes import RECIPES, supported_dim, usual_power

# Contexts above this share of the text weigh less, as in subsampling.
_COMMON = 1e-4
# Past this many units, a word's are bundled, as long as two groups keep the smaller number each.
_MANY_UNITS, _FEWEST_BUNDLES = 400, 100
_USES_PER_CALL = 1 << 18


class Sample(NamedTuple):
    """A word's mean use in each unit, and how many uses that is. `sizes` are runs of units."""

    means: Array
    uses: Array
    sizes: Array


class Uses:
    """Every use of every word. Positions count from 1, because the stream starts with a mark."""

    def __init__(self, text: Labelled, grouping: Grouping, settings: Comparing, workers: Workers):
        tokens = text.documents.tokens
        dim = min(settings.dim, supported_dim(tokens.total))
        recipe = RECIPES["svd"] | {"window": settings.window, "min_count": settings.min_count}
        options = Options(recipe).changed(dim=dim, power=usual_power(dim, tokens.total))
        counts = count_tokens(tokens, options[Counting], workers, lambda _: None)
        model = Pipeline(options, workers).solve(counts, options, at_most=True)
        self.vocabulary, self.dim, self.window = model._vocabulary, model.dim, settings.window

        frequencies = self.vocabulary.known_frequencies("compare")
        self.weights = np.sqrt(np.minimum(1, _COMMON * tokens.total / frequencies))
        unit = model._unit(slice(None))
        # What all contexts share says nothing about a use.
        unit -= np.average(unit, axis=0, weights=self.weights * frequencies)
        self._table = aligned_zeros(len(unit), -(-model.dim // LANES) * LANES)
        self._table[:, : model.dim] = unit * self.weights[:, None]

        rows = self.vocabulary.places(tokens.words)
        self.stream = build_stream(tokens, rows, len(unit), False, workers)
        self._text = sort_positions(self.stream, len(unit), workers)
        self._units = np.repeat(np.append(np.int32(-1), grouping.units), np.append(1, text.lengths))
        self._groups = np.append(
            np.repeat(np.arange(len(grouping.groups)), np.diff(grouping.starts)), -1
        )
        self._size, self.original = len(grouping.groups), grouping.original

    def find(self, row: int) -> tuple[Array, Array, Array]:
        """The position, unit and group of each use that is in a group."""
        positions = self._text.positions[self._text.starts[row] : self._text.starts[row + 1]]
        units = self._units[positions]
        return positions[units >= 0], units[units >= 0], self._groups[units[units >= 0]]

    def frequencies(self, row: int) -> tuple[Array, Array]:
        """The uses in each group: all of them, and those outside copies."""
        _, units, groups = self.find(row)
        distinct = np.bincount(groups[self.original[units]], minlength=self._size)
        return np.bincount(groups, minlength=self._size), distinct

    def sample(self, row: int, wanted: Array) -> Sample:
        """`wanted` says which groups take part. The others have no units."""
        positions, units, groups = self.find(row)
        inside = wanted[groups] & self.original[units]
        units, slots = np.unique(units[inside], return_inverse=True)
        owners = self._groups[units]
        sizes = np.bincount(owners, minlength=self._size)
        # Bundles of one size are as exchangeable as their units, and far fewer to shuffle.
        each = max(min(len(units) // _MANY_UNITS, np.sort(sizes)[-2] // _FEWEST_BUNDLES), 1)
        bundles = -(-sizes // each)
        turns = np.arange(len(units)) - offsets_of(sizes)[owners]
        slots = (offsets_of(bundles)[owners] + turns % bundles[owners])[slots]
        sums, uses = self.add(positions[inside], slots, int(bundles.sum()))
        sizes = np.bincount(
            np.repeat(np.arange(self._size), bundles)[uses > 0], minlength=self._size
        )
        sums, uses = sums[uses > 0], uses[uses > 0]
        return Sample(sums / uses[:, None].astype(np.float32), uses, sizes)

    def add(self, positions: Array, slots: Array, size: int) -> tuple[Array, Array]:
        """The sum and the number of the uses in each slot."""
        sums, uses = np.zeros((size, self._table.shape[1]), np.float32), np.zeros(size, np.int64)
        for part in spans(len(slots), _USES_PER_CALL):
            add_uses(
                self.stream, positions[part], slots[part], self.window, self._table, sums, uses
            )
        return sums, uses
