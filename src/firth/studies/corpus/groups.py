"""Which group each document is in."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, listed
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.values import in_order
from firth.text.dates import NUMBER, Dates

MAX_GROUPS = 50


class Group(NamedTuple):
    """The name of a group of text, and its size."""

    name: str
    units: int
    documents: int
    tokens: int


class Sorting(NamedTuple):
    """Documents sorted into groups.

    `members` has each document's group, or -1 if it is in none, and `times` its year or number, if
    its group comes from one.
    """

    names: list[str]
    members: Array
    times: Array | None


class Grouping(NamedTuple):
    """Documents sorted into groups, and into independent units.

    `clusters` has each document's unit, or -1 if it is in no group. A copy is in its original's.
    `units` numbers the parts of those: a unit has a part in each group where it has text, and its
    copies there are a further part, for which `original` is false. Group g has the parts from
    `starts[g]` up to `starts[g + 1]`. `times` and `members` are those of the `Sorting`.
    """

    groups: list[Group]
    units: Array
    starts: Array
    original: Array
    clusters: Array
    times: Array | None
    members: Array


def sort_documents(
    text: Labelled,
    names: list[str],
    by: str | None,
    chosen: Sequence[str],
    period: int | None,
    breaks: Sequence[int],
) -> Sorting:
    """`names` are those of the corpora, which are the groups unless `by` says otherwise."""
    times = None
    if by is None:
        values = [names[number] for number in text.corpus.tolist()]
    else:
        values = text.missing.blanked(by, text.values(by), range(len(text.sizes)))
        names = in_order(set(values) - {""}, text.order_of(by))
        if names and (period or breaks):
            text.missing.refuse_codes(by, values)
            years = {name: _year(name, by, text.dates(by)) for name in names}
            periods, names = _periods(years, period, breaks)
            times = np.array([years.get(value, np.nan) for value in values])
            values = [periods.get(value, "") for value in values]
        elif all(map(NUMBER.fullmatch, names)):
            times = np.array([float(value or "nan") for value in values])
    for name in chosen:
        number_of_group(names, name)
    names = list(dict.fromkeys(chosen or names))
    _check_number_of(names)

    numbers = {name: number for number, name in enumerate(names)}
    members = np.array([numbers.get(value, -1) for value in values])
    members[text.sizes == 0] = -1
    for number in np.setdiff1d(np.arange(len(names)), members)[:1]:
        raise InputError(f"The group {names[number]!r:.60} is empty: it holds no words.")
    return Sorting(names, members, times)


def one_group(inside: Array) -> Sorting:
    return Sorting(["the text"], np.where(inside, 0, -1), None)


def number_of_group(names: list[str], name: str) -> int:
    if name not in names:
        raise InputError(f"The group {name!r:.60} is empty. Documents are in: {listed(names)}.")
    return names.index(name)


def grouping_of(sorting: Sorting, clusters: Array, copied: Array, sizes: Array) -> Grouping:
    """For each document, the arrays give its unit, whether it is a copy, and its tokens."""
    names, members, times = sorting
    inside, step = members >= 0, 2 * (int(clusters.max()) + 1)
    combined = members * step + 2 * clusters + copied
    keys, numbering = np.unique(combined[inside], return_inverse=True)
    starts, original = np.searchsorted(keys, np.arange(len(names) + 1) * step), keys % 2 == 0
    parts = np.full(len(members), -1, np.int32)
    parts[inside] = numbering
    figures = (
        np.add.reduceat(original.astype(np.int64), starts[:-1]),
        np.bincount(members[inside]),
        np.bincount(members[inside], sizes[inside]).astype(np.int64),
    )
    groups = list(map(Group, names, *(each.tolist() for each in figures)))
    return Grouping(groups, parts, starts, original, clusters, times, members)


def _check_number_of(names: list[str]) -> None:
    if not names:
        raise InputError("Every document's group is missing.")
    if len(names) > MAX_GROUPS:
        raise InputError(
            f"There are {len(names):,} groups ({listed(names, 3)}), and {MAX_GROUPS} is the most. "
            "Put years into periods with --period, or choose some with --group."
        )


def _year(value: str, column: str, dates: Dates) -> int:
    if (date := dates.read(value)) is None:
        raise InputError(
            f"Periods need years, and {column!r} holds {value!r:.40}, which has none. If that is a "
            "date, name its format with --date-format."
        )
    return date[0]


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
