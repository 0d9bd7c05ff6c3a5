"""The regression of one word's uses on covariates, net of what the uses of all words share."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.engines.top import best
from firth.settings import Measuring
from firth.studies.corpus.designs import dependent
from firth.studies.corpus.targets import Target
from firth.studies.corpus.uses import Uses
from firth.studies.regress.result import Effect, Example, Influence
from firth.studies.robust_errors import Fit, size_interval, squared_covariance
from firth.studies.setups import Setup
from firth.studies.sign_flips import Null, flip_p

_WORDS_SHOWN = 8
# More units than this are added up in bundles, whose signs are as free as their own.
_BUNDLES = 500
EVERY_WORD = "(all words)"


class Found(NamedTuple):
    effect: Effect
    lines: list[Example]
    influence: Influence | None


class _Shared(NamedTuple):
    """What all words share in one coefficient.

    Attributes:
        parts: Each bundle's part in its error.
        null: The fit without it.
        rates: The change in the share of uses that have each context.
    """

    parts: Array
    null: Null
    rates: Array


class Regressor:
    """Fits any number of words on one study's covariates."""

    def __init__(self, setup: Setup, settings: Measuring):
        self.setup, self.settings = setup, settings
        clusters = setup.grouping.clusters
        self.bundles = np.unique(clusters, return_inverse=True)[1] % _BUNDLES
        self.size = int(self.bundles.max()) + 1
        shape = settings.permutations, self.size
        self.flips = np.random.default_rng(settings.seed).integers(2, size=shape, dtype=np.bool_)
        self.coefficients = np.zeros((setup.design.columns.shape[1], setup.uses.dim))
        self.shared: dict[int, _Shared] = {}
        ordinary = setup.uses.ordinary(setup.grouping.members.clip(max=0))
        every = _WordFit(self, EVERY_WORD, setup.uses, ordinary, self.bundles)
        self.baselines = [found.effect for found in every.all(described=False)]
        if not settings.raw and every.fit:
            self.shared = {column: every.shared(column) for column in every.kept[1:]}
            self.coefficients[every.kept] = every.fit.coefficients

    def fit(self, target: Target) -> list[Found]:
        uses, clusters = target.among(self.setup.uses), self.setup.grouping.clusters
        return list(_WordFit(self, target.name, uses, target.positions, clusters).all())


