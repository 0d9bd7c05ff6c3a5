"""Which group each document is in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, listed
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.periods import Break, periods_of
from firth.studies.corpus.values import in_order
from firth.text.dates import NUMBER

# A study of uses compares pairs of groups. One of frequencies takes the second number.
MAX_GROUPS, MAX_GROUPS_OF_RATES = 50, 500


class Group(NamedTuple):
    """The name of a group of text, and its size."""

    name: str
    units: int
    documents: int
    tokens: int


class Sorting(NamedTuple):
    """Documents sorted into groups.

    `members` has each document's group, or -1 if it is in none, and `times` its year or number, if
    its group comes from one. `time_kind` is then that of `Periods`.
    """

    names: list[str]
    members: Array
    times: Array | None
    time_kind: str = ""


class Grouping(NamedTuple):
    """Documents sorted into groups, and into independent units.

    `clusters` has each document's unit, or -1 if it is in no group. A copy is in its original's.
    `units` numbers the parts of those: a unit has a part in each group where it has text, and its
    copies there are a further part, for which `original` is false. Group g has the parts from
    `starts[g]` up to `starts[g + 1]`. `times`, `members` and `time_kind` are those of the
    `Sorting`, and `weights` are the documents' sampling weights, if they have any.
    """

    groups: list[Group]
    units: Array
    starts: Array
    original: Array
    clusters: Array
    times: Array | None
    members: Array
    time_kind: str = ""
    weights: Array | None = None

    def middles(self) -> list[float] | None:
        """The middle of each group's times, if the documents have any."""
        if (times := self.times) is None:
            return None
        spans = (times[self.members == group] for group in range(len(self.groups)))
        return [float(each.min() + each.max()) / 2 for each in spans]

    def weights_of(self, documents: Array) -> Array | None:
        return None if self.weights is None else self.weights[documents]


class _Column(NamedTuple):
    """Each document's group by one column, or an empty string, and the groups in order."""

    values: list[str]
    names: list[str]
    times: Array | None = None
    time_kind: str = ""


def sort_documents(
    text: Labelled,
    names: list[str],
    by: Sequence[str],
    chosen: Sequence[str],
    period: float | str | None,
    breaks: list[Break],
) -> Sorting:
    """`names` are those of the corpora, which are the groups unless `by` says otherwise."""
    if by:
        timed = _timed(text, by) if period or breaks else None
        cuts = {timed: (period, breaks)}
        sorted_by = _crossed([_by_column(text, name, *cuts.get(name, (None, []))) for name in by])
    else:
        sorted_by = _Column([names[number] for number in text.corpus.tolist()], names)
    for name in chosen:
        number_of_group(sorted_by.names, name)
    if not (names := list(dict.fromkeys(chosen or sorted_by.names))):
        raise InputError("Every document's group is missing.")
    numbers = {name: number for number, name in enumerate(names)}
    members = np.array([numbers.get(value, -1) for value in sorted_by.values])
    members[~text.takes_part] = -1
    return Sorting(names, members, *sorted_by[2:])


def check_groups(sorting: Sorting, most: int) -> None:
    names = sorting.names
    if len(names) > most:
        raise InputError(
            f"There are {len(names):,} groups ({listed(names, 3)}), and {most} is the most. "
            "Put years or dates into longer periods with --period, or choose some with --group."
        )
    for number in np.setdiff1d(np.arange(len(names)), sorting.members)[:1]:
        raise InputError(f"The group {names[number]!r:.60} is empty: it holds no words.")


def _timed(text: Labelled, by: Sequence[str]) -> str:
    """The column that is cut into periods: the last whose values mostly hold digits."""

    def has_digits(name: str) -> bool:
        values = set(text.values(name)) - text.missing.marks(name)
        return 2 * sum(any(map(str.isdigit, value)) for value in values) > len(values)

    return next(filter(has_digits, reversed(by)), by[-1])


def _by_column(text: Labelled, by: str, period: float | str | None, breaks: list[Break]) -> _Column:
    values = text.missing.blanked(by, text.values(by), range(len(text.sizes)))
    names = in_order(set(values) - {""}, text.order_of(by))
    if names and (period or breaks):
        text.missing.refuse_codes(by, values)
        periods = periods_of(names, by, text.dates(by), period, breaks)
        times = np.array([periods.times.get(value, np.nan) for value in values])
        values = [periods.names.get(value, "") for value in values]
        return _Column(values, periods.in_order(), times, periods.kind)
    if all(map(NUMBER.fullmatch, names)):
        return _Column(values, names, np.array([float(v or "nan") for v in values]), "numbers")
    return _Column(values, names)


def _crossed(columns: list[_Column]) -> _Column:
    """A group for each combination that occurs."""
    if len(columns) == 1:
        return columns[0]
    rows = list(zip(*(column.values for column in columns), strict=True))
    ranks = [{name: at for at, name in enumerate(column.names)} for column in columns]
    found = sorted(filter(all, set(rows)), key=lambda row: [*map(dict.__getitem__, ranks, row)])
    names = {row: ", ".join(row) for row in found}
    return _Column([names.get(row, "") for row in rows], list(names.values()))


def one_group(inside: Array) -> Sorting:
    return Sorting(["the text"], np.where(inside, 0, -1), None)


def number_of_group(names: list[str], name: str) -> int:
    if name not in names:
        raise InputError(f"The group {name!r:.60} is empty. Documents are in: {listed(names)}.")
    return names.index(name)


def grouping_of(sorting: Sorting, clusters: Array, copied: Array, text: Labelled) -> Grouping:
    """For each document, the arrays give its unit, and whether it is a copy."""
    (names, members, times, kind), sizes = sorting, text.sizes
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
    return Grouping(groups, parts, starts, original, clusters, times, members, kind, text.weights)
