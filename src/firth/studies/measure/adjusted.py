"""Leans with other covariates held equal: a regression of each use's lean on a formula."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from firth.engines.arrays import Array
from firth.results.contract import Answers
from firth.studies.corpus.designs import dependent
from firth.studies.corpus.formula import Factor
from firth.studies.measure.rows import Coefficient, Fitted, PerUse
from firth.studies.robust_errors import Estimate, Fit, combined
from firth.studies.setups import Setup
from firth.studies.significance import q_values

EVERY_WORD = "(all words)"
# An estimate, or else why there is none.
Outcome = Estimate | str


class AdjustedLeans:
    """Coefficients and fitted leans are all weighted sums of one regression's coefficients.

    The baseline is the same regression of ordinary uses. Unless it is `subtracted`, it is only
    shown.
    """

    def __init__(self, setup: Setup, ordinary: PerUse | None, subtracted: bool, min_uses: int):
        self._setup, self._min_uses = setup, min_uses
        self._points = list(self._fitted_points())
        steps = np.array([1, *(column.step for column in setup.columns)])
        self._contrasts = [*(np.diag(1 / steps)[1:]), *(row for *_, row in self._points)]
        self._ordinary = None if ordinary is None else _Regression(setup, ordinary)
        self._shared = list(map(self._ordinary.estimate, self._contrasts)) if self._ordinary else []
        self._subtracted = subtracted and self._ordinary is not None

    def baselines(self) -> Array | None:
        """The fitted lean of an ordinary use in each document."""
        design, ordinary = self._setup.design, self._ordinary
        return None if ordinary is None else ordinary.fitted(design.columns)[design.kinds]

    def tables(
        self, per_use: Mapping[str, PerUse], sets: Mapping[str, Sequence[str]]
    ) -> tuple[list[Coefficient], list[Fitted], list[Coefficient]]:
        """The coefficients, the fitted leans, and the baseline's coefficients."""
        own = {word: self._of_word(uses) for word, uses in per_use.items()}
        series = [(word, "word", each, [word]) for word, each in own.items()]
        for name, words in sets.items():
            series.append((name, "set", _means([own[word] for word in words]), list(words)))
        coefficients, fitted, size = [], Answers[Fitted](), len(self._setup.columns)
        for name, kind, outcomes, words in series:
            documents = np.concatenate([per_use[word].documents for word in words])
            net = list(map(_less, outcomes, self._shared)) if self._subtracted else outcomes
            coefficients += self._coefficients(name, kind, net[:size], documents)
            for (*labels, _), outcome in zip(self._points, net[size:], strict=True):
                numbers, gap = _figures(outcome)
                fitted.append(Fitted._make([name, *labels, *numbers[:4], kind, gap]))
        shared = []
        if self._ordinary is not None:
            documents = self._ordinary.documents
            shared = self._coefficients(EVERY_WORD, "word", self._shared[:size], documents)
        return _with_q(coefficients), fitted, _with_q(shared)

    def _of_word(self, uses: PerUse) -> list[Outcome]:
        if len(uses.leans) < self._min_uses:
            return ["too few uses"] * len(self._contrasts)
        return list(map(_Regression(self._setup, uses).estimate, self._contrasts))

    def _coefficients(
        self, name: str, kind: str, outcomes: Sequence[Outcome], documents: Array
    ) -> list[Coefficient]:
        sizes, rows = (len(documents), len(np.unique(self._setup.grouping.clusters[documents]))), []
        for column, outcome in zip(self._setup.columns, outcomes, strict=True):
            numbers, gap = _figures(outcome)
            names = name, column.term, column.units
            rows.append(Coefficient._make([*names, *numbers, None, *sizes, kind, gap]))
        return rows

    def _fitted_points(self) -> Iterator[tuple[str, str | float, str | None, Array]]:
        """A covariate, its value, any category that is fixed with it, and the design's mean row.

        A number is fitted in each category of the first covariate that has categories, over the
        range that the category has.
        """
        covariates, weights = self._setup.covariates, self._setup.text.weights
        assert covariates is not None
        first = next((f for f, c in covariates.codings.items() if c.kind == "categories"), None)
        for factor, coding in covariates.codings.items():
            lines: list[dict[Factor, str | float]] = [{}]
            if first is not None and coding.kind != "categories":
                lines = [{first: level} for level in covariates.codings[first].rows]
            for fixed in lines:
                for value in covariates.values_among(factor, fixed):
                    row = covariates.mean_row(fixed | {factor: value}, weights)
                    yield factor.name, value, next(map(str, fixed.values()), None), row


class _Regression:
    """Of some uses' leans, on those columns of the design that these uses tell apart."""

    def __init__(self, setup: Setup, uses: PerUse):
        self.documents, design, grouping = uses.documents, setup.design, setup.grouping
        # Uses of one unit and one kind of document are one row.
        keys = (
            grouping.clusters[uses.documents] * len(design.columns) + design.kinds[uses.documents]
        )
        _, firsts, slots, counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        means, documents = np.bincount(slots, uses.leans) / counts, uses.documents[firsts]
        rows = design.columns[design.kinds[documents]]
        self._kept = sorted(set(range(rows.shape[1])) - set(dependent(rows)))
        self._spanned = np.linalg.lstsq(rows[:, self._kept], rows, rcond=None)[0]
        units, importance = grouping.clusters[documents], grouping.weights_of(documents)
        self._fit = Fit(rows[:, self._kept], means[:, None], units, counts, importance)

    def fitted(self, rows: Array) -> Array:
        return np.asarray(rows[:, self._kept] @ self._fit.coefficients[:, 0])

    def estimate(self, contrast: Array) -> Outcome:
        kept = contrast[self._kept]
        if np.abs(kept @ self._spanned - contrast).max() > 1e-6 * np.abs(contrast).max():
            return "its uses do not tell this from the rest"
        return self._fit.contrast(kept) or "one unit decides it"


def _less(own: Outcome, shared: Outcome) -> Outcome:
    if isinstance(own, str) or isinstance(shared, str):
        return own if isinstance(own, str) else shared
    return combined([own, shared], [1, -1])


def _means(of_words: list[list[Outcome]]) -> list[Outcome]:
    """A set has a gap wherever one of its words has."""
    means: list[Outcome] = []
    for outcomes in zip(*of_words, strict=True):
        known = [each for each in outcomes if not isinstance(each, str)]
        gap = next((each for each in outcomes if isinstance(each, str)), None)
        means.append(gap or combined(known, [1 / len(known)] * len(known)))
    return means


def _figures(outcome: Outcome) -> tuple[list[Any], str | None]:
    return ([None] * 5, outcome) if isinstance(outcome, str) else ([*outcome.inference()], None)


def _with_q(rows: list[Coefficient]) -> list[Coefficient]:
    q = iter(q_values(np.array([each.p for each in rows if each.p is not None])).tolist())
    return Answers(each if each.p is None else each._replace(q=next(q)) for each in rows)