class _WordFit:
    """A row is the mean of the uses in one unit that have the same covariates.

    `clusters` has the unit of each document.
    """

    def __init__(
        self, regressor: Regressor, word: str, uses: Uses, positions: Array, clusters: Array
    ):
        self._regressor, self._setup, self._word = regressor, regressor.setup, word
        self._uses, design = uses, self._setup.design
        documents = uses.documents_of(positions)
        keys = clusters[documents] * len(design.columns) + design.kinds[documents]
        cells, means, self._counts = uses.means_by(positions, keys)
        filled = np.isin(keys, cells)
        self._positions, self._rows = positions[filled], np.searchsorted(cells, keys[filled])
        self._units, kinds = np.divmod(cells, len(design.columns))
        self._bundles = np.zeros(len(cells), np.int64)
        self._bundles[self._rows] = regressor.bundles[documents[filled]]
        self._design, self._importance = design.columns[kinds], None
        if (weights := self._setup.grouping.weights_of(documents[filled])) is not None:
            self._importance = np.zeros(len(cells))
            self._importance[self._rows] = weights
        self._means, self._outcomes = means, means - self._design @ regressor.coefficients
        units = np.unique(self._setup.grouping.clusters[documents[filled]])
        self._sizes = int(self._counts.sum()), len(units)
        self.kept = self._independent(slice(None))
        enough = self._sizes[0] >= regressor.settings.min_uses
        self.fit = self._fit(slice(None), self.kept) if enough else None

    def all(self, described: bool = True) -> Iterator[Found]:
        """Unless it is `described`, an effect has no lines and no unit that matters most."""
        for column, (term, meaning, *_) in enumerate(self._setup.columns, 1):
            names = self._word, term, meaning
            if self.fit is None:
                gap = "too few uses"
            elif not self._tells(slice(None), column):
                gap = "its uses do not tell this from the rest"
            elif not (first := self.fit.estimate(self.kept.index(column))):
                gap = "one unit decides it"
            else:
                yield self._found(names, self.fit, column, first.freedom, described)
                continue
            effect = Effect(*names, None, None, None, None, None, *self._sizes, [], [], gap)
            yield Found(effect, [], None)

    def shared(self, column: int) -> _Shared:
        assert self.fit is not None
        loadings, every = self.fit.loadings[:, self.kept.index(column)], slice(None)
        parts = self._bundled(self.fit.parts(loadings), every)
        null = self._null(every, self.kept, column, loadings)
        return _Shared(parts, null, self._rates(self._per_use(self.fit, loadings)))

    def _found(
        self, names: tuple[str, str, str], fit: Fit, column: int, freedom: float, described: bool
    ) -> Found:
        at = self.kept.index(column)
        coefficient, weights = fit.coefficients[at], self._per_use(fit, fit.loadings[:, at])
        size, p, parts = self._tested(slice(None), fit, self.kept, column)
        along = float(np.square(parts @ coefficient).sum() / (coefficient @ coefficient or 1))
        interval = size_interval(size, along, 2 * squared_covariance(parts), freedom)
        toward, away = self._contexts(column, weights, coefficient)
        effect = Effect(*names, size, *interval, p, None, *self._sizes, toward, away, None)
        if not described:
            return Found(effect, [], None)
        lines = [
            Example(*names[:2], side, *line)
            for side, sign in (("toward", 1), ("away", -1))
            for line in self._uses.lines(
                self._positions[(sign * weights > 1e-9 * abs(weights).max())[self._rows]],
                sign * coefficient,
            )
        ]
        return Found(effect, lines, self._influence(effect, fit, column))

    def _tested(
        self, rows: Array | slice, fit: Fit, kept: list[int], column: int
    ) -> tuple[float, float, Array]:
        """The size of an effect, its p, and each bundle's part in its error."""
        at, shared = kept.index(column), self._regressor.shared.get(column)
        loadings, squared = fit.loadings[:, at], float(np.square(fit.coefficients[at]).sum())
        parts = self._bundled(fit.parts(loadings), rows) - (shared.parts if shared else 0)
        null = self._null(rows, kept, column, loadings)
        p = flip_p(squared, null.less(shared.null) if shared else null, self._regressor.flips)
        return squared - float(np.square(parts).sum()), p, parts

    def _influence(self, effect: Effect, fit: Fit, column: int) -> Influence:
        """Leaving a unit out takes about its part from the coefficient, and from the noise."""
        at = self.kept.index(column)
        moves = np.abs(fit.parts(fit.loadings[:, at]) @ fit.coefficients[at])
        unit = int(fit.units[np.argmax(moves)])
        rows, rest = self._units != unit, (None, None)
        if self._tells(rows, column):
            again = self._fit(rows, kept := self._independent(rows))
            if again.estimate(kept.index(column)):
                rest = self._tested(rows, again, kept, column)[:2]  # type: ignore[assignment]
        label, uses = self._setup.units.label(unit), int(self._counts[~rows].sum())
        return Influence(effect.word, effect.term, label, uses, effect.size or 0.0, *rest)

    def _per_use(self, fit: Fit, loadings: Array) -> Array:
        """The weight that a coefficient gives each use of each row."""
        return np.asarray(loadings * fit.root[:, 0] / self._counts)

    def _fit(self, rows: Array | slice, columns: list[int], raw: bool = False) -> Fit:
        data = (self._means if raw else self._outcomes)[rows], self._units[rows], self._counts[rows]
        importance = None if self._importance is None else self._importance[rows]
        return Fit(self._design[rows][:, columns], *data, importance)

    def _null(self, rows: Array | slice, kept: list[int], column: int, loadings: Array) -> Null:
        """From the fit of the raw means on the other columns."""
        fit = self._fit(rows, [each for each in kept if each != column], raw=True)
        return fit.null(loadings, self._bundles[rows], self._regressor.size)

    def _independent(self, rows: Array | slice) -> list[int]:
        return sorted(set(range(self._design.shape[1])) - set(dependent(self._design[rows])))

    def _tells(self, rows: Array | slice, column: int) -> bool:
        """Whether these rows tell a column from all the others."""
        rest = np.delete(self._design[rows], column, axis=1)
        return bool(len(self._independent(rows)) > rest.shape[1] - len(dependent(rest)))

    def _bundled(self, parts: Array, rows: Array | slice) -> Array:
        """The sum in each bundle of `parts`, which has a row for each unit of these rows."""
        firsts = np.unique(self._units[rows], return_index=True)[1]
        sums = np.zeros((self._regressor.size, parts.shape[1]))
        np.add.at(sums, self._bundles[rows][firsts], parts)
        return sums

    @cached_property
    def _pairs(self) -> tuple[Array, Array]:
        return self._uses.contexts(self._positions)

    def _rates(self, weights: Array) -> Array:
        """The change in the share of uses that have each context. A row's uses have its weight."""
        (owners, contexts), size = self._pairs, len(self._setup.uses.vocabulary)
        return np.bincount(contexts, weights[self._rows[owners]], size)

    def _contexts(self, column: int, weights: Array, coefficient: Array) -> Iterator[list[str]]:
        """Those whose own change of rate adds most to the coefficient: rising, and then falling."""
        uses, words = self._setup.uses, self._setup.uses.vocabulary.words
        shared = self._regressor.shared.get(column)
        rates = self._rates(weights) - (shared.rates if shared else 0)
        parts = rates * uses.weights * (uses.centred @ coefficient.astype(np.float32))
        usable = (parts > 0) & (np.bincount(self._pairs[1], minlength=len(words)) > 2)
        for side in (rates > 0, rates < 0):
            scores = np.where(usable & side, parts, -np.inf)
            yield [words[at] for at, _ in best(scores, _WORDS_SHOWN)]
