"""Missing values and the order of categories, which every study reads alike."""

import numpy as np
import pandas
import pytest

import firth
from firth.studies.corpus.values import Missing

HOW = {"column": "text", "unit": "speaker", "dim": 25}
AXIS = {"low": "w21", "high": "w42"}
STUDIES = {
    "measure": lambda frame, **more: firth.measure(
        frame, words="w1", by="x", **AXIS, **HOW, **more
    ),
    "regress": lambda frame, **more: firth.regress(frame, "w1", "x", **HOW, **more),
    "compare": lambda frame, **more: firth.compare(frame, by="x", **HOW, **more),
}


@pytest.fixture(scope="module")
def births(speeches):
    return speeches.assign(
        x=np.where(speeches.speaker < 3, -8 - speeches.speaker % 2, speeches.year)
    )


@pytest.mark.parametrize("name", STUDIES)
def test_codes_for_missing_values_are_refused_until_they_are_named(births, name):
    periods = {} if name == "regress" else {"period": 20}
    with pytest.raises(firth.InputError, match=r"is -9 or -8 in 300 documents.*missing.*-9"):
        STUDIES[name](births, **periods)
    with pytest.warns(firth.FirthWarning, match="having no x: 300 documents, marked -8, -9"):
        found = STUDIES[name](
            births, missing={"regress": "-9,-8"}.get(name, [-9, "x=-8"]), **periods
        )
    assert "-20" not in str(getattr(found, "groups", "")).replace("-2019", "")


@pytest.mark.parametrize(
    ("values", "refused"),
    [
        ("1 2 3 4 5 99", True),
        ("18 25 40 67 90 999", True),
        ("0 1950 1960 1975", True),
        ("-3 -2 -1 0 1 2 3", False),
        ("0 1 99", True),
        ("1 2 3 4 5 9", True),
        ("-1 1 2 3 4 5", True),
        ("-9 18 25 30 45 60 80", True),
        ("-2 -1 1 2", False),
        ("0 1 2 3 4 5 6 7 8 9", False),
        ("0 1 2 3 10", False),
        ("-2 -1 0.25 0.5", False),
        ("18 40 67 90 98 99", False),
        ("1990 1995 1999", False),
    ],
)
def test_only_a_code_that_lies_far_from_the_rest_is_refused(values, refused):
    try:
        Missing(None).refuse_codes("x", values.split())
    except firth.InputError:
        assert refused
    else:
        assert not refused
    Missing(["none"]).refuse_codes("x", values.split())


@pytest.mark.parametrize("name", STUDIES)
def test_na_is_missing_in_every_study_unless_it_is_said_to_be_real(speeches, name):
    frame = speeches.assign(x=np.array(["EU", "NA", "AS", "AS"])[speeches.speaker % 4])
    with pytest.warns(firth.FirthWarning, match="1,000 documents, marked NA. If NA is a real"):
        without = STUDIES[name](frame)
    found = without, STUDIES[name](frame, missing="none")
    sizes = [len(each.effects) + 1 if name == "regress" else len(each.groups) for each in found]
    assert sizes == [2, 3]


def test_an_ordered_categorical_keeps_its_order(speeches):
    levels = ["low", "middle", "high"]
    frame = speeches.assign(x=pandas.Categorical.from_codes(speeches.speaker % 3, levels, True))
    assert [group.name for group in STUDIES["measure"](frame).groups] == levels
    assert [each[1:3] for each in STUDIES["regress"](frame).effects] == [
        ("x[middle]", "against low"),
        ("x[high]", "against low"),
    ]


def test_a_column_of_zeros_and_ones_is_one_against_zero(speeches):
    numbers, names = (
        STUDIES["regress"](speeches.assign(x=values)).effects[0]
        for values in (speeches.speaker % 2, speeches.party)
    )
    assert (numbers.meaning, numbers.size) == ("1 against 0", pytest.approx(names.size))


def test_a_missing_value_that_nothing_has_is_named(speeches):
    with pytest.warns(firth.FirthWarning, match="no group or covariate has: y=red"):
        STUDIES["measure"](speeches.assign(x=speeches.party), missing="y=red")
    with pytest.raises(firth.SettingError, match="missing"):
        STUDIES["measure"](speeches.assign(x=speeches.party), missing={"x": "red"})


def test_a_missing_date_is_missing(speeches):
    dates = pandas.to_datetime(speeches.year.astype(str)).mask(speeches.speaker == 0)
    with pytest.warns(firth.FirthWarning, match="having no x: 100 documents"):
        assert len(STUDIES["measure"](speeches.assign(x=dates), period=10).groups) == 3


def test_na_names_no_unit(speeches):
    frame = speeches.assign(
        x=speeches.party, speaker=speeches.speaker.astype(str).replace("0", "NA")
    )
    with pytest.warns(firth.FirthWarning, match="having no speaker: 100 documents"):
        STUDIES["measure"](frame)
