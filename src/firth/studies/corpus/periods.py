"""Cut a column of years, dates or other numbers into periods."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

from firth.errors import InputError, SettingError
from firth.settings import check_number
from firth.text.dates import NUMBER, YEARS, Dates, in_years

# A year or another number, or a day as 2020-03-11.
Break = float | str

_CALENDAR: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: "{:04}-W{:02}".format(*day.isocalendar()),
    "month": lambda day: day.isoformat()[:7],
    "quarter": lambda day: f"{day.year:04}-Q{(day.month + 2) // 3}",
}


class Periods(NamedTuple):
    """For each value of a column, the name of its period and its time.

    `kind` is "years", "dates", whose times are years with fractions, or "numbers".
    """

    names: dict[str, str]
    times: dict[str, float]
    kind: str

    def in_order(self) -> list[str]:
        return list(dict.fromkeys(map(self.names.__getitem__, sorted(self.names, key=self._time))))

    def _time(self, value: str) -> float:
        return self.times[value]


def checked_breaks(breaks: Any) -> list[Break]:
    several = isinstance(breaks, Iterable) and not isinstance(breaks, str)
    return [_checked(each) for each in (breaks if several else [breaks])]


def _checked(given: Any) -> Break:
    if isinstance(given, Real) or NUMBER.fullmatch(str(given).strip()):
        number = check_number("breaks", float(given) if isinstance(given, str) else given, float)
        return int(number) if float(number).is_integer() else float(number)
    if (day := Dates("--breaks").day(str(given).strip(), 2)) is None:
        raise SettingError(f"--breaks takes numbers, or dates such as 2020-03-11: {given!r:.40}.")
    return day.isoformat()


def periods_of(
    values: Sequence[str],
    column: str,
    dates: Dates,
    period: float | str | None,
    breaks: list[Break],
) -> Periods:
    """`period` is a length, or a unit of the calendar. Without it, periods start at `breaks`."""
    if isinstance(period, str) or any(isinstance(each, str) for each in breaks):
        within = any(isinstance(each, str) and not each.endswith("-01") for each in breaks)
        parts = 3 if within or period in ("day", "week") else 2
        days = {value: _day(value, column, dates, parts) for value in values}
        names = _by_calendar(days, str(period)) if period else _between_days(days, breaks)
        return Periods(names, {value: in_years(day) for value, day in days.items()}, "dates")
    starts = sorted({float(each) for each in breaks})
    decimal = not all(float(each).is_integer() for each in [period or 0, *starts])
    if all(map(NUMBER.fullmatch, values)) and (decimal or not dates.are_in(values)):
        numbers = {value: float(value) for value in values}
        if decimal or any(n % 1 and int(n) not in YEARS for n in numbers.values()):
            return Periods(_between_numbers(numbers, period, starts), numbers, "numbers")
    if decimal:
        other = next(value for value in values if not NUMBER.fullmatch(value))
        raise InputError(f"Decimal periods need numbers, and {column!r} holds {other!r:.40}.")
    years = {value: _year(value, column, dates) for value in values}
    names = _between_years(years, int(period or 0), list(map(int, starts)))
    return Periods(names, dict(years), "years")


def _year(value: str, column: str, dates: Dates) -> int:
    if (found := dates.read(value)) is None:
        raise InputError(
            f"Periods need years, and {column!r} holds {value!r:.40}, which has none. Name the "
            "column or field of years with --by or, if that is a date, its format with "
            "--date-format."
        )
    return found[0]


def _day(value: str, column: str, dates: Dates, parts: int) -> date:
    if (day := dates.day(value, parts)) is None:
        raise InputError(
            f"These periods need dates, and {column!r} holds {value!r:.40}, which has no "
            f"{'day' if parts > 2 else 'month'} that can be read. Name its format with "
            "--date-format, or mark it with --missing."
        )
    return day


def _by_calendar(days: dict[str, date], unit: str) -> dict[str, str]:
    return {value: _CALENDAR[unit](day) for value, day in days.items()}


def _between_days(days: dict[str, date], breaks: list[Break]) -> dict[str, str]:
    if strays := [each for each in breaks if not isinstance(each, str) and each not in YEARS]:
        raise SettingError(f"--breaks has dates, and also {strays[0]}, which is no year.")
    starts = {date.fromisoformat(f"{each}-01-01"[:10]) for each in breaks}
    edges = _edges(days, sorted(starts), "dates")
    lasts = [*(start - timedelta(1) for start in edges[1:]), max(days.values())]
    places = {value: bisect_right(edges, day) - 1 for value, day in days.items()}
    return {value: f"{edges[at]} to {lasts[at]}" for value, at in places.items()}


def _between_years(years: dict[str, int], period: int, breaks: list[int]) -> dict[str, str]:
    def name(first: int, last: int) -> str:
        return f"{first}-{last}" if last > first else str(first)

    if period:
        firsts = {value: year // period * period for value, year in years.items()}
        return {value: name(first, first + period - 1) for value, first in firsts.items()}
    edges = [*_edges(years, breaks, "years"), max(years.values()) + 1]
    places = {value: bisect_right(edges, year) for value, year in years.items()}
    return {value: name(edges[at - 1], edges[at] - 1) for value, at in places.items()}


def _between_numbers(
    numbers: dict[str, float], period: float | None, breaks: list[float]
) -> dict[str, str]:
    if period:
        # Without rounding, 0.3 would lie under three times 0.1.
        steps = {value: math.floor(round(n / period, 9)) for value, n in numbers.items()}
        return {
            value: f"{at * period:.10g} to under {(at + 1) * period:.10g}"
            for value, at in steps.items()
        }
    _edges(numbers, breaks, "numbers")
    ends = [f"{each:.10g}" for each in breaks]
    inner = map(" to under ".join, pairwise(ends))
    names = [f"under {ends[0]}", *inner, f"{ends[-1]} and over"]
    return {value: names[bisect_right(breaks, number)] for value, number in numbers.items()}


def _edges(times: dict[str, Any], starts: list[Any], kind: str) -> list[Any]:
    """Where each period starts, the first included."""
    low, high = min(times.values()), max(times.values())
    if starts[0] <= low or starts[-1] > high:
        raise InputError(f"--breaks leaves a period empty: the {kind} run from {low} to {high}.")
    return [low, *starts]
