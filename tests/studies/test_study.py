"""One `Study` gives the answers that the functions give, without reading or training again."""

import json
import pickle

import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose

import firth

AXIS = {"low": ["w21", "w61"], "high": ["w22", "w62"]}
HOW = {"column": "text", "dim": 20}


@pytest.fixture(scope="module")
def frame(speeches):
    """It has one word that is too rare for the space."""
    rare = [f"{text} quagga" if at < 4 else text for at, text in enumerate(speeches.text)]
    return speeches.assign(text=rare)


@pytest.fixture(scope="module")
def study(frame):
    return firth.Study(frame, by="party", **HOW)


def same(a, b):
    return json.loads(a.to_json()) == json.loads(b.to_json())


def test_answers_are_the_functions_whatever_was_asked_before(frame, study):
    grouped, rare = HOW | {"by": "party"}, {"words": ["w41", "quagga"], "min_uses": 2}
    for _ in range(2):
        assert same(study.measure(**rare, **AXIS), firth.measure(frame, **rare, **AXIS, **grouped))
        assert same(study.senses("w41", senses=2), firth.senses(frame, "w41", senses=2, **grouped))
        for formula in ("year", "party + year"):
            assert same(study.regress("w41", formula), firth.regress(frame, "w41", formula, **HOW))
        assert same(
            study.compare(["w41", "w7"]), firth.compare(frame, targets=["w41", "w7"], **grouped)
        )
    lines = firth.concordance(frame, "w41", "w21", 5, sort="left", column="text", window=10)
    assert study.concordance("w41", "w21", 5, sort="left") == lines


def test_it_reads_and_trains_once(frame, tmp_path):
    frame.to_csv(path := tmp_path / "speeches.csv")
    steps = []
    study = firth.Study(path, by="party", progress=lambda each: steps.append(each.stage), **HOW)
    path.unlink()
    study.measure("w41", **AXIS)
    assert "Counting" in steps
    steps.clear()
    study.measure("quagga", **AXIS), study.regress("w41", "year"), study.senses(["w41", "w7"])
    assert "Counting" not in steps


def test_a_changed_result_changes_no_later_one(study):
    for ask in (lambda: study.regress("w41", "year"), lambda: study.senses("w41", senses=2)):
        before = (first := ask()).to_json()
        first.notes.clear(), getattr(first, "groups", []).clear()
        for effect in getattr(first, "baselines", ()):
            effect.toward.append("x")
        assert ask().to_json() == before


def test_the_vectors_of_uses_give_the_leans(frame, study):
    uses, found = study.use_vectors("w41"), study.measure("w41", raw=True, **AXIS)
    low, high = (np.array([study.model[w] for w in words]) for words in AXIS.values())
    low, high = (
        (each / np.linalg.norm(each, axis=1)[:, None]).mean(axis=0) for each in (low, high)
    )
    axis = (high - low) / np.linalg.norm(high - low)
    assert_allclose(uses.vectors @ axis, found.to_pandas("uses").lean, atol=1e-5)
    assert_allclose(
        study.group_vectors("w41") @ axis, [s.estimate for s in found.scores], atol=1e-5
    )
    assert uses.groups.tolist() == frame.party.iloc[uses.documents].tolist()
    assert uses.ids.tolist() == [line.id for line in study.concordance("w41", n=None)]
    with pytest.warns(firth.FirthWarning, match="okapi"):
        means = study.group_vectors(["w41", "okapi"])
    assert means.shape == (2, 2, study.model.dim)
    assert np.isnan(means[1]).all()


def test_lines_come_from_the_chosen_groups(frame, study):
    lines = study.concordance(["w41", "w7"], n=3, group="red")
    assert [line.word for line in lines] == ["w41"] * 3 + ["w7"] * 3
    assert set(frame.party[[int(line.id) for line in lines]]) == {"red"}
    with pytest.raises(firth.InputError, match="blue, red"):
        study.concordance("w41", group="green")


def test_a_regression_keeps_to_the_chosen_groups(frame):
    found = firth.Study(frame, by="party", groups="red", **HOW).regress("w41", "year")
    red = sum(text.split().count("w41") for text in frame.text[frame.party == "red"])
    assert (found.effects[0].uses, found.settings["groups"]) == (red, ["red"])


def test_a_regression_leaves_out_a_whole_corpus_that_lacks_its_covariate(frame):
    study = firth.Study(frame, frame.head(5).assign(party=""), **HOW)
    with pytest.warns(firth.FirthWarning, match="no party: 5 documents"):
        found = study.regress("w41", "party")
    assert found.effects[0].uses == sum(text.split().count("w41") for text in frame.text)


def test_an_answer_is_the_same_after_one_with_other_settings(study):
    first, other = (study.regress("w41", "year", raw=raw) for raw in (False, True))
    assert not same(first, other)
    assert same(first, study.regress("w41", "year"))


@pytest.mark.parametrize("suffix", ["csv", "jsonl", None])
def test_any_column_can_be_a_covariate(frame, suffix, tmp_path):
    levels = pandas.Categorical.from_codes(frame.speaker % 3, ["low", "mid", "high"], ordered=True)
    corpus = table = frame.assign(Level=levels, age=(frame.speaker + 20).replace(20, -9))
    if suffix == "csv":
        table.to_csv(corpus := tmp_path / "a.csv")
    elif suffix:
        table.to_json(corpus := tmp_path / "a.jsonl", orient="records", lines=True)
    how = HOW | {"unit": "speaker", "missing": -9}
    with pytest.warns(firth.FirthWarning, match="Left out, having no age"):
        found = firth.Study(corpus, **how).regress("w41", "level + age")
    with pytest.warns(firth.FirthWarning, match="Left out, having no age"):
        assert same(found, firth.regress(corpus, "w41", "level + age", **how))


def test_what_it_cannot_do_is_named(study, frame):
    with pytest.raises(firth.InputError, match=r"no column or field 'yaer'\. Did you mean 'year'"):
        study.regress("w41", "yaer")
    with pytest.raises(firth.SettingError, match="Study"):
        firth.Study(frame, min_uses=3)
    with pytest.raises(firth.InputError, match="A word is a string"):
        study.group_vectors(3)
    with pytest.raises(TypeError, match="Its results"):
        pickle.dumps(study)


def test_a_column_of_a_condition_is_a_covariate_too(frame):
    how = HOW | {"where": "year>1995"}
    found = firth.Study(frame, **how).regress("w41", "year")
    assert same(found, firth.regress(frame, "w41", "year", **how))


def test_an_unknown_word_costs_no_other_answer(study):
    with pytest.warns(firth.FirthWarning, match="lacks these words: okapi"):
        assert list(study.senses(["okapi", "w41"])) == ["w41"]
    with pytest.warns(firth.FirthWarning, match="lacks these words: okapi"):
        assert len(study.concordance(["okapi", "w41"], n=2)) == 2


def test_an_empty_table_has_its_columns_and_an_earlier_file_is_named(study, tmp_path):
    found = study.measure("w41", **AXIS)
    assert list(found.to_pandas("trends")) == list(firth.Trend._fields)
    found.to_csv(tmp_path / "a.csv", uses=True)
    with pytest.warns(firth.FirthWarning, match=r"from another: a\.uses\.csv"):
        found.to_csv(tmp_path / "a.csv", force=True)
