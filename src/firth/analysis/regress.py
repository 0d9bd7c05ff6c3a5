"""Embedding regression (Rodriguez, Spirling and Stewart 2023): what moves a word's contexts."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from firth.analysis import formula as formulas
from firth.analysis.clustered import Fit, size_interval, squared_covariance
from firth.analysis.findings import Findings
from firth.analysis.permutation import q_values
from firth.analysis.study import Study, in_space_of, name_of
from firth.api.keywords import CorpusLike, takes
from firth.data.answers import Answers, Line, best
from firth.data.vocabulary import distinct_words
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers, serial_blas
from firth.errors import InputError, listed, plural, warn
from firth.models.base import Model
from firth.settings import Given, Measuring, PathLike, Running, keywords

_WORDS_SHOWN = 8
# More units than this are added up in bundles, whose signs are as free as their own.
_BUNDLES = 500
_FLIPS_AT_ONCE = 4096


class Effect(NamedTuple):
    """How far one coefficient of a regression moves a word's mean use.

    `size` is the squared length of the coefficient less its noise, so it is 0 on average where
    there is no effect. `low` and `high` bound its 95% interval. `meaning` gives a category's
    baseline, or the step of a number, which is one standard deviation. `toward` and `away` are the
    contexts that come and go with it. For a gap the numbers are None, and `gap` says why.
    """

    word: str
    term: str
    meaning: str
    size: float | None
    low: float | None
    high: float | None
    p: float | None
    q: float | None
    uses: int
    units: int
    toward: list[str]
    away: list[str]
    gap: str | None


class Example(NamedTuple):
    """A use that shows an effect's direction. `side` is "toward" or "away"."""

    word: str
    term: str
    side: str
    id: str
    left: str
    match: str
    right: str


class Regression(Findings):
    """The effects of covariates on the use of words. `firth.regress` makes one.

    Attributes:
        effects: An `Effect` for each word and coefficient.
        lines: An `Example` for each of the uses that show an effect's direction best.
        unit: The independent unit of text.
        copies: How many units were exact copies of another, and were set aside.
    """

    def __init__(
        self, study: Study, settings: dict[str, Any], effects: list[Effect], lines: list[Example]
    ):
        super().__init__(study, settings)
        self.effects, self.lines = effects, lines
        grouping = "by", "period", "breaks", "groups"
        self.settings = {key: each for key, each in self.settings.items() if key not in grouping}

    def __repr__(self) -> str:
        return f"<firth.Regression: {plural(len(self.effects), 'effect')}>"

    def _tables(self) -> dict[str, list[Any]]:
        return {"effects": self.effects, "lines": self.lines}


@takes(keywords.REGRESS)
def regress(
    corpus: CorpusLike,
    words: str | Iterable[str],
    formula: str,
    *,
    using: Model | PathLike | None = None,
    given: Given,
) -> Regression:
    """Measure the effect of several covariates at once on how words are used.

    Each use of a word is a vector, made from its contexts, and is regressed on the covariates of
    its document. Intervals and tests are clustered by `unit`.

    Args:
        corpus: Text with columns or fields, in any form that `train` takes.
        words: The words to study.
        formula: Covariates joined by +, with : or * for interactions, such as "party + year". A
            column of numbers is numeric, unless it is written as C(year). C(party, Labour) also
            chooses the baseline, which is otherwise the first value.
        using: A model, or its path, whose vectors give the space. By default the text gives it.

    Returns:
        A `Regression`.

    Example:
        >>> found = firth.regress("answers.csv", "coffee", "party + year", column="text")
        >>> size = found.effects[0].size
    """
    terms, asked = formulas.parse(formula), distinct_words(words)
    if not asked:
        raise InputError("Name a word to study.")
    options, model = in_space_of(using, given)
    settings, names = options[Measuring], [factor.name for term in terms for factor in term]
    with Workers.of(options[Running]) as workers:
        study = Study([corpus], options, settings, workers, columns=names, using=model, words=asked)
        columns, used = formulas.design(terms, study.text.values, study.grouping.clusters >= 0)
        design = np.column_stack([np.ones(len(used)), *(column.values for column in columns)])
        if idle := [columns[at - 1].term for at in _dependent(design[used])]:
            raise InputError(
                f"The other covariates already determine {listed(idle)}, so its effect cannot be "
                "told from theirs. Leave one out."
            )
        found = study.uses.of_each(
            asked := distinct_words(study.uses.first_spellings(asked).values())
        )

        def fit(word: str) -> list[tuple[Effect, list[Example]]]:
            positions, documents = (each[used[found[word][1]]] for each in found[word])
            return list(_WordFit(study, word, positions, documents, design, settings).all(columns))

        with serial_blas:
            results = [
                each
                for word in workers.reported("Fitting", asked, len(asked))
                for each in fit(word)
            ]
    effects = Answers(effect for effect, _ in results)
    tested = [at for at, effect in enumerate(effects) if effect.p is not None]
    for at, q in zip(tested, q_values(np.array([effects[at].p for at in tested])), strict=True):
        effects[at] = effects[at]._replace(q=float(q))
    if not tested:
        warn(f"No effect could be measured: {effects[0].gap}. The unit is the {study.text.unit}.")
    recorded = {"words": asked, "formula": formula, "using": name_of(using)}
    return Regression(study, recorded, effects, Answers(e for _, lines in results for e in lines))


