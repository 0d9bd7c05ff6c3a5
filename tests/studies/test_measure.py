import json

import numpy as np
import pandas
import pytest
import statsmodels.formula.api as smf

import firth

AXIS = {"low": ["w21", "w61", "w81"], "high": ["w42", "w62"]}
HOW = {"column": "text", "unit": "speaker", "dim": 25}
SETS = {"two": ["w82", "w102", "w122"], "one": ["w101", "w121", "w141"]}
FLAGS = ["--column=text", "--unit=speaker", "--low=w21", "--low=w61", "--high=w42", "--dim=25"]


@pytest.fixture(scope="module")
def frame(speeches):
    marked = (speeches.year // 10 != 200) & (speeches.index % 41 == 0)
    return speeches.assign(text=speeches.text.mask(marked, "early " + speeches.text))


@pytest.fixture(scope="module")
def found(frame):
    second = {"second_low": ["w23", "w43"], "second_high": "w24"}
    words = ["w41", "w2", "w22", "early"]
    return firth.measure(
        frame, words=words, sets=SETS, by="year", period=10, **AXIS, **HOW, **second
    )


def test_a_planted_lean_is_found_in_its_direction(found):
    by_group = {d.group: d for d in found.differences if d.word == "w41"}
    assert by_group["2000-2009"].low < 0 < by_group["2000-2009"].high
    assert (by_group["2010-2019"].low > 0, by_group["2010-2019"].q < 0.01) == (True, True)
    assert {each.versus for each in found.differences if each.word == "w41"} == {"1990-1999"}
    trends = {each.word: each for each in found.trends}
    assert trends["w41"].low > 0
    assert trends["w2"].p > 0.05


def test_standard_errors_equal_statsmodels(frame):
    found = firth.measure(frame, words="w41", by="year", period=10, raw=True, **AXIS, **HOW)
    uses = found.to_pandas("uses").query("word == 'w41'")

    def peer(formula, rows):
        fit = smf.ols(formula, rows).fit(cov_type="cluster", cov_kwds={"groups": rows.unit})
        return pytest.approx((fit.params.iloc[-1], fit.bse.iloc[-1]))

    lean, difference, trend = found.scores[0], found.differences[0], found.trends[0]
    assert (lean.estimate, lean.se) == peer("lean ~ 1", uses[uses.group == lean.group])
    assert (difference.estimate, difference.se) == peer("lean ~ group", uses[uses.time < 2010])
    assert (trend.estimate, trend.se) == peer("lean ~ time", uses)


def test_a_lean_is_the_mean_cosine_of_the_uses_with_the_axis(model, corpus):
    lines = corpus.read_text().splitlines()[:300]
    how = {"low": "dog", "high": ["bus", "car"], "using": model, "raw": True}
    (lean,) = firth.measure(lines, words="cat", **how).scores
    seen = pandas.Series(" ".join(lines).split()).value_counts()
    weights = np.sqrt(np.minimum(1, 1e-4 * seen.sum() / seen))
    unit = {word: model[word] / np.linalg.norm(model[word]) for word in seen.index}
    centre = np.average(list(unit.values()), axis=0, weights=weights * seen)
    axis, cosines = (unit["bus"] + unit["car"]) / 2 - unit["dog"], []
    for words in (line.split() for line in lines if "cat" in line.split()):
        use = sum(weights[word] * (unit[word] - centre) for word in words if word != "cat")
        cosines.append(use @ axis / np.linalg.norm(use) / np.linalg.norm(axis))
    assert (lean.estimate, lean.uses) == (pytest.approx(np.mean(cosines), abs=1e-5), len(cosines))


def test_a_set_is_the_mean_of_its_words_and_two_give_weat(found):
    first = {(s.word, s.kind): s.estimate for s in found.scores if s.group == "1990-1999"}
    assert first["two", "set"] == pytest.approx(np.mean([first[w, "word"] for w in SETS["two"]]))
    for each in found.weat:
        assert 1 < each.low <= each.effect_size <= each.high <= 2
        assert (each.p, each.words) == (1 / 20, 6)


def test_the_axis_is_checked(found, speeches):
    assert all(pole.coherence > pole.across + 0.2 for pole in found.poles)
    assert [np.sign(seed.position) for seed in found.seeds] == [-1, -1, -1, 1, 1]
    assert all(0 < seed.turn < 45 and seed.shift > 0 for seed in found.seeds)
    assert 60 < found.angle < 120
    assert found.second.seeds[-1][2:] == (None, None, None)
    with pytest.warns(firth.FirthWarning, match="nearer to the other pole.*w82"):
        firth.measure(speeches, low=["w21", "w61", "w82"], high=AXIS["high"], words="w41", **HOW)


def test_rare_and_unknown_words_are_gaps(speeches):
    frame = speeches.assign(text=speeches.text.where(speeches.index > 1, speeches.text + " rare"))
    frame.loc[frame.speaker == 4, "text"] += " habit"
    with pytest.warns(firth.FirthWarning) as caught:
        found = firth.measure(
            frame,
            words=["rare", "habit", "w1x"],
            sets={"s": ["w41", "rare"]},
            by="party",
            **AXIS,
            **HOW,
        )
    blue = {s.word: (s.uses, s.gap) for s in found.scores if s.group == "blue"}
    assert blue["rare"] == (1, "too few uses")
    assert (blue["habit"], blue["w1x"], blue["s"]) == (
        (100, "one unit"),
        (0, "too few uses"),
        blue["w41"],
    )
    assert ["w1x" in str(caught[0].message), "leaves out" in str(caught[1].message)] == [True, True]


def test_intervals_hold_zero_between_random_groups_with_quirks(speeches):
    random, frame = np.random.default_rng(0), speeches[speeches.year < 2010].copy()
    for speaker in frame.speaker.unique():
        own = frame.speaker == speaker
        for a, b in random.integers(20, 120, (10, 2)):
            frame.loc[own, "text"] = frame.text[own].str.replace(f"w{a} ", f"w{b} ")
    frame["third"] = frame.speaker % 3 * 1.0 + 0.5
    words = [f"w{number}" for number in range(1, 160)]
    found = firth.measure(
        frame.assign(third="g" + frame.third.astype(str)), words=words, by="third", **AXIS, **HOW
    )
    assert 0.92 < np.mean([each.low < 0 < each.high for each in found.differences]) < 0.99


def test_the_settings_repeat_the_run_at_any_thread_count(found, frame, tmp_path):
    paths = found.to_csv(tmp_path / "a.csv", uses=True)
    settings = json.loads((tmp_path / "a.settings.json").read_text())["settings"]
    again = firth.measure(frame, **settings, threads=3).to_csv(tmp_path / "b.csv", uses=True)
    assert [path.read_bytes() for path in again] == [path.read_bytes() for path in paths]
    pandas.testing.assert_frame_equal(
        pandas.read_csv(paths[0]).drop(columns="gap"), found.to_pandas().drop(columns="gap")
    )


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_plots_have_the_same_bytes_every_run(found, kind, tmp_path):
    from firth.cli.studies import picture_file

    for draw in (firth.plot.error_bars, firth.plot.trend, firth.plot.two_axes):
        a, b = (picture_file(tmp_path / f"{name}.{kind}", True)(draw(found))[0] for name in "ab")
        assert a.read_bytes() == b.read_bytes()


def test_a_trend_breaks_at_a_gap(found):
    assert any(lean.gap for lean in found.scores if lean.word == "early")
    (line,) = (
        each for each in firth.plot.trend(found, "early").axes[0].lines if each.get_marker() == "o"
    )
    assert np.isnan(line.get_ydata()).any()


def test_the_command(cli, speeches, tmp_path):
    speeches.to_csv(table := tmp_path / "speeches.csv")
    (tmp_path / "=jobs.txt").write_text("w41\nw2\n")
    flags = [*FLAGS, "--by=party", "--set-file", tmp_path / "=jobs.txt", "--word", "W41"]
    outputs = "--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.svg"
    found = cli.json("measure", table, *flags, *outputs)
    assert {"word", "group", "estimate", "low", "high", "uses"} <= found["scores"][0].keys()
    assert found["differences"][-1]["word"] == "=jobs"
    assert "'=jobs" in (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert "exists" in cli.error("measure", table, *flags, *outputs)
    assert "--low and --high" in cli.error("measure", table, "--word=a", "--low=b")
    assert "No word of --high" in cli.error("measure", table, *FLAGS[:4], "--high=zz", "--word=w1")


def test_numbers_as_groups_and_words_as_people_type_them(speeches):
    frame = speeches[:600].assign(step=["-2", "-1", "0.25", "0.5", "NA", "NA"] * 100)
    frame["text"] = frame.text.str.replace("w1 ", "accident ").str.replace("w3 ", "accidental ")
    words, axis = ["accident", "Accidents"], {"low": "w21", "high": "w42"}
    with pytest.warns(firth.FirthWarning, match="having no step: 200"):
        found = firth.measure(frame, words=words, by="step", stem="english", column="text", **axis)
    assert [lean[:2] for lean in found.scores] == [("accident", g) for g in frame.step[:4]]
    kept = " ".join(frame.text[frame.step != "NA"]).split()
    assert (sum(lean.uses for lean in found.scores), len(found.trends)) == (
        kept.count("accident"),
        1,
    )


def test_a_table_of_another_run_is_pointed_out(found, speeches, tmp_path):
    found.to_csv(tmp_path / "a.csv")
    other = firth.measure(speeches[:500], words="w1", low="w21", high="w42", **HOW)
    with pytest.warns(firth.FirthWarning, match="from another.*a.trends.csv"):
        other.to_csv(tmp_path / "a.csv", force=True)
