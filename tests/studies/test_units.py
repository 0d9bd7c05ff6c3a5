"""The unit that a study takes when it is given none."""

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import firth
import samples
from firth.studies.units.runs import Runs
from firth.studies.units.sections import sections_of

AXIS = {"low": ["w21", "w61", "w81"], "high": ["w42", "w62"]}
WORDS = [f"w{number}" for number in range(1, 160)]


def share_of_alarms(rows):
    return np.mean([each.p < 0.05 for each in rows if each.p is not None])


@pytest.fixture(scope="module")
def authors():
    """Forty authors with habits, in order, and in two parties that mean nothing."""
    frame = pandas.DataFrame({"text": samples.with_habits([100] * 40)})
    frame["author"], frame["party"] = [f"a{at}" for at in range(40)], ["red"] * 20 + ["blue"] * 20
    frame = frame.explode("text", ignore_index=True)
    return frame.assign(weekday=[f"day {at % 14}" for at in frame.index])


@pytest.fixture(scope="module")
def shuffled(authors):
    return authors.sample(frac=1, random_state=0)


STUDIES = {
    "compare": lambda frame, **more: firth.compare(frame, column="text", by="party", **more),
    "measure": lambda frame, **more: firth.measure(
        frame, words=WORDS, column="text", by="party", **AXIS, **more
    ),
    "regress": lambda frame, **more: firth.regress(frame, WORDS, "party", column="text", **more),
    "senses": lambda frame, **more: firth.senses(frame, "w5", column="text", by="party", **more),
}


@pytest.mark.parametrize("name", STUDIES)
def test_a_column_whose_documents_hang_together_is_the_unit(shuffled, name):
    chosen, named = (STUDIES[name](shuffled, unit=unit) for unit in (None, "author"))
    assert (chosen.unit, named.unit) == ("author", "author")
    assert chosen.notes[0].startswith("The unit is the author, since documents with the same")
    assert named.notes == ["The unit is the author, as you asked."]


def test_resampling_chooses_its_unit_too(shuffled):
    found = firth.stability(shuffled, pairs=[("w21", "w41")], samples=3, dim=8, column="text")
    assert (found.unit, found.units) == ("author", 40)
    assert "same author are alike" in found.notes[0]


@pytest.mark.parametrize("named", [True, False])
def test_a_placebo_keeps_its_level_unless_a_smaller_unit_is_forced(authors, shuffled, named):
    frame = shuffled if named else authors.drop(columns="author")
    chosen, forced = (STUDIES["regress"](frame, unit=unit) for unit in (None, "document"))
    assert (forced.unit, chosen.unit.startswith("author" if named else "run")) == ("document", True)
    assert share_of_alarms(chosen.effects) < 0.09 < share_of_alarms(forced.effects)


def test_independent_lines_stay_lines_whatever_columns_they_have(speeches):
    found = STUDIES["compare"](speeches.assign(text=samples.zipfian(100_000, 300)))
    assert found.unit == "document"
    assert "no column and no run of neighbours calls for a larger one" in found.summary()


def test_a_column_that_is_the_group_under_another_name_is_no_unit(shuffled):
    frame = shuffled.assign(colour=shuffled.party.str.upper()).drop(columns="author")
    assert STUDIES["measure"](frame).unit == "document"


def test_a_few_authors_are_the_unit_if_the_groups_are_made_of_them(shuffled):
    few = shuffled[shuffled.author.isin([f"a{at}" for at in range(16, 24)])]
    with pytest.warns(firth.FirthWarning, match="too few units.*Only text from more sources"):
        found = STUDIES["compare"](few)
    assert (found.unit, min(each.q for each in found.words) > 0.05) == ("author", True)


def test_a_column_with_most_of_the_text_in_one_value_is_no_unit(shuffled):
    rare = shuffled.author.str.fullmatch(r"a(\d|2\d)") & (shuffled.index % 3 == 0)
    frame = shuffled.assign(language=shuffled.author.where(rare, "en")).drop(columns="author")
    assert STUDIES["compare"](frame).unit == "document"