class _WordFit:
    """The regression of one word. A row is the mean of its uses in one document."""

    def __init__(
        self,
        study: Study,
        word: str,
        positions: Array,
        documents: Array,
        design: Array,
        settings: Measuring,
    ):
        self._uses, self._word, self._settings = study.uses, word, settings
        documents, slots = np.unique(documents, return_inverse=True)
        sums, counts = study.uses.add(positions, slots, len(documents))
        filled = counts > 0
        self._positions = positions[filled[slots]]
        self._rows = (np.cumsum(filled) - 1)[slots[filled[slots]]]
        self._design, units = design[documents[filled]], study.grouping.clusters[documents[filled]]
        self._data = sums[filled, : study.uses.dim] / counts[filled, None], units, counts[filled]
        self._sizes = int(counts.sum()), len(np.unique(units))

    def all(self, columns: list[formulas.Column]) -> Iterator[tuple[Effect, list[Example]]]:
        fit, kept = None, []
        if self._sizes[0] >= self._settings.min_uses:
            kept = sorted(set(range(self._design.shape[1])) - set(_dependent(self._design)))
            fit = Fit(self._design[:, kept], *self._data)
        for at, column in enumerate(columns, 1):
            names, rank = (self._word, column.term, column.meaning), len(kept)
            if fit is None:
                gap = "too few uses"
            elif rank < self._design.shape[1] and rank == self._rank_without(at):
                gap = "its uses do not tell this from the rest"
            elif not (first := fit.estimate(kept.index(at))):
                gap = "one unit decides it"
            else:
                yield self._effect(names, fit, kept, kept.index(at), first.freedom)
                continue
            yield Effect(*names, None, None, None, None, None, *self._sizes, [], [], gap), []

    def _rank_without(self, column: int) -> int:
        rest = np.delete(self._design, column, axis=1)
        return int(rest.shape[1] - len(_dependent(rest)))

    def _effect(
        self, names: tuple[str, str, str], fit: Fit, kept: list[int], at: int, freedom: float
    ) -> tuple[Effect, list[Example]]:
        coefficient, loadings = fit.coefficients[at], fit.loadings[:, at]
        parts, squared = fit.parts(loadings), float(coefficient @ coefficient)
        size = squared - float(np.square(parts).sum())
        along = float(np.square(parts @ coefficient).sum()) / (squared or 1)
        interval = size_interval(size, along, 2 * squared_covariance(parts), freedom)
        without = Fit(self._design[:, np.delete(kept, at)], *self._data)
        p = _flip_test(squared, without.parts(loadings), self._settings)
        weights = (loadings / fit.root[:, 0])[self._rows]
        lines = [
            Example(*names[:2], side, *line)
            for side, sign in (("toward", 1), ("away", -1))
            for line in self._lines(sign * weights, sign * coefficient)
        ]
        toward, away = self._contexts(weights, coefficient)
        return Effect(*names, size, *interval, p, None, *self._sizes, toward, away, None), lines

    def _lines(self, weights: Array, direction: Array) -> list[Line]:
        return self._uses.lines(self._positions[weights > 1e-9 * weights.max()], direction)

    def _contexts(self, weights: Array, coefficient: Array) -> Iterator[list[str]]:
        """Those whose own change of rate adds most to the coefficient: rising, and then falling."""
        uses, words = self._uses, self._uses.vocabulary.words
        owners, contexts = uses.contexts(self._positions)
        rates = np.bincount(contexts, weights[owners], len(words))
        parts = rates * uses.weights * (uses.centred @ coefficient)
        usable = (parts > 0) & (np.bincount(contexts, minlength=len(words)) > 2)
        for side in (rates > 0, rates < 0):
            yield [
                words[at] for at, _ in best(np.where(usable & side, parts, -np.inf), _WORDS_SHOWN)
            ]


def _flip_test(observed: float, parts: Array, settings: Measuring) -> float:
    """How often the units' parts, had there been no effect, reach this length with random signs."""
    bundles = np.zeros((min(len(parts), _BUNDLES), parts.shape[1]))
    np.add.at(bundles, np.arange(len(parts)) % _BUNDLES, parts)
    random, reached = np.random.default_rng(settings.seed), 1
    for part in spans(settings.permutations, _FLIPS_AT_ONCE):
        signs = random.choice([-1.0, 1.0], (part.stop - part.start, len(bundles)))
        reached += int(np.count_nonzero(np.square(signs @ bundles).sum(axis=1) >= observed - 1e-12))
    return reached / (settings.permutations + 1)


def _dependent(design: Array) -> list[int]:
    """The columns that are combinations of earlier ones."""
    basis, found = np.zeros((len(design), 0)), []
    for at, column in enumerate(design.T):
        rest = column - basis @ (column @ basis)
        if (length := np.linalg.norm(rest)) > 1e-7 * np.linalg.norm(column):
            basis = np.column_stack([basis, rest / length])
        else:
            found.append(at)
    return found
