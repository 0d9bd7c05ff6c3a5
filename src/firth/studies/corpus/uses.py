"""Every use of every word as a vector, in a space made from all the groups' text together."""

from copy import copy
from typing import NamedTuple

import numpy as np

from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, aligned_zeros, offsets_of, spans
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.kernels.permutation import add_uses
from firth.kernels.simd import LANES
from firth.models.base import Model
from firth.results.contract import Answers
from firth.results.rows import Line
from firth.studies.corpus.groups import Grouping
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.occurrences import Occurrences
from firth.studies.corpus.reach import matched_reach
from firth.text.targets import Found

# Contexts above this share of the text weigh less, as in subsampling.
_COMMON = 1e-4
# Past this many units, a word's are bundled, as long as two groups keep the smaller number each.
_MANY_UNITS, _FEWEST_BUNDLES = 400, 100
_USES_PER_CALL, _USES_AT_ONCE = 1 << 18, 1 << 14
# Lines are chosen among this many uses, evenly spaced.
_CANDIDATES = 5000
# The baseline comes from a sample of this many uses.
_ORDINARY = 100_000
_NO_LIMITS = np.empty((0, 2), np.uint8)


class Sample(NamedTuple):
    """A word's mean use in each unit, and how many uses that is. `sizes` are runs of units."""

    means: Array
    uses: Array
    sizes: Array


