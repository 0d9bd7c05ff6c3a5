from types import SimpleNamespace

import numpy as np
import pandas
import pytest

import firth
from firth.studies.corpus.formula import design, parse
from firth.studies.corpus.values import Missing
from firth.text.dates import Dates

HOW = {"column": "text", "unit": "speaker", "dim": 25}


@pytest.fixture(scope="module")
def found(speeches):
    """`old` agrees with `late` for four speakers in five."""
    frame = speeches.assign(late=speeches.year >= 2010)
    frame["old"] = frame.late ^ (frame.speaker % 5 == 0)
    return firth.regress(frame, [f"w{number}" for number in range(41, 141)], "late + old", **HOW)


def test_the_true_covariate_gets_the_credit(found):
    late, old = found.effects[:2]
    assert (late.term, late.meaning) == ("late[True]", "against False")
    assert late.p < 0.01 < 0.05 < old.q
    assert old.low < 0 < late.low < late.size < late.high
    assert {int(word[1:]) % 20 for word in late.toward[:3]} == {2}
    assert 2 not in {int(word[1:]) % 20 for word in late.away}
    assert [(e.side, e.match) for e in found.lines[:6]] == [("toward", "w41")] * 3 + [
        ("away", "w41")
    ] * 3


def test_other_words_have_no_size_and_few_alarms(found):
    others = found.effects[2:]
    assert 0.01 < np.mean([each.p < 0.05 for each in others]) < 0.09
    sizes = [each.size for each in others]
    assert abs(np.mean(sizes)) < 3 * np.std(sizes) / len(sizes) ** 0.5
    assert len(firth.plot.error_bars(found, ["w41", "w43"]).axes[0].get_yticks()) == 2


@pytest.mark.parametrize(
    ("formula", "terms"),
    [
        ("word ~ 1 + a + n", ["a[y]", "a[z]", "n"]),
        ("C(a, 'z') * n", ["a[x]", "a[y]", "n", "a[x]:n", "a[y]:n"]),
        (
            "factor(n) + C(n):`the date` + the date",
            ["n[2]", "n[10]", "the date", "n[2]:the date", "n[10]:the date"],
        ),
    ],
)
def test_formulas(formula, terms):
    cells = {
        "a": [*"xyz"],
        "n": ["1", "2", "10"],
        "the date": ["1990-01-01", "1991-01-01", "1999-12-31"],
    }
    text = SimpleNamespace(
        values=cells.__getitem__, missing=Missing(None), order_of={}.get, dates=Dates
    )
    columns = design(parse(formula), text, np.ones(3, bool)).columns
    assert [column.term for column in columns] == terms


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("party +", "joins covariates"),
        ("log(year)", "joins covariates"),
        ("party - 1", "joins covariates"),
        ("party + party:year", "Write party . year"),
        ("partie", "no column"),
        ("C(party, green)", "It may be: blue, red"),
        ("party + C(speaker)", "already determine"),
        ("text", "categories"),
    ],
)
def test_a_bad_formula_gets_its_cause(speeches, formula, cause):
    with pytest.raises(firth.FirthError, match=cause):
        firth.regress(speeches[:400], "w1", formula, **HOW)


def test_the_command_marks_gaps_and_missing_values(cli, speeches, tmp_path):
    frame = speeches.assign(year=speeches.year.where(speeches.index > 2))
    frame.loc[frame.party == "red", "text"] += " habit"
    frame.to_csv(table := tmp_path / "speeches.csv")
    flags = "--column=text", "--unit=speaker", "--formula=party+year", "--word=w41", "--word=habit"
    result = cli.ok(
        "regress", table, *flags, "--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.png"
    )
    assert "having no year: 3 documents" in result.stderr
    assert "w41: year, per 8" in result.stdout
    assert pandas.read_csv(tmp_path / "a.csv").gap.notna().tolist() == [False, False, True, False]


def test_the_same_text_under_each_value_of_a_covariate_shows_no_effect(speeches):
    twice = pandas.concat([speeches[:300].assign(party=party) for party in "ab"], ignore_index=True)
    (effect,) = firth.regress(twice, "w1", "party", column="text").effects
    assert (effect.size, effect.p) == (pytest.approx(0, abs=1e-9), 1)


def test_the_unit_that_matters_most_is_named_with_the_result_without_it(cli, speeches, tmp_path):
    frame, own = speeches.copy(), speeches.speaker == 7
    frame.loc[own, "text"] = frame.text[own].str.replace(r"\bw(2|22|42)\b", "w45", regex=True)
    how = HOW | {"using": firth.train(frame.text, dim=25), "raw": True, "dim": None}
    (influence,) = firth.regress(frame, "w45", "party", **how).influences
    (without,) = firth.regress(frame[~own], "w45", "party", **how).effects
    assert (influence.unit, influence.size > 2 * influence.size_without) == ("7", True)
    assert influence.size_without == pytest.approx(without.size, abs=0.002)
    frame.to_csv(table := tmp_path / "a.csv")
    flags = "--column=text", "--unit=speaker", "--formula=party", "--word=w45"
    assert "matters most" in cli.ok("regress", table, *flags).stdout
