"""Every use of every word as a vector, in a space made from all the groups' text together."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from firth.analysis.groups import Grouping
from firth.analysis.labels import Labelled
from firth.api.pipeline import Pipeline
from firth.counting.counter import count_tokens
from firth.counting.positions import build_stream, sort_positions
from firth.counting.pruning import choose_vocabulary
from firth.data.answers import Answers, Line
from firth.data.tokens import Tokens
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, aligned_zeros, offsets_of, spans
from firth.engines.threads import Workers
from firth.errors import InputError, UnknownWordError, listed, warn
from firth.kernels.permutation import add_uses
from firth.kernels.simd import LANES
from firth.models.base import Model
from firth.settings import Comparing, Counting, Options, Pruning
from firth.settings.recipes import RECIPES, supported_dim, usual_power
from firth.text.quoting import Quoter

# Contexts above this share of the text weigh less, as in subsampling.
_COMMON = 1e-4
# Past this many units, a word's are bundled, as long as two groups keep the smaller number each.
_MANY_UNITS, _FEWEST_BUNDLES = 400, 100
_USES_PER_CALL, _USES_AT_ONCE = 1 << 18, 1 << 14
# Lines are chosen among this many uses, evenly spaced.
_CANDIDATES = 5000
# A given space must have this share of the text's tokens.
_LEAST_KNOWN = 0.2


class Sample(NamedTuple):
    """A word's mean use in each unit, and how many uses that is. `sizes` are runs of units."""

    means: Array
    uses: Array
    sizes: Array


class Uses:
    """Every use of every word. Positions count from 1, because the stream starts with a mark.

    The space is that of `using`, or else of a model of the text. `words` get a row however rare.

    Attributes:
        centred: Each word's unit vector, less what all contexts share; zeros if it has none.
    """

    def __init__(
        self,
        text: Labelled,
        grouping: Grouping,
        settings: Comparing,
        workers: Workers,
        using: Model | None = None,
        words: Sequence[str] = (),
    ):
        tokens, self.documents = text.documents.tokens, text.documents
        model = using or _model_of(tokens, settings, workers)
        own = choose_vocabulary(tokens, Pruning(min_count=1))[0] if using else model._vocabulary
        self.vocabulary, self.dim, self.window = _with(own, words), model.dim, settings.window
        frequencies = self.vocabulary.known_frequencies("compare")
        self.weights = np.sqrt(np.minimum(1, _COMMON * tokens.total / frequencies))
        places = model._vocabulary.places(self.vocabulary.words)
        if (known := places < len(model)) @ frequencies < _LEAST_KNOWN * tokens.total and using:
            raise InputError(
                f"The model of --using has only {known @ frequencies / tokens.total:.0%} of the "
                "text's tokens. Is it in the text's language, and tokenised alike?"
            )
        self.centred = np.zeros((len(places), model.dim), np.float32)
        self.centred[known] = unit = model._unit(places[known])
        # What all contexts share says nothing about a use.
        self.centre = np.average(unit, axis=0, weights=(self.weights * frequencies)[known])
        self.centred[known] -= self.centre
        self._table = aligned_zeros(len(places), -(-model.dim // LANES) * LANES)
        self._table[:, : model.dim] = self.centred * self.weights[:, None]
        self.space = model
        rows = self.vocabulary.places(tokens.words)
        self.stream = build_stream(tokens, rows, len(places), False, workers)
        self._text = sort_positions(self.stream, len(places), workers)
        self._ends = np.cumsum(text.lengths)
        self._units = np.repeat(np.append(np.int32(-1), grouping.units), np.append(1, text.lengths))
        self._groups = np.append(
            np.repeat(np.arange(len(grouping.groups)), np.diff(grouping.starts)), -1
        )
        self._size, self.original = len(grouping.groups), grouping.original

    def __getstate__(self) -> dict[str, object]:
        return {name: each for name, each in vars(self).items() if name not in ("space", "_quoter")}

    def of_each(self, words: Sequence[str]) -> dict[str, tuple[Array, Array]]:
        """The position and the document of each use that is in a group, and in no copy.

        A word that the text lacks has none, and is named in a warning.
        """
        found, rows = (
            {},
            {word: self.vocabulary.find(self.vocabulary.meant(word)) for word in words},
        )
        if reasons := [self.vocabulary.why_unknown(w) for w, row in rows.items() if row is None]:
            if len(reasons) == len(rows):
                raise UnknownWordError(reasons[0])
            absent = listed((word for word, row in rows.items() if row is None), 30)
            warn(reasons[0] if len(reasons) == 1 else f"The text lacks these words: {absent}.")
        for word, row in rows.items():
            positions, units, _ = [self._text.positions[:0]] * 3 if row is None else self.find(row)
            positions = positions[self.original[units]]
            found[word] = positions, self.documents_of(positions)
        return found

    def first_spellings(self, words: Sequence[str]) -> dict[str, str]:
        """For each of these, the first of them that is the same word of the text."""
        firsts: dict[str, str] = {}
        return {word: firsts.setdefault(self.vocabulary.meant(word), word) for word in words}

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
        rows = self.stream.take(positions[:, None, None] + [[-1], [1]] * reach, mode="clip")
        own = rows == self.stream[positions][:, None, None]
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

    def documents_of(self, positions: Array) -> Array:
        return np.searchsorted(self._ends, positions)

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
        return self._quoter.line(position - 1)

    @cached_property
    def _quoter(self) -> Quoter:
        return Quoter(self.documents)


def _model_of(tokens: Tokens, settings: Comparing, workers: Workers) -> Model:
    dim = min(settings.dim, supported_dim(tokens.total))
    recipe = RECIPES["svd"] | {"window": settings.window, "min_count": settings.min_count}
    options = Options(recipe).changed(dim=dim, power=usual_power(dim, tokens.total))
    counts = count_tokens(tokens, options[Counting], workers, lambda _: None)
    return Pipeline(options, workers).solve(counts, options, at_most=True)


def _with(vocabulary: Vocabulary, words: Sequence[str]) -> Vocabulary:
    """The vocabulary, and after it those of these words that it pruned."""
    wanted, pruned = set(map(vocabulary.tokenizer.spell, words)), vocabulary.pruned
    if not (rows := [row for row, word in enumerate(pruned.words) if word in wanted]):
        return vocabulary
    frequencies = np.append(vocabulary.known_frequencies("compare"), pruned.frequencies[rows])
    more = [pruned.words[row] for row in rows]
    return Vocabulary(vocabulary.words + more, frequencies, vocabulary.tokenizer)
