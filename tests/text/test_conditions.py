"""One reading of a field as text, a number or a date."""

from datetime import UTC, datetime

import pandas
import pytest

import firth
import samples
from firth.text.conditions import Conditions

DAYS = [datetime(*day, 10, 30, tzinfo=UTC) for day in [(2015, 3, 2), (2018, 1, 13), (2021, 7, 4)]]
WRITTEN = {
    "ISO": lambda day: day.isoformat(),
    "compact": lambda day: f"{day:%Y%m%d}",
    "Unix": lambda day: str(int(day.timestamp())),
    "milliseconds": lambda day: str(int(day.timestamp()) * 1000),
    "Twitter": lambda day: f"{day:%a %b %d %H:%M:%S +0000 %Y}",
    "mail": lambda day: f"{day:%a, %d %b %Y %H:%M:%S -0500}",
    "words": lambda day: f"{day:%B %d, %Y}",
    "slashes": lambda day: f"{day:%Y/%m/%d}",
}


def kept(condition, cells, date_format=None):
    met = Conditions([condition], date_format).met({"x": cells})
    return [at for at, each in enumerate(met) if each]


@pytest.mark.parametrize("write", WRITTEN.values(), ids=WRITTEN)
@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("x>=2018", [1, 2]),
        ("x=2018", [1]),
        ("x!=2018", [0, 2, 3]),
        ("x=2015-03", [0]),
        ("x<2018-01-14", [0, 1]),
        ("x=2015-03-03..2021-06", [1]),
    ],
)
def test_dates_are_compared_as_dates_however_they_are_written(write, condition, expected):
    assert kept(condition, [*map(write, DAYS), ""]) == expected


@pytest.mark.parametrize("write", WRITTEN.values(), ids=WRITTEN)
def test_periods_and_formulas_read_the_same_years(write):
    frame = pandas.DataFrame({"text": samples.zipfian(15_000, 100)})
    frame["x"] = [write(DAYS[at % 3]) for at in frame.index]
    frame["year"] = [DAYS[at % 3].year for at in frame.index]
    how = {"column": "text", "unit": "document", "dim": 8}
    found = firth.measure(frame, words="w1", low="w21", high="w42", by="x", period=1, **how)
    assert [group.name for group in found.groups] == ["2015", "2018", "2021"]
    (dated,), (plain,) = (firth.regress(frame, "w1", each, **how).effects for each in ("x", "year"))
    assert dated.size == pytest.approx(plain.size, abs=1e-3)


@pytest.mark.parametrize(
    "names", [["18-29", "30-44"], ["2010-11", "2011-12"], ["Q1 2020", "Q2 2020"]]
)
def test_names_that_hold_numbers_stay_categories(names):
    frame = pandas.DataFrame({"text": samples.zipfian(5000, 100), "x": names * 100})
    (effect,) = firth.regress(frame, "w1", "x", column="text", dim=8).effects
    assert effect.term == f"x[{names[1]}]"
    assert kept("x=2044", names) == []


def test_an_ambiguous_date_needs_its_format_only_where_that_matters():
    cells = ["01/02/2024", "03/01/2024", "05/06/2019"]
    assert kept("x>=2020", cells) == [0, 1]
    for condition, given in (("x>=2024-02", cells), ("x>=2020", ["3/2/15"])):
        with pytest.raises(firth.InputError, match=r"several ways.*date_format"):
            kept(condition, given)
    assert (kept("x>=2024-02", cells, "%d/%m/%Y"), kept("x>=2024-02", cells, "%m/%d/%Y")) == (
        [0],
        [1],
    )
    assert kept("x<1971", ["86400", "1425292200"], "unix") == [0]


@pytest.mark.parametrize(
    ("condition", "cells", "expected"),
    [
        ("x=1234567890123456789", ["1234567890123456788", "1234567890123456789"], [1]),
        ("x>1234567890123456788", ["1234567890123456788", "1234567890123456789"], [1]),
        ("x=3.10", ["3.1", "3.10"], [1]),
        ("x=3", ["03", "3.0", "30"], [0, 1]),
        ("x<2020", ["7", "1425292200", "20150302"], [0]),
        ("x=1984", ["1984", "A review of 1984"], [0]),
        ("x>1849", ["c. 1850", "1840s"], [0]),
    ],
)
def test_numbers_and_text_are_compared_exactly(condition, cells, expected):
    assert kept(condition, cells) == expected


def test_numbers_that_only_at_first_look_like_dates_are_refused():
    conditions = Conditions(["x<2020"])
    conditions.met({"x": ["1425292200"]})
    with pytest.raises(firth.InputError, match="look like dates, and also 7"):
        conditions.met({"x": ["7"]})
