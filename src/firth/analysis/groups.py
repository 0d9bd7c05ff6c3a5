"""Which group each document is in."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from firth.analysis.labels import Labelled
from firth.engines.arrays import Array
from firth.errors import InputError, listed, plural, warn

MAX_GROUPS = 50
MISSING = {"", "NA", "N/A", "nan", "NaN"}
NUMBER = re.compile(r"[-+]?(\d{1,18}(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?")
_WHOLE_YEAR = re.compile(r"-?\d{1,4}(?=(\.\d*)?$)")
_YEAR = re.compile(r"(?<!\d)\d{4}(?=(\d{4})?(?!\d))")


class Group(NamedTuple):
    """The name of a group of text, and its size."""

    name: str
    units: int
    documents: int
    tokens: int


class Grouping(NamedTuple):
    """Documents sorted into units, and units into groups.

    `units` has each document's unit, or -1 if it is in no group. Group g has the units from
    `starts[g]` up to `starts[g + 1]`. `original` is false for an exact copy of an earlier unit.

    A unit with text in two groups is two of those, and one of `clusters`, which has -1 for a copy.
    `times` has each document's year or number, if its group comes from one, and `members` its
    group.
    """

    groups: list[Group]
    units: Array
    starts: Array
    original: Array
    clusters: Array
    times: Array | None
    members: Array


def group_documents(
    text: Labelled,
    names: list[str],
    chosen: Sequence[str],
    period: int | None,
    breaks: Sequence[int],
    fewest: int,
) -> Grouping:
    """`names` are those of the corpora, which are the groups unless `text.by` says otherwise."""
    times = None
    if text.by is None:
        values = [names[number] for number in text.corpus.tolist()]
    else:
        values = text.values(text.by)
        # Among names, NA may be one, such as North America's.
        if period or breaks or (fewest < 2 and all(map(NUMBER.fullmatch, set(values) - MISSING))):
            values = ["" if value in MISSING else value for value in values]
        if blank := values.count(""):
            warn(f"Left out, having no {text.by}: {plural(blank, 'document')}.")
        names = in_order(set(values) - {""})
        if names and (period or breaks):
            years = {name: _year(name, text.by) for name in names}
            periods, names = _periods(years, period, breaks)
            times = np.array([years.get(value, np.nan) for value in values])
            values = [periods.get(value, "") for value in values]
        elif all(map(NUMBER.fullmatch, names)):
            times = np.array([float(value or "nan") for value in values])
    for name in chosen:
        if name not in names:
            raise InputError(f"The group {name!r:.60} is empty. Documents are in: {listed(names)}.")
    names = list(dict.fromkeys(chosen or names))
    check_number_of(names, fewest)

    numbers = {name: number for number, name in enumerate(names)}
    members = np.array([numbers.get(value, -1) for value in values])
    members[text.sizes == 0] = -1
    # A unit that has documents in two groups is a unit of each.
    whole, inside = text.units(), members >= 0
    keys, numbering = np.unique((members * len(whole) + whole)[inside], return_inverse=True)
    starts = np.searchsorted(keys, np.arange(len(names) + 1) * len(whole))
    units = np.full(len(whole), -1, np.int32)
    units[inside] = numbering
    original, groups = text.originals(units, members) == np.arange(len(keys)), []
    for number, name in enumerate(names):
        if not len(sizes := text.sizes[members == number]):
            raise InputError(f"The group {name!r:.60} is empty: it holds no words.")
        distinct = int(original[starts[number] : starts[number + 1]].sum())
        groups.append(Group(name, distinct, len(sizes), int(sizes.sum())))
    clusters = np.where(inside & original[units], whole, -1)
    return Grouping(groups, units, starts, original, clusters, times, members)


def check_number_of(names: list[str], fewest: int) -> None:
    if len(names) < fewest:
        found = f"only {names[0]!r:.60}" if names else "none"
        raise InputError(
            f"A comparison needs two groups, and there is {found}. Give two corpora, or take the "
            "groups from a column with --by or from file names with --fields."
        )
    if len(names) > MAX_GROUPS:
        raise InputError(
            f"There are {len(names):,} groups ({listed(names, 3)}), and {MAX_GROUPS} is the most. "
            "Put years into periods with --period, or choose some with --group."
        )


def in_order(names: set[str]) -> list[str]:
    numeric = all(map(NUMBER.fullmatch, names))
    return sorted(sorted(names), key=float) if numeric else sorted(names, key=_natural)


def _natural(name: str) -> list[Any]:
    """Week 2 comes before week 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)] + [
        name
    ]


def _year(value: str, column: str) -> int:
    if not (found := _WHOLE_YEAR.match(value) or _YEAR.search(value)):
        raise InputError(f"Periods need years, and {column!r} holds {value!r:.40}, which has none.")
    return int(found[0])


def _periods(
    years: dict[str, int], period: int | None, breaks: Sequence[int]
) -> tuple[dict[str, str], list[str]]:
    """Each value's period, and the periods in order."""
    low, high = min(years.values()), max(years.values())
    if period:
        edges = list(range(low // period * period, high + period + 1, period))
    else:
        edges = [low, *sorted(set(breaks)), high + 1]
        if edges[1] <= low or edges[-2] > high:
            raise InputError(f"--breaks leaves a period empty: the years run from {low} to {high}.")
    places = {value: bisect_right(edges, year) for value, year in years.items()}
    names = {
        at: f"{edges[at - 1]}" + (f"-{edges[at] - 1}" if edges[at] - edges[at - 1] > 1 else "")
        for at in sorted(set(places.values()))
    }
    return {value: names[at] for value, at in places.items()}, list(names.values())
