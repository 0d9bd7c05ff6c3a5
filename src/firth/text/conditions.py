"""The conditions of --where."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from decimal import Decimal
from typing import Any

from firth.errors import InputError, SettingError
from firth.text.dates import ISO_DATE, NUMBER, YEARS, Date, Dates

_CONDITION = re.compile(r"\s*([^=<>!]+?)\s*(==?|!=|<=|>=|<|>)\s*(.*?)\s*", re.DOTALL)
_WHOLE = re.compile(r"([-+]?\d{1,40})(\.0)?")
_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

# A relation, and the number or the date that it compares with.
Bound = tuple[str, str]
Where = str | Iterable[str] | Mapping[str, object]


def as_conditions(where: Where) -> list[str]:
    """A dictionary gives each field a value, or several of which one must hold."""
    if not isinstance(where, Mapping):
        return [where] if isinstance(where, str) else list(where)
    lists = {k: v if isinstance(v, list | tuple | Set) else [v] for k, v in where.items()}
    return [f"{field}={each}" for field, several in lists.items() for each in several]


class Conditions:
    """A document must meet all of them, except that any one of a field's = is enough."""

    def __init__(self, typed: Iterable[str], date_format: str | None = None):
        self._fields: dict[str, _Field] = {}
        for each in typed:
            if not (found := _CONDITION.fullmatch(each)):
                raise SettingError(
                    "--where takes a field and a value, as in party=Labour, year=1900..1950 or "
                    f"year>1950; it is {each!r:.60}."
                )
            field, relation, value = found.groups()
            self._fields.setdefault(field, _Field(field, date_format)).add(relation, value)
        self.fields = list(self._fields)

    def met(self, columns: Mapping[str, Sequence[str]]) -> list[bool]:
        """For each document, from the cells of some of `fields`."""
        results = (self._fields[field].met(cells) for field, cells in columns.items())
        return list(map(all, zip(*results, strict=True)))


class _Values:
    """The values and ranges that a field's = or != name."""

    def __init__(self) -> None:
        self.keys: set[str | int] = set()
        self.dates: set[Date] = set()
        self.ranges: list[list[Bound]] = []

    def add(self, value: str) -> None:
        low, dots, high = (part.strip() for part in value.partition(".."))
        ends = [end for end in ((">=", low), ("<=", high)) if end[1]]
        if dots and ends and all(_is_bound(end) for _, end in ends):
            self.ranges.append(ends)
        else:
            self.keys.add(_key(value))
            self.dates.update(filter(None, [_as_date(value)]))


class _Field:
    """The conditions on one field."""

    def __init__(self, name: str, date_format: str | None):
        self._name, self._dates = name, Dates(name, date_format)
        self._wanted, self._unwanted = _Values(), _Values()
        self._bounds: list[Bound] = []
        self._may_be_dated = False
        # This says whether the field's numbers stand for dates, once some have been seen.
        self._numbers_are_dates: bool | None = None

    def add(self, relation: str, value: str) -> None:
        self._may_be_dated |= any(_as_date(end.strip()) for end in value.split(".."))
        if relation not in _ORDER:
            (self._unwanted if relation == "!=" else self._wanted).add(value)
        elif _is_bound(value):
            self._bounds.append((relation, value))
        else:
            raise SettingError(f"--where compares with a number or a date, not {value!r:.40}.")

    def met(self, cells: Sequence[str]) -> list[bool]:
        distinct = {cell: cell.strip() for cell in cells}
        if self._may_be_dated and self._numbers_are_dates is not False:
            self._judge_numbers(list(filter(NUMBER.fullmatch, distinct.values())))
        holds = {cell: self._holds(bare) for cell, bare in distinct.items()}
        return [holds[cell] for cell in cells]

    def _judge_numbers(self, numbers: list[str]) -> None:
        """Beside a year, numbers are dates if all of them could be. Else they are amounts."""
        if not numbers:
            return
        dated = self._dates.are_in(numbers)
        if self._numbers_are_dates and not dated:
            other = next(cell for cell in numbers if not self._dates.are_in([cell]))
            raise InputError(
                f"{self._name} holds numbers that look like dates, and also {other}. If it holds "
                "dates, name their format with --date-format. If it holds amounts, write the bound "
                "of --where with a decimal point, as in 2000.0."
            )
        self._numbers_are_dates = dated

    def _holds(self, cell: str) -> bool:
        anything = not (self._wanted.keys or self._wanted.ranges)
        wanted = anything or self._is_among(cell, self._wanted)
        return (
            wanted and not self._is_among(cell, self._unwanted) and self._is_in(cell, self._bounds)
        )

    def _is_among(self, cell: str, values: _Values) -> bool:
        if _key(cell) in values.keys or any(self._is_in(cell, each) for each in values.ranges):
            return True
        if not values.dates or self._is_amount(cell):
            return False
        date = self._dates.read(cell, max(map(len, values.dates)), loosely=False) or ()
        return any(date[:parts] in values.dates for parts in (1, 2, 3))

    def _is_in(self, cell: str, bounds: list[Bound]) -> bool:
        return all(cell and _ORDER[how](*self._comparable(cell, bound)) for how, bound in bounds)

    def _is_amount(self, cell: str) -> bool:
        return bool(NUMBER.fullmatch(cell)) and not self._numbers_are_dates

    def _comparable(self, cell: str, bound: str) -> tuple[Any, Any]:
        """Numbers are compared exactly, and dates as far as the bound goes."""
        limit = _as_date(bound)
        numbers = NUMBER.fullmatch(bound) and NUMBER.fullmatch(cell)
        if numbers and (not limit or self._is_amount(cell)):
            return Decimal(cell), Decimal(bound)
        if limit and len(date := self._dates.read(cell, len(limit)) or ()) == len(limit):
            return date, limit
        raise InputError(
            f"--where cannot compare {self._name} {cell!r:.40} with {bound}. Write numbers "
            "plainly, name the format of dates with --date-format, or leave the cell empty."
        )


def _is_bound(value: str) -> bool:
    return bool(NUMBER.fullmatch(value) or ISO_DATE.fullmatch(value))


def _as_date(value: str) -> Date | None:
    """A value that is typed as a year, or as an ISO month or day."""
    if iso := ISO_DATE.fullmatch(value):
        return tuple(map(int, filter(None, iso.groups())))
    return (int(value),) if len(value) == 4 and value.isdecimal() and int(value) in YEARS else None


def _key(text: str) -> str | int:
    """Text is equal in any case, and whole numbers by their value. 3.10 is not 3.1."""
    whole = _WHOLE.fullmatch(text)
    return int(whole[1]) if whole else unicodedata.normalize("NFC", text).casefold()
