"""The one reading of a field's cells as numbers or dates, for conditions, periods and formulas."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from firth.errors import InputError

# A year, and then its month and its day as far as they are known.
Date = tuple[int, ...]

NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?")
ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?(?!\d)")
UNIX = "unix"
YEARS = range(1000, 2200)
_WHOLE_YEAR = re.compile(r"-?\d{1,4}(?=(\.\d*)?$)")
_FOUR_DIGITS = re.compile(r"(?<![\d+])\d{4}(?=(\d{4})?(?!\d))")
_THREE_PARTS = re.compile(r"(\w+\W+){2,3}\d")
_COMPACT = re.compile(r"(\d{8})(\d{6})?(\.0)?")
# These are the seconds or the milliseconds from 1973 to 2099.
_TIMESTAMP = re.compile(r"([1-9]\d{8}|[1-4]\d{9})(\d{3})?(\.\d*)?")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# A part that a cell lacks is taken from one of these, and so differs between the two readings.
_DEFAULTS = datetime(4, 1, 1), datetime(8, 3, 3)


class Dates:
    """Reads the cells of one field. `pattern` is that of --date-format, if one was given."""

    def __init__(self, field: str, pattern: str | None = None):
        self._field, self._pattern = field, pattern

    def are_in(self, numbers: Iterable[str]) -> bool:
        """Whether all of these numbers stand for dates, as 20150302 and 1425292200 do."""
        return all(self._by_pattern(cell) or _of_number(cell) for cell in numbers)

    def is_day(self, cell: str) -> bool:
        """Whether a cell is written as a day. A name such as 2010-11 or May 2020 is not."""
        if NUMBER.fullmatch(cell):
            return bool(self._by_pattern(cell) or (_COMPACT.fullmatch(cell) and _of_number(cell)))
        return bool(self._by_pattern(cell) or _THREE_PARTS.match(cell))

    def read(self, cell: str, parts: int = 1, *, loosely: bool = True) -> Date | None:
        """The first `parts` of a date, or fewer if it has fewer, or None if the cell is no date.

        A time keeps the day of its own zone. If `loosely`, any text that holds a year will do.
        """
        if found := self._by_pattern(cell) or _of_number(cell):
            return found[:parts]
        if iso := ISO_DATE.match(cell):
            return tuple(map(int, filter(None, iso.groups())))[:parts]
        if NUMBER.fullmatch(cell):
            return (int(whole[0]),) if (whole := _WHOLE_YEAR.match(cell)) else None
        years = (int(each[0]) for each in _FOUR_DIGITS.finditer(cell))
        year = next((year for year in years if year in YEARS), None)
        if year and loosely and parts == 1:
            return (year,)
        parsed = self._parsed(cell, parts) if any(map(str.isdigit, cell)) else None
        return parsed or ((year,) if year and loosely else None)

    def day(self, cell: str, least_parts: int = 3) -> date | None:
        """The day of a cell, or None if it has too few parts. A month or a year gives its first."""
        if len(found := self.read(cell, 3, loosely=False) or ()) < least_parts:
            return None
        try:
            return date(*(*found, 1, 1)[:3])
        except ValueError as error:
            raise InputError(
                f"{self._field} holds {cell!r:.40}, which is no date: {error}."
            ) from None

    def _by_pattern(self, cell: str) -> Date | None:
        if self._pattern is None:
            return None
        with suppress(ValueError, OverflowError):
            if self._pattern == UNIX:
                return _parts(_EPOCH + timedelta(seconds=float(cell)))
            return _parts(datetime.strptime(cell, self._pattern))
        return None

    def _parsed(self, cell: str, parts: int) -> Date | None:
        from dateutil.parser import parse

        try:
            month_first, day_first = (
                parse(cell, default=_DEFAULTS[0], dayfirst=each, ignoretz=True)
                for each in (False, True)
            )
            other = parse(cell, default=_DEFAULTS[1], ignoretz=True)
        except (ValueError, OverflowError):
            return None
        given = [a == b for a, b in zip(_parts(month_first), _parts(other), strict=True)]
        if not (found := _parts(month_first)[: min([*given, False].index(False), parts)]):
            return None
        # After a leading year comes the month. Two digits leave the century open.
        swapped = found != _parts(day_first)[: len(found)] and not cell.startswith(str(found[0]))
        if str(found[0]) not in cell and not _THREE_PARTS.match(cell):
            # This is something else, such as the age band 30-44.
            return None
        if swapped or str(found[0]) not in cell:
            raise InputError(
                f"{self._field} holds the date {cell!r:.40}, which can be read in several ways. "
                "Name its format with --date-format, such as '%d/%m/%Y' or '%m/%d/%y'."
            )
        return found


def in_years(day: date) -> float:
    """A day as a point in time: 2 July 2020 is 2020.5."""
    first, last = date(day.year, 1, 1), date(day.year, 12, 31)
    return day.year + (day - first).days / ((last - first).days + 1)


def day_at(years: float) -> date:
    """The inverse of `in_years`."""
    first, last = date(int(years), 1, 1), date(int(years), 12, 31)
    return min(first + timedelta(round(years % 1 * ((last - first).days + 1))), last)


def _of_number(cell: str) -> Date | None:
    if compact := _COMPACT.fullmatch(cell):
        with suppress(ValueError):
            if (found := _parts(datetime.fromisoformat(compact[1])))[0] in YEARS:
                return found
    if stamp := _TIMESTAMP.fullmatch(cell):
        return _parts(_EPOCH + timedelta(seconds=int(stamp[1])))
    return None


def _parts(moment: datetime) -> Date:
    return moment.year, moment.month, moment.day
