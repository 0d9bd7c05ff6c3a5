"""Leans with a formula, with sampling weights, and of whole documents."""

import numpy as np
import pandas
import pytest
import statsmodels.formula.api as models

import firth

AXIS = {"low": "w1", "high": "w2"}


@pytest.fixture(scope="module")
def table(speeches):
    return speeches.assign(weight=np.random.default_rng(0).lognormal(0, 0.7, len(speeches)))


@pytest.fixture(scope="module", params=[None, "weight"])
def study(table, request):
    return firth.Study(
        table, column="text", by="party", unit="speaker", weights=request.param, dim=16
    )


def regressed(formula, uses):
    fit = models.wls(formula, uses, weights=uses.get("weight", 1.0))
    return fit.fit(cov_type="cluster", cov_kwds={"groups": uses.unit})


def test_a_group_s_lean_is_that_of_statsmodels(study):
    found = study.measure("w41", raw=True, **AXIS)
    for lean, (_, uses) in zip(found.scores, found.to_pandas("uses").groupby("group"), strict=True):
        expected = regressed("lean ~ 1", uses)
        assert (lean.estimate, lean.se) == pytest.approx((*expected.params, *expected.bse))


def test_coefficients_and_fitted_leans_are_those_of_statsmodels(study, table):
    found = study.measure("w41", formula="year", raw=True, **AXIS)
    expected = regressed("lean ~ party + year", found.to_pandas("uses"))
    assert [each.term for each in found.coefficients] == ["party[red]", "year"]
    assert [each.estimate for each in found.coefficients] == pytest.approx([*expected.params][1:])
    assert [each.se for each in found.coefficients] == pytest.approx([*expected.bse][1:])
    weights = table.weight if study.measure("w1", **AXIS).settings["weights"] else None
    for row in found.fitted:
        fixed = table.assign(
            **{row.covariate: row.value} | ({"party": row.group} if row.group else {})
        )
        assert row.estimate == pytest.approx(np.average(expected.predict(fixed), weights=weights))


def test_a_net_coefficient_is_that_of_the_lean_less_its_baseline(study):
    found = study.measure("w41", sets={"one": ["w41"]}, formula="party * year", **AXIS)
    uses = found.to_pandas("uses").assign(net=lambda f: f.lean - f.baseline)
    assert found.coefficients[2].estimate == pytest.approx(
        regressed("net ~ party * year", uses).params.iloc[3]
    )
    assert found.coefficients[2][3:8] == pytest.approx(found.coefficients[5][3:8])


def test_a_group_is_not_credited_with_what_time_did(speeches):
    late = speeches.assign(
        era=np.where(speeches.speaker + speeches.speaker % 3 * 4 > 27, "new", "old")
    )
    study = firth.Study(
        late.assign(after=late.year >= 2010), column="text", by="era", unit="speaker"
    )
    assert study.measure("w41", **AXIS).differences[0].p < 0.01
    era, after = study.measure("w41", formula="after", **AXIS).coefficients
    assert after.p < 0.05 < era.p


def test_a_weight_of_two_is_a_document_twice(speeches):
    model = firth.Study(speeches, column="text", dim=16).model
    twice = speeches.index % 3 == 0
    how = {"column": "text", "by": "party", "unit": "speaker", "using": model}
    weighted = firth.Study(speeches.assign(w=1 + twice), weights="w", **how)
    doubled = firth.Study(pandas.concat([speeches, speeches[twice]]), **how)
    for ask, rel in (
        (lambda s: [each.estimate for each in s.measure("w41", raw=True, **AXIS).scores], 0.05),
        (
            lambda s: [
                each.estimate for each in s.measure("w41", near="w2", raw=True).similarities
            ],
            0.05,
        ),
        (lambda s: [s.regress("w41", "year", raw=True).effects[0].size], 0.05),
        (lambda s: [each.rate for each in s.rates("w41").rates], 1e-9),
    ):
        assert ask(weighted) == pytest.approx(ask(doubled), rel=rel)
    with pytest.warns(firth.FirthWarning, match="the same weight"):
        weighted.senses("w41")


@pytest.mark.parametrize(("cell", "message"), [("-2", "a negative weight"), ("1,5", "no number")])
def test_a_weight_that_cannot_be_one_is_named(speeches, cell, message):
    frame = speeches.assign(w=[cell] + ["1"] * (len(speeches) - 1))
    with pytest.raises(firth.InputError, match=f"{message}, for document 0"):
        firth.Study(frame, column="text", weights="w")


def test_documents_without_a_weight_are_left_out(speeches):
    frame = speeches.assign(w=[0, None] + [1] * (len(speeches) - 2))
    with pytest.warns(firth.FirthWarning, match="Left out, having (no w|a weight of 0): 1 doc"):
        study = firth.Study(frame, column="text", weights="w")
    assert study.groups[0].documents == len(frame) - 2


def test_whole_documents_each_get_a_score_and_no_baseline(study, table):
    found = study.measure(**AXIS)
    documents = found.to_pandas("documents")
    assert (len(documents), found.baselines) == (len(table), [])
    for lean, (_, own) in zip(found.scores, documents.groupby("group"), strict=True):
        assert lean.estimate == pytest.approx(np.average(own.lean, weights=own.get("weight")))
    toward = table.text.str.split().map(
        lambda words: np.mean([int(w[1:]) % 20 == 2 for w in words])
    )
    assert np.corrcoef(toward, documents.lean)[0, 1] > 0.5
    assert firth.measure(table, **found.settings).scores == found.scores


def test_a_regression_of_whole_documents_finds_what_a_group_talks_about(speeches):
    red = speeches.text.where(speeches.party == "blue", speeches.text + " w7 w27")
    found = firth.regress(speeches.assign(text=red), formula="party", column="text", unit="speaker")
    assert found.effects[0].p < 0.01
    assert set(found.effects[0].toward[:2]) == {"w7", "w27"}
    assert (found.baselines, found.lines[0].left) == ([], "")