class Uses(Occurrences):
    """Every use of every word, as a vector.

    The words of `vocabulary` have uses. `model` gives the space, and must have the share
    `least_known` of the text's tokens. Whatever concerns groups or units needs `sort_by` first.

    Attributes:
        centred: Each word's unit vector, less what all contexts share; zeros if it has none.
    """

    _reach = _NO_LIMITS
    _target: Found | None = None

    def __init__(
        self,
        text: Labelled,
        vocabulary: Vocabulary,
        model: Model,
        window: int,
        workers: Workers,
        least_known: float = 0,
    ):
        super().__init__(text, vocabulary, workers)
        tokens, frequencies, self.dim, self.window = (
            text.documents.tokens,
            self.totals,
            model.dim,
            window,
        )
        self.weights = np.sqrt(np.minimum(1, _COMMON * tokens.total / frequencies))
        places = self.vocabulary.places_in(model.vocabulary)
        share = float((known := places < len(model)) @ frequencies / tokens.total)
        if share < least_known:
            raise InputError(
                f"The model of --using has only {share:.0%} of the text's tokens. Is it in the "
                "text's language, and tokenised alike?"
            )
        self.centred = np.zeros((len(places), model.dim), np.float32)
        self.centred[known] = unit = model.space.unit(places[known])
        # What all contexts share says nothing about a use.
        self.centre = np.average(unit, axis=0, weights=(self.weights * frequencies)[known])
        self.centred[known] -= self.centre
        self._table = aligned_zeros(len(places), -(-model.dim // LANES) * LANES)
        self._table[:, : model.dim] = self.centred * self.weights[:, None]
        self.space = model

    def match_lines(self, members: Array) -> bool:
        """Shorten contexts until they are as long in each group. Returns whether any were."""
        reach = matched_reach(self.stream, self._ends, members, self.window)
        self._reach = _NO_LIMITS if reach is None else reach
        return reach is not None

    def sort_by(self, grouping: Grouping) -> None:
        self._size, self.original = len(grouping.groups), grouping.original
        self._units = self._at_each_position(grouping.units)
        self._groups = np.repeat(np.arange(self._size), np.diff(grouping.starts))

    def __copy__(self) -> "Uses":
        """It shares the arrays and the quoter, and can be matched and sorted in its own way."""
        vars(other := object.__new__(Uses)).update(vars(self), quoter=self.quoter)
        return other

    def __getstate__(self) -> dict[str, object]:
        return {name: each for name, each in vars(self).items() if name not in ("space", "quoter")}

    def about(self, target: Found) -> "Uses":
        """A copy in which the row past the vocabulary's last has the uses of this target.

        As a word is not its own context, nothing that the target matches is.
        """
        other, starts = copy(self), target.starts + 1
        other._target, other.stream = target._replace(starts=starts), self.stream.copy()
        for step in range(longest := int(target.lengths.max(initial=1))):
            other.stream[starts[target.lengths > step] + step] = len(self.vocabulary)
        if longest > 1:
            # The window starts after the phrase's last word.
            usual = np.full((len(self.stream), 2), self.window, np.uint8)
            other._reach = self._reach.copy() if len(self._reach) else usual
            other._reach[starts, 1] = np.minimum(other._reach[starts, 1] + target.lengths - 1, 255)
        return other

    def positions(self, row: int) -> Array:
        if self._target is None or row < len(self.vocabulary):
            return super().positions(row)
        return self._target.starts.astype(self._text.positions.dtype)

    def _lengths(self, positions: Array) -> Array:
        """The number of tokens in each use."""
        if self._target is None or not len(starts := self._target.starts):
            return np.ones(len(positions), np.int64)
        at = np.searchsorted(starts, positions).clip(max=len(starts) - 1)
        return np.where(starts[at] == positions, self._target.lengths[at], 1)

    def find(self, row: int) -> tuple[Array, Array, Array]:
        """The position, unit and group of each use that is in a group."""
        positions = self.positions(row)
        units = self._units[positions]
        return positions[units >= 0], units[units >= 0], self._groups[units[units >= 0]]

    def frequencies(self, row: int) -> tuple[Array, Array]:
        """The uses in each group: all of them, and those outside copies."""
        _, units, groups = self.find(row)
        distinct = np.bincount(groups[self.original[units]], minlength=self._size)
        return np.bincount(groups, minlength=self._size), distinct

    def sample(self, row: int, wanted: Array, runs: Array | None = None) -> Sample:
        """`wanted` says which groups take part. With `runs`, each unit is replaced by its run."""
        positions, units, groups = self.find(row)
        inside = wanted[groups] & self.original[units]
        units = units[inside] if runs is None else runs[units[inside]]
        units, slots = np.unique(units, return_inverse=True)
        owners = np.zeros(len(units), np.int64)
        owners[slots] = groups[inside]
        sizes = np.bincount(owners, minlength=self._size)
        # Bundles of one size are as exchangeable as their units, and far fewer to shuffle.
        each = max(min(len(units) // _MANY_UNITS, np.sort(sizes)[-2] // _FEWEST_BUNDLES), 1)
        bundles = -(-sizes // each)
        turns = np.arange(len(units)) - offsets_of(sizes)[owners]
        slots = (offsets_of(bundles)[owners] + turns % bundles[owners])[slots]
        sums, uses = self.add(positions[inside], slots, int(bundles.sum()))
        filled = np.repeat(np.arange(self._size), bundles)[uses > 0]
        sizes = np.bincount(filled, minlength=self._size)
        sums, uses = sums[uses > 0], uses[uses > 0]
        return Sample(sums / uses[:, None].astype(np.float32), uses, sizes)

    def add(self, positions: Array, slots: Array, size: int) -> tuple[Array, Array]:
        """The sum and the number of the uses in each slot."""
        sums, uses = np.zeros((size, self._table.shape[1]), np.float32), np.zeros(size, np.int64)
        for part in spans(len(slots), _USES_PER_CALL):
            how = self.window, self._reach, self._table
            add_uses(self.stream, positions[part], slots[part], *how, sums, uses)
        return sums, uses

    def means_by(self, positions: Array, keys: Array) -> tuple[Array, Array, Array]:
        """Each key that has a use with contexts, the mean of those uses, and their number."""
        keys, slots = np.unique(keys, return_inverse=True)
        sums, uses = self.add(positions, slots, len(keys))
        filled = uses > 0
        return keys[filled], sums[filled, : self.dim] / uses[filled, None], uses[filled]

    def vectors(self, positions: Array) -> Array:
        """A row for each use: of length 1, or zeros for one that has no context."""
        return self.add(positions, np.arange(len(positions)), len(positions))[0][:, : self.dim]

    def along(self, positions: Array, direction: Array) -> Array:
        """Each use's projection on a direction, or NaN for one that has no context."""
        found = np.empty(len(positions))
        for part in spans(len(positions), _USES_AT_ONCE):
            vectors = self.vectors(positions[part])
            dots = np.einsum("ij,j->i", vectors, direction)
            found[part] = np.where(vectors.any(axis=1), dots, np.nan)
        return found

    def windows(self, positions: Array) -> Array:
        """For each use and side, the rows of its contexts, the nearest first.

        A place that holds no other word of the vocabulary has the number of rows.
        """
        size, reach = len(self.vocabulary), np.arange(1, self.window + 1)
        if self._target is not None:
            reach = reach + (self._lengths(positions)[:, None, None] - 1) * [[0], [1]]
        rows = self.stream.take(positions[:, None, None] + [[-1], [1]] * reach, mode="clip")
        own = rows == self.stream[positions][:, None, None]
        if len(self._reach):
            own |= reach > self._reach[positions][:, :, None]
        return np.where(np.logical_or.accumulate(rows < 0, axis=2) | own, size, rows)

    def contexts(self, positions: Array) -> tuple[Array, Array]:
        """Which use has which other word in its window, each pair once."""
        windows = np.sort(self.windows(positions).reshape(-1, 2 * self.window), axis=1)
        wanted = (np.diff(windows, prepend=-1) > 0) & (windows < len(self.vocabulary))
        return np.nonzero(wanted)[0], windows[wanted]

    def spread(self, words: int, most: int) -> tuple[Array, Array]:
        """Up to `most` evenly spaced uses of each of the first words, and the word of each."""
        starts, seen = self._text.starts[:words], np.diff(self._text.starts[: words + 1])
        owners = np.repeat(np.arange(words), taken := seen.clip(max=most))
        turns = np.arange(len(owners)) - offsets_of(taken)[owners]
        return self._text.positions[starts[owners] + turns * seen[owners] // taken[owners]], owners

    def ordinary(self, members: Array) -> Array:
        """A sample of the uses of all words, spread evenly through each group of documents."""
        lengths, parts = np.diff(self._ends, prepend=0), []
        most = max(_ORDINARY // (int(members.max()) + 1), _ORDINARY // 10)
        for group in range(int(members.max()) + 1):
            own = np.flatnonzero(members == group)
            before = offsets_of(lengths[own])
            edges = np.linspace(0, before[-1], min(most, before[-1]) + 1).round().astype(np.int64)
            # A fixed step could keep time with lines of one length.
            places = np.random.default_rng(group).integers(edges[:-1], edges[1:])
            at = np.searchsorted(before, places, "right")
            parts.append(self._ends[own[at - 1]] + 1 + places - before[at])
        positions = np.concatenate(parts).astype(self._text.positions.dtype)
        return np.asarray(positions[self.stream[positions] >= 0])

    def lines(self, positions: Array, direction: Array, n: int = 3) -> list[Line]:
        """The uses that lean furthest in a direction, from different units if there are enough."""
        positions = np.ascontiguousarray(positions[:: -(-len(positions) // _CANDIDATES) or 1])
        return self.best_lines(positions, self.along(positions, direction), n)

    def best_lines(self, positions: Array, scores: Array, n: int) -> list[Line]:
        order = np.argsort(-scores, kind="stable")
        firsts = np.sort(np.unique(self._units[positions[order]], return_index=True)[1])
        chosen = order[firsts if len(firsts) >= n else slice(None)][:n]
        return Answers(map(self.line, positions[chosen].tolist()))

    def line(self, position: int) -> Line:
        return self.quoter.line(position - 1, int(self._lengths(np.array([position]))[0]))
