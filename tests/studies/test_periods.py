"""Periods of years, dates and other numbers; several columns of groups; and dates in a formula."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import firth
from firth.text.dates import day_at, in_years

AXIS = {"low": "w1", "high": "w2"}


@pytest.fixture(scope="module")
def table(speeches):
    days = [date(2020, 12, 25) + timedelta(3 * at) for at in speeches.speaker]
    return speeches.assign(day=list(map(str, days)), score=speeches.speaker / 40 - 0.5)[:1200]


def names(table, **options):
    rates = firth.Study(table, column="text", unit="speaker", **options).rates("w1")
    return [group.name for group in rates.groups]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"period": "day"}, ["2020-12-25", "2020-12-28"]),
        ({"period": "week"}, ["2020-W52", "2020-W53", "2021-W01"]),
        ({"period": "month"}, ["2020-12", "2021-01"]),
        ({"period": "quarter"}, ["2020-Q4", "2021-Q1", "2021-Q2"]),
        ({"period": "year"}, ["2020", "2021"]),
        (
            {"breaks": [date(2021, 2, 2), 2021]},
            ["2020-12-25 to 2020-12-31", "2021-01-01 to 2021-02-01"],
        ),
        ({"by": "score", "breaks": [0, 0.25]}, ["under 0", "0 to under 0.25", "0.25 and over"]),
        ({"by": "score", "period": 0.3}, ["-0.6 to under -0.3", "-0.3 to under 0"]),
        ({"by": ["party", "day"], "period": 1}, ["blue, 2020", "blue, 2021", "red, 2020"]),
    ],
)
def test_the_groups(table, options, expected):
    assert names(table, **{"by": "day"} | options)[: len(expected)] == expected


@given(st.dates(date(1000, 1, 1), date(2199, 12, 31)))
def test_a_day_is_a_point_in_time(day):
    assert day_at(in_years(day)) == day


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("soon", "'soon', which has no month"),
        ("2021-02-31", "no date"),
        ("01/02/2021", "several ways"),
    ],
)
def test_a_date_that_cannot_be_read_is_named(table, cell, message):
    frame = table.assign(day=[cell, *table.day[1:]])
    with pytest.raises(firth.InputError, match=message):
        names(frame, by="day", period="month")
    with pytest.raises(firth.InputError, match=cell):
        firth.regress(frame, "w41", "day", column="text")


def test_a_date_in_a_formula_is_a_point_in_time(table):
    frame = table.assign(days=table.speaker * 3)
    study = firth.Study(frame, column="text", unit="speaker", dim=16)
    by_date, by_days = (study.measure("w41", formula=f, **AXIS) for f in ("day", "days"))
    assert by_date.coefficients[0].meaning == "per year"
    assert by_date.coefficients[0].estimate == pytest.approx(
        365 * by_days.coefficients[0].estimate, rel=0.01
    )
    assert by_date.holds_dates("day")


@pytest.mark.parametrize("options", [{"period": "fortnight"}, {"breaks": ["soon"]}, {"period": 0}])
def test_a_period_that_is_none_is_refused(table, options):
    with pytest.raises(firth.SettingError, match=r"period|breaks"):
        names(table, by="day", **options)


def test_a_break_within_a_month_needs_days(table):
    months = table.assign(day=table.day.str[:7])
    assert len(names(months, by="day", breaks="2021-02-01")) == 2
    with pytest.raises(firth.InputError, match="has no day"):
        names(months, by="day", breaks="2021-02-15")