def test_books_of_unequal_length_dealt_into_two_files_give_no_finding(tmp_path):
    books = samples.with_habits([60, 400, 150, 90, 250, 120] * 4, 1)
    for name, own in {"a.txt": books[:12], "b.txt": books[12:]}.items():
        (tmp_path / name).write_text("\n".join(line for book in own for line in book))
    chosen, by_line = (
        firth.compare(tmp_path / "a.txt", tmp_path / "b.txt", unit=u) for u in (None, "document")
    )
    assert "neighbouring documents are alike" in chosen.summary()
    assert not any(each.q < 0.05 for each in chosen.words)
    assert sum(each.q < 0.05 for each in by_line.words) > 20


def test_runs_follow_the_years_when_the_rows_do_not(authors):
    frame = authors.assign(year=1500 + authors.index // 10).drop(columns="author")
    assert " by year" in STUDIES["measure"](frame.sample(frac=1, random_state=0)).unit


def test_the_lines_of_one_keyword_search_are_not_joined():
    """Each file has the lines that were found for one word after another."""
    keywords = [f"key{number}" for number in range(20)]

    def gathered(seed):
        lines = samples.zipfian(250_000, 300, seed)
        by_topic = sorted(
            lines, key=lambda s: np.bincount([int(w[1:]) % 20 for w in s.split()]).argmax()
        )
        return [f"{keywords[at // 100]} {line}" for at, line in enumerate(by_topic[::5])]

    early, late = gathered(1), samples.respelled(gathered(2), {"key3": "key9", "key9": "key3"})
    found = firth.compare(early, late)
    assert {each.word for each in found.words[:2]} == {"key3", "key9"}
    assert found["key3"].verdict == "changed"


@given(st.lists(st.integers(0, 2), min_size=1, max_size=200), st.floats(1.5, 50))
def test_runs_are_neighbours_and_are_numbered_in_turn(groups, length):
    groups = np.unique(groups, return_inverse=True)[1]
    runs = Runs(groups, groups + 1).of_length(length)
    assert (len(runs), runs[0]) == (len(groups), 0)
    assert set(np.diff(runs).tolist()) <= {0, 1}


def test_a_run_holds_as_much_text_in_a_group_of_short_lines():
    groups = np.repeat([0, 1], [100, 5000])
    runs = Runs(groups, np.where(groups, 8, 400)).of_length(10)
    assert np.bincount(runs).tolist() == [10] * 10 + [500] * 10


def test_sections_end_where_books_do():
    random, books = np.random.default_rng(0), np.repeat(np.arange(10), [2, 30, 9, 4, 15] * 2)
    counts = random.poisson(random.gamma(2, 20, (10, 50))[books])
    *_, fewest = sections_of(counts, np.zeros(len(books), int))
    assert fewest.tolist() == books.tolist()


def test_a_short_first_period_is_named_as_the_cause_of_wide_differences(shuffled):
    frame = shuffled.assign(year=[1900 + int(name[1:]) for name in shuffled.author])
    asked = {"column": "text", "by": "year", "unit": "author", "low": "w1", "high": "w2"}
    with pytest.warns(firth.FirthWarning, match="Every difference is from 1900-1901.*breaks"):
        found = firth.measure(frame, words="w6", breaks=[1902, 1920], **asked)
    assert {each.versus for each in found.differences} == {"1900-1901"}


def test_a_first_period_that_is_a_gap_is_not_blamed_for_the_differences(shuffled):
    frame = shuffled.assign(year=[1900 + int(name[1:]) for name in shuffled.author])
    asked = {"column": "text", "by": "year", "unit": "author", "low": "w1", "high": "w2"}
    with pytest.warns(firth.FirthWarning, match="wide or missing. Join a short period"):
        found = firth.measure(frame, words="w3", breaks=[1901, 1920], **asked)
    assert {each.versus for each in found.differences} == {"1901-1919"}
