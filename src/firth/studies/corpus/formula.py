"""A formula such as `party + year + party:year`, and the columns that it makes of covariates."""

import math
import re
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, SettingError, listed
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.values import in_order
from firth.text.dates import NUMBER, Dates

MAX_COLUMNS = 50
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
    """A coefficient's name, the contrast that it measures, and its value for each document."""

    term: str
    meaning: str
    values: Array


def parse(formula: str) -> list[Term]:
    """The terms, main effects first. What stands before a tilde, and a term of 1, say nothing."""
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


def design(terms: Sequence[Term], text: Labelled, used: Array) -> tuple[list[Column], Array]:
    """The columns, and which of the `used` documents have every covariate."""
    factors = list(dict.fromkeys(factor for term in terms for factor in term))
    cells = {}
    for name in dict.fromkeys(factor.name for factor in factors):
        counted = np.flatnonzero(used).tolist()
        cells[name] = np.array(text.missing.blanked(name, text.values(name), counted), object)
        used = used & (cells[name] != "")
    coded = {factor: _columns(factor, cells[factor.name], used, text) for factor in factors}
    if (size := sum(math.prod(len(coded[f]) for f in term) for term in terms)) > MAX_COLUMNS:
        raise InputError(f"The formula makes {size:,} coefficients, and {MAX_COLUMNS} is the most.")
    parts = (part for term in terms for part in product(*(coded[factor] for factor in term)))
    return [
        Column(
            ":".join(each.term for each in part),
            ", by ".join(each.meaning for each in part),
            np.prod([each.values for each in part], axis=0),
        )
        for part in parts
    ], used


def _years(levels: list[str], dates: Dates) -> list[str]:
    """The levels, with each day replaced by its year. Numbers stay, unless all are days."""
    amounts = not all(map(dates.is_day, filter(NUMBER.fullmatch, levels)))
    days = [dates.is_day(each) and not (amounts and NUMBER.fullmatch(each)) for each in levels]
    read = (day and dates.read(each, loosely=False) for each, day in zip(levels, days, strict=True))
    return [str(date[0]) if date else level for level, date in zip(levels, read, strict=True)]


def _columns(factor: Factor, cells: Array, used: Array, text: Labelled) -> list[Column]:
    """A number is standardised, so that effects compare. A date stands for its year.

    Two numbers, such as 0 and 1, are set against each other as categories are.
    """
    name, order = factor.name, text.order_of(factor.name)
    levels = in_order(set(cells[used].tolist()), order)
    if len(levels) < 2:
        raise InputError(
            f"{name} has no effect to measure: its values are {listed(levels) or 'none'}."
        )
    categorical = factor.categorical or bool(order)
    years = levels if categorical else _years(levels, text.dates(name))
    spelled = dict(zip(levels, years, strict=True))
    others = [level for level in levels if not NUMBER.fullmatch(spelled[level])]
    if not categorical and not others:
        text.missing.refuse_codes(name, cells[used].tolist())
        numbers = np.array([float(spelled.get(cell, 0)) for cell in cells])
        if not (spread := numbers[used].std()):
            raise InputError(f"{name} has no effect to measure: it is always {numbers[used][0]:g}.")
        if len(ends := np.unique(numbers[used])) == 2:
            return [Column(name, f"{ends[1]:g} against {ends[0]:g}", (numbers == ends[1]) * 1.0)]
        return [Column(name, f"per {spread:.3g}", (numbers - numbers[used].mean()) / spread)]
    if not categorical and 2 * len(others) < len(levels):
        raise InputError(
            f"{name} holds numbers, and also {listed(map(repr, others), 3)}. Name any that mean "
            f"missing with --missing, or write C({name}) to take every value as a category."
        )
    if len(levels) > MAX_COLUMNS:
        raise InputError(f"{name} has {len(levels):,} categories, and {MAX_COLUMNS} is the most.")
    if (reference := factor.reference or levels[0]) not in levels:
        raise InputError(f"No document's {name} is {reference!r:.40}. It may be: {listed(levels)}.")
    return [
        Column(f"{name}[{level}]", f"against {reference}", (cells == level).astype(float))
        for level in levels
        if level != reference
    ]
