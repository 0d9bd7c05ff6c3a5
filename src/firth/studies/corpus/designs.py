"""What a study estimates, as a regression of uses on their documents' covariates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, listed
from firth.studies.corpus.formula import Column
from firth.studies.corpus.groups import Sorting


class Design(NamedTuple):
    """The covariates of a study. Documents that have the same ones are of one kind.

    Attributes:
        members: Each document's group, or -1 if it takes no part.
        columns: A row of covariates for each kind of document.
        kinds: The row of each document.
        tested: The columns whose coefficients the study reports.
    """

    members: Array
    columns: Array
    kinds: Array
    tested: range


def of_groups(sorting: Sorting) -> Design:
    """The largest group's mean, each other's difference from it, and any slopes within groups.

    The differences are what is tested, unless there is only one group.
    """
    size, members = len(sorting.names), sorting.members
    times = np.zeros(len(members)) if sorting.times is None else np.nan_to_num(sorting.times)
    (groups, times), kinds = _distinct(members.clip(0), times * (members >= 0))
    weights = np.bincount(kinds, members >= 0)
    means = (groups[:, None] == np.arange(size)) * (weights > 0)[:, None] * 1.0
    slopes = means * (times[:, None] - (weights * times) @ means / (weights @ means))
    columns = np.hstack([means, slopes[:, np.abs(slopes).max(axis=0) > 1e-6]])
    largest = int(np.argmax(weights @ means))
    columns[:, largest] = 1
    columns[:, :size] = columns[:, np.roll(np.arange(size), -largest)]
    return Design(members, columns, kinds, range(size > 1, size))


def of_covariates(columns: Sequence[Column], used: Array, weights: Array | None) -> Design:
    """An intercept, and then the columns. Documents of one kind also have one sampling weight.

    For cutting the text into runs, the groups are the two sides of the category that changes least
    often from one document to the next.
    """
    apart = [] if weights is None else [weights * used]
    values, kinds = _distinct(*(column.values * used for column in columns), *apart)
    table = np.column_stack([np.ones(len(values[0])), *values[: len(columns)]])
    if idle := [columns[at - 1].term for at in dependent(table[np.unique(kinds[used])])]:
        raise InputError(
            f"The other covariates already determine {listed(idle)}, so its effect cannot be "
            "told from theirs. Leave one out."
        )
    sides = [each.values for each in columns if np.isin(each.values[used], (0, 1)).all()]
    members = min(sides, key=lambda each: np.count_nonzero(np.diff(each[used])), default=0)
    return Design(np.where(used, members, -1).astype(int), table, kinds, range(1, table.shape[1]))


def dependent(design: Array) -> list[int]:
    """The columns that are combinations of earlier ones."""
    basis, found = np.zeros((len(design), 0)), []
    for at, column in enumerate(design.T):
        rest = column - basis @ (column @ basis)
        if (length := np.linalg.norm(rest)) > 1e-7 * np.linalg.norm(column):
            basis = np.column_stack([basis, rest / length])
        else:
            found.append(at)
    return found


def _distinct(*columns: Array) -> tuple[list[Array], Array]:
    """The columns with one entry for each distinct row, and the place of each row among those."""
    kinds = firsts = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        keys = kinds * len(kinds) + np.unique(column, return_inverse=True)[1]
        _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return [column[firsts] for column in columns], kinds
