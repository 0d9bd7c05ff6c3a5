"""How the cells of a group's or a covariate's column are read: what is missing, and their order."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import Any
from unicodedata import normalize

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, listed, plural, warn
from firth.text.dates import NUMBER

_USUALLY_MISSING = {"NA", "N/A", "nan", "NaN"}
_NONE = "none"
_WHOLE = re.compile(r"^(-?\d+)\.0$")
# The numbers that surveys write for "refused", "don't know" and "not asked".
_CODE = re.compile(r"[09]|-\d|-?(9+[5-9]|77+|88+)")


def tidy(cell: str) -> str:
    """A data frame turns whole numbers into floats once one of them is missing."""
    return normalize("NFC", _WHOLE.sub(r"\1", cell.strip()))


class Missing:
    """The values of --missing. One that is written as column=value holds for that column alone."""

    def __init__(self, values: Sequence[str] | None):
        self._given = [tidy(each) for value in values or () for each in _parted(value)]
        self._trusting = _NONE in self._given

    def marks(self, name: str) -> set[str]:
        """The values that are missing in this column."""
        marks = {value.removeprefix(f"{name}=") for value in self._given} - {_NONE}
        return marks | ({""} if self._trusting else {"", *_USUALLY_MISSING})

    def warn_of_unused(self, columns: Mapping[str, Collection[str]]) -> None:
        """Name the values that none of these columns holds, which may be misspelt."""
        held = {
            start + mark
            for name, cells in columns.items()
            for mark in self.marks(name).intersection(cells)
            for start in ("", f"{name}=")
        }
        if unused := sorted(set(self._given) - held - {_NONE}):
            warn(f"--missing names values that no group or covariate has: {listed(unused)}.")

    def blanked(self, name: str, cells: list[str], counted: Collection[int]) -> list[str]:
        """The cells, with each missing one empty. A warning counts those among `counted`."""
        marks = self.marks(name)
        if gaps := Counter(cells[at] for at in counted if cells[at] in marks):
            written = sorted(gaps.keys() - {""})
            fact = f"Left out, having no {name}: {plural(gaps.total(), 'document')}"
            fact += f", marked {listed(written)}." if written else "."
            if guessed := sorted(_USUALLY_MISSING.intersection(written) - set(self._given)):
                fact += f" If {guessed[0]} is a real value, pass --missing={_NONE}."
            warn(fact)
        return ["" if cell in marks else cell for cell in cells]

    def refuse_codes(self, name: str, cells: Sequence[str]) -> None:
        """Numbers such as -9 and 999 that lie far from the others would ruin a slope."""
        seen = Counter(cell for cell in cells if NUMBER.fullmatch(cell))
        if self._trusting or not (codes := _outlying_codes(sorted(seen, key=float))):
            return
        rest = [float(value) for value in seen if value not in codes]
        raise InputError(
            f"{name} runs from {min(rest):g} to {max(rest):g}, but is {' or '.join(codes)} in "
            f"{plural(sum(seen[code] for code in codes), 'document')}. If that marks a missing "
            f"value, pass --missing={','.join(codes)}. If every number is real, pass "
            f"--missing={_NONE}."
        )


def _parted(value: str) -> list[str]:
    """Commas may join numbers. In any other value they are text."""
    column, sign, own = value.rpartition("=")
    numbers = own.split(",")
    if not all(NUMBER.fullmatch(each.strip()) for each in numbers):
        return [value]
    return [column + sign + each.strip() for each in numbers]


def _outlying_codes(values: list[str]) -> list[str]:
    """Those at either end of the sorted values that look like codes and lie beyond a wide gap."""
    numbers, coded = np.array(values, float), [bool(_CODE.fullmatch(value)) for value in values]
    at_start, at_end = (len(list(takewhile(bool, each))) for each in (coded, coded[::-1]))
    # At least two values must stay. The cut that leaves the fewest is tried first.
    stops = range(max(len(values) - at_end, 2), len(values))
    stop = next((at for at in stops if _lies_above(numbers[at], numbers[:at])), len(values))
    starts = range(min(at_start, stop - 2), 0, -1)
    start = next((at for at in starts if _lies_below(numbers[:at], numbers[at:stop])), 0)
    return values[:start] + values[stop:]


def _lies_above(code: float, rest: Array) -> bool:
    gap = code - rest[-1]
    return bool(gap > 3 * np.diff(rest).max() and gap >= np.ptp(rest[rest >= min(rest[-2], 0)]))


def _lies_below(codes: Array, rest: Array) -> bool:
    gap = rest[0] - codes[-1]
    # A negative number is suspect beside ages or the points of a scale, unless it mirrors them.
    if codes[-1] < 0 <= rest[0] and not (rest % 1).any() and codes[0] != -rest[-1]:
        return bool(gap > np.diff(rest).min())
    return bool(gap > 5 * np.ptp(rest))


def in_order(names: set[str], own: Sequence[str] | None = None) -> list[str]:
    """In the column's `own` order if it has one, and else numbers by value and text by name."""
    if own:
        return [name for name in dict.fromkeys(map(tidy, own)) if name in names]
    numeric = all(map(NUMBER.fullmatch, names))
    return sorted(sorted(names), key=float) if numeric else sorted(names, key=_natural)


def _natural(name: str) -> list[Any]:
    """Week 2 comes before week 10."""
    parts = re.split(r"(\d+)", name)
    return [*(part.zfill(20) if part.isdigit() else part for part in parts), name]
