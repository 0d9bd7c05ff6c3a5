"""The conditions of --where."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from typing import Any

from firth.errors import InputError, SettingError

_CONDITION = re.compile(r"\s*([^=<>!]+?)\s*(==?|!=|<=|>=|<|>)\s*(.*?)\s*", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)")
_YEAR = re.compile(r"(?<!\d)\d{4}(?=(?:\d{4})?(?!\d))")
_DATE = re.compile(r"\d{4}-\d\d(?:-\d\d)?")
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

Test = Callable[[str], bool]


Where = str | Iterable[str] | Mapping[str, object]


def as_conditions(where: Where) -> list[str]:
    """A dictionary gives each field a value, or several of which one must hold."""
    if not isinstance(where, Mapping):
        return [where] if isinstance(where, str) else list(where)
    lists = {k: v if isinstance(v, list | tuple | Set) else [v] for k, v in where.items()}
    return [f"{field}={each}" for field, several in lists.items() for each in several]


class Conditions:
    """A document must meet all of them, except that any one of a field's = is enough."""

    def __init__(self, typed: Iterable[str]):
        self._any: dict[str, list[Test]] = {}
        self._all: dict[str, list[Test]] = {}
        for each in typed:
            if not (found := _CONDITION.fullmatch(each)):
                raise SettingError(
                    "--where takes a field and a value, as in party=Labour, year=1900..1950 or "
                    f"year>1950; it is {each!r:.60}."
                )
            field, relation, value = found.groups()
            alternatives, needed = self._any.setdefault(field, []), self._all.setdefault(field, [])
            (alternatives if relation[0] == "=" else needed).append(_test(field, relation, value))
        self.fields = list(self._any)

    def met(self, columns: Mapping[str, Sequence[str]]) -> list[bool]:
        """For each document, from the cells of some of `fields`."""

        @cache
        def holds(field: str, cell: str) -> bool:
            alternatives, cell = self._any[field], cell.strip()
            found = not alternatives or any(test(cell) for test in alternatives)
            return found and all(test(cell) for test in self._all[field])

        results = ([holds(field, cell) for cell in cells] for field, cells in columns.items())
        return list(map(all, zip(*results, strict=True)))


def _test(field: str, relation: str, value: str) -> Test:
    if relation in _ORDER:
        if not _is_bound(value):
            raise SettingError(f"--where compares with a number or a date, not {value!r:.40}.")
        return lambda cell: bool(cell) and _ORDER[relation](*_comparable(field, cell, value))
    low, dots, high = (part.strip() for part in value.partition(".."))
    ends = [(">=", low), ("<=", high)]
    if dots and (low or high) and all(_is_bound(end) for _, end in ends if end):
        tests = [_test(field, *end) for end in ends if end[1]]
    else:
        tests = [lambda cell: _plain(cell) == _plain(value) or _is_in_year(cell, value)]
    return lambda cell: all(test(cell) for test in tests) != (relation == "!=")


def _is_bound(value: str) -> bool:
    return bool(_NUMBER.fullmatch(value) or _DATE.fullmatch(value))


def _is_in_year(cell: str, value: str) -> bool:
    return bool(_DATE.match(cell)) and _is_bound(value) and f"{cell[:10]}-".startswith(f"{value}-")


def _plain(text: str) -> str | float:
    return float(text) if _NUMBER.fullmatch(text) else unicodedata.normalize("NFC", text).casefold()


def _comparable(field: str, cell: str, bound: str) -> tuple[Any, Any]:
    """Numbers are compared as numbers, a date with a year by its year, and dates as ISO text."""
    if _DATE.fullmatch(bound):
        if _DATE.match(cell):
            return cell[: len(bound)], bound
    elif _NUMBER.fullmatch(cell):
        return float(cell), float(bound)
    elif _YEAR.fullmatch(bound) and (year := _YEAR.search(cell)):
        return int(year[0]), int(bound)
    raise InputError(
        f"--where cannot compare {field} {cell!r:.40} with {bound}. Write numbers plainly, and "
        "dates as 1999-12-31, or leave the cell empty."
    )
