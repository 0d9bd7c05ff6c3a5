"""A formula such as `party + year + party:year`, and the columns that it makes of covariates."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, SettingError, listed
from firth.studies.corpus.groups import Sorting
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.values import in_order
from firth.text.dates import NUMBER, Dates, day_at, in_years

MAX_COLUMNS = 50
# A number is fitted at this many evenly spaced values.
_POINTS = 21
_NAME = r"`[^`]+`|[^\s`+*:~(),^/|-](?:[^`+*:~(),^/|]*[^\s`+*:~(),^/|])?"
_FACTOR = re.compile(
    rf"""\s*(?:(?:C|factor)\(\s*({_NAME})\s*(?:,\s*["']?(.*?)["']?\s*)?\)|({_NAME}))\s*([+*:]|$)"""
)


class Factor(NamedTuple):
    """A covariate. With `categorical` it is one even if it holds numbers."""

    name: str
    categorical: bool
    reference: str | None


Term = tuple[Factor, ...]


class Column(NamedTuple):
    """A coefficient's name, the contrast that it measures, and its value for each document.

    A number is standardised: 1 in `values` is then `step` of its own `units`.
    """

    term: str
    meaning: str
    values: Array
    step: float = 1.0
    units: str = ""


class Coding(NamedTuple):
    """A covariate's columns, and some of its values, each with the row that it has in those.

    Those are all of a category's values. `cells` has each document's own, and `kind` is
    "categories", "numbers" or "dates", which are given in years.
    """

    columns: list[Column]
    rows: dict[str | float, Array]
    cells: Array
    kind: str


class Covariates:
    """What a formula makes of the documents. `used` says which of them have every covariate."""

    def __init__(self, terms: Sequence[Term], codings: dict[Factor, Coding], used: Array):
        self._terms, self.codings, self.used = terms, codings, used
        size = sum(math.prod(len(codings[f].columns) for f in term) for term in terms)
        if size > MAX_COLUMNS:
            raise InputError(
                f"The formula makes {size:,} coefficients, and {MAX_COLUMNS} is the most."
            )
        parts = (part for term in terms for part in product(*(codings[f].columns for f in term)))
        self.columns = [
            Column(
                ":".join(each.term for each in part),
                ", by ".join(each.meaning for each in part),
                np.prod([each.values for each in part], axis=0),
                math.prod(each.step for each in part),
                ", by ".join(each.units or each.meaning for each in part),
            )
            for part in parts
        ]

    def values_among(self, factor: Factor, fixed: Mapping[Factor, str | float]) -> list[Any]:
        """Those of a covariate's listed values that span the documents of some categories."""
        values, inside = list(self.codings[factor].rows), self.used
        for other, level in fixed.items():
            coding = self.codings[other]
            held = np.transpose([column.values for column in coding.columns])
            inside = inside & (held == coding.rows[level]).all(axis=1)
        if not fixed:
            return values
        own = self.codings[factor].cells[inside]
        first = int(np.searchsorted(values, own.min(), "right")) - 1
        return values[first : int(np.searchsorted(values, own.max())) + 1]

    def mean_row(self, fixed: Mapping[Factor, str | float], weights: Array | None) -> Array:
        """The design's mean row, with its intercept, if all documents had these values."""

        def values(factor: Factor) -> list[Any]:
            coding = self.codings[factor]
            if factor in fixed:
                return list(coding.rows[fixed[factor]])
            return [column.values for column in coding.columns]

        shares = self.used * (1.0 if weights is None else weights)
        parts = (part for term in self._terms for part in product(*map(values, term)))
        return np.array([1, *((math.prod(part) * shares).sum() / shares.sum() for part in parts)])


def parse(formula: str | None) -> list[Term]:
    """The terms, main effects first. What stands before a tilde, and a term of 1, say nothing."""
    if formula is None:
        raise SettingError("Give --formula, such as 'party + year'.")
    text, at = str(formula).rpartition("~")[2], 0
    terms: list[Term] = []
    crossed: list[list[Factor]] = [[]]
    while True:
        if not (found := _FACTOR.match(text, at)) or " - " in found[0]:
            raise SettingError(
                "--formula joins covariates with +, and gives interactions with : or *, as in "
                f"'party + year' or 'C(decade) * C(party, Labour)'. Found {text[at:]!r:.60}."
            )
        at, name = found.end(), (found[1] or found[3]).strip("`")
        crossed[-1] += [Factor(name, bool(found[1]), found[2])] if name != "1" else []
        if found[4] == "*":
            crossed.append([])
        elif found[4] != ":":
            if len(crossed) > 5:
                raise SettingError("--formula may cross five covariates at most.")
            sizes = range(1, len(crossed) + 1)
            parts = (part for size in sizes for part in combinations(crossed, size))
            terms += [tuple(dict.fromkeys(f for each in part for f in each)) for part in parts]
            crossed = [[]]
        if not found[4]:
            break
    if not (distinct := {frozenset(term): term for term in reversed(terms) if term}):
        raise SettingError("--formula names no covariate.")
    for term in (term for term in distinct if len(term) > 1):
        if any(term - {factor} not in distinct for factor in term):
            names = [factor.name for factor in distinct[term]]
            raise SettingError(
                f"In --formula, {':'.join(names)} needs its parts too, or it would take on their "
                f"effects. Write {' * '.join(names)}."
            )
    return sorted((term for term in dict.fromkeys(terms) if term in distinct.values()), key=len)


def design(
    terms: Sequence[Term], text: Labelled, used: Array, groups: tuple[str, Sorting] | None = None
) -> Covariates:
    """Of the `used` documents. `groups` gives the study's groups a name, as a first covariate."""
    factors = list(dict.fromkeys(factor for term in terms for factor in term))
    cells = {}
    for name in dict.fromkeys(factor.name for factor in factors):
        counted = np.flatnonzero(used).tolist()
        cells[name] = np.array(text.missing.blanked(name, text.values(name), counted), object)
        used = used & (cells[name] != "")
    codings = {}
    if groups is not None:
        first, (names, members, *_) = Factor(groups[0], True, None), groups[1]
        own = np.array(names, object)[members]
        codings[first] = _coding(first, own, used, text, names)
        terms = [(first,), *terms]
    for factor in factors:
        codings[factor] = _coding(
            factor, cells[factor.name], used, text, text.order_of(factor.name)
        )
    return Covariates(terms, codings, used)


def _times(levels: list[str], dates: Dates) -> dict[str, float]:
    """The time in years of each level that is a day. Numbers are days only if all of them are."""
    amounts = not all(map(dates.is_day, filter(NUMBER.fullmatch, levels)))
    written = (e for e in levels if dates.is_day(e) and not (amounts and NUMBER.fullmatch(e)))
    days = {level: dates.day(level, 1) for level in written}
    return {level: in_years(day) for level, day in days.items() if day}


def _coding(
    factor: Factor, cells: Array, used: Array, text: Labelled, order: Sequence[str] | None
) -> Coding:
    name, levels = factor.name, in_order(set(cells[used].tolist()), order)
    if len(levels) < 2:
        raise InputError(
            f"{name} has no effect to measure: its values are {listed(levels) or 'none'}."
        )
    if not (factor.categorical or order):
        times = _times(levels, text.dates(name))
        numbers = {level: float(level) for level in levels if NUMBER.fullmatch(level)} | times
        if not (others := [level for level in levels if level not in numbers]):
            text.missing.refuse_codes(name, cells[used].tolist())
            amounts = np.array([numbers.get(cell, 0) for cell in cells])
            return _of_numbers(name, amounts, used, dated=bool(times))
        if 2 * len(others) < len(levels):
            raise InputError(
                f"{name} holds {'dates' if times else 'numbers'}, and also "
                f"{listed(map(repr, others), 3)}. Name any that mean missing with --missing, "
                f"{'name their format with --date-format, ' * bool(times)}or write C({name}) to "
                "take every value as a category."
            )
    if len(levels) > MAX_COLUMNS:
        raise InputError(f"{name} has {len(levels):,} categories, and {MAX_COLUMNS} is the most.")
    if (reference := factor.reference or levels[0]) not in levels:
        raise InputError(f"No document's {name} is {reference!r:.40}. It may be: {listed(levels)}.")
    rest = [level for level in levels if level != reference]
    columns = [Column(f"{name}[{at}]", f"against {reference}", (cells == at) * 1.0) for at in rest]
    rows: dict[str | float, Array] = {
        at: np.array([at == each for each in rest]) * 1.0 for at in levels
    }
    return Coding(columns, rows, cells, "categories")


def _of_numbers(name: str, numbers: Array, used: Array, *, dated: bool) -> Coding:
    """They are standardised, so that effects compare. Two, such as 0 and 1, are categories."""

    def spelled(number: float) -> str:
        return day_at(number).isoformat() if dated else f"{number:g}"

    if len(distinct := np.unique(numbers[used])) == 1:
        raise InputError(f"{name} has no effect to measure: it is always {spelled(distinct[0])}.")
    if len(distinct) == 2:
        low, high = map(spelled, distinct)
        column = Column(name, f"{high} against {low}", (numbers == distinct[1]) * 1.0)
        return Coding([column], {low: np.zeros(1), high: np.ones(1)}, numbers, "categories")
    mean, spread = numbers[used].mean(), float(numbers[used].std())
    meanings = f"per {spread:.3g}{' years' * dated}", "per year" if dated else "per 1"
    column = Column(name, meanings[0], (numbers - mean) / spread, spread, meanings[1])
    points = (
        distinct if len(distinct) <= _POINTS else np.linspace(distinct[0], distinct[-1], _POINTS)
    )
    rows: dict[str | float, Array] = {
        at: np.array([(at - mean) / spread]) for at in points.tolist()
    }
    return Coding([column], rows, numbers, "dates" if dated else "numbers")
