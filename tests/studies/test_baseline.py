"""What all of a group's words share is reported once, and is credited to none of them."""

import numpy as np
import pandas
import pytest

import firth
import samples

AXIS = {"low": ["w21", "w61", "w81"], "high": ["w42", "w62"]}
WORDS = [f"w{number}" for number in range(3, 120) if number % 20 > 2]


@pytest.fixture(scope="module")
def drifting():
    """In later years, any line is more likely to hold the high pole's words."""
    random = np.random.default_rng(0)
    frame = pandas.DataFrame({"text": samples.zipfian(250_000, 300)})
    frame["year"] = random.integers(1900, 2000, len(frame))
    added = random.random(len(frame)) < (frame.year - 1900) / 150
    words = frame.text[added].str.split()
    frame.loc[added, "text"] = [" ".join([*w[:8], "w42", *w[9:16], "w62", *w[17:]]) for w in words]
    return frame


def measured(frame, **more):
    return firth.measure(frame, words=WORDS, column="text", by="year", period=50, **AXIS, **more)


@pytest.fixture(scope="module")
def both(drifting):
    return measured(drifting), measured(drifting, raw=True)


@pytest.mark.parametrize("table", ["differences", "trends"])
def test_a_periods_drift_is_not_credited_to_each_word(both, table):
    net, raw = (np.mean([each.p < 0.05 for each in getattr(found, table)]) for found in both)
    assert net < 0.12
    assert raw > 0.4


def test_the_drift_is_a_finding_of_its_own(both):
    early, late = both[0].baselines
    assert (early.high < late.low, late.p < 1e-6) == (True, True)
    assert both[1].baselines == both[0].baselines


def test_a_net_lean_is_the_raw_one_less_its_groups_baseline(both):
    net, raw = both
    baselines = {each.group: each.estimate for each in net.baselines}
    expected = [each.estimate - baselines[each.group] for each in raw.scores]
    assert [each.estimate for each in net.scores] == pytest.approx(expected)


def test_errors_allow_for_the_baseline_as_a_bootstrap_of_units_does():
    """Each author's lines all lean one way, which a net lean does not feel and a raw one does."""
    random, frame = np.random.default_rng(0), pandas.DataFrame()
    frame["text"], frame["author"] = samples.zipfian(75_000, 300), np.arange(3000) % 60
    added = random.random(3000) < random.random(60)[frame.author]
    frame.loc[added, "text"] = frame.text[added].str.replace(
        r"^(\S+ ){3}((\S+ ){9})", r"\2w42 w62 w42 ", regex=True
    )
    every = sorted(set(" ".join(frame.text).split()))
    how = {"words": every, "column": "text", "unit": "author", "min_uses": 2, **AXIS}
    net, raw = (firth.measure(frame, raw=each, **how) for each in (False, True))
    uses, draws = raw.to_pandas("uses"), random.multinomial(60, [1 / 60] * 60, 4000)

    def redrawn(rows):
        sums = (
            rows.groupby("unit").lean.agg(["sum", "size"]).reindex(uses.unit.unique(), fill_value=0)
        )
        return draws @ sums["sum"] / (draws @ sums["size"])

    expected = np.std(redrawn(uses[uses.word == "w3"]) - redrawn(uses))
    errors = [next(s.se for s in found.scores if s.word == "w3") for found in (net, raw)]
    assert errors[0] == pytest.approx(expected, rel=0.08)
    assert errors[0] < 0.8 * errors[1]


def test_a_regression_tells_a_words_own_effect_from_the_shared_one(drifting):
    net, raw = (firth.regress(drifting, WORDS, "year", column="text", raw=r) for r in (False, True))
    shares = [np.mean([each.p < 0.05 for each in found.effects]) for found in (net, raw)]
    assert shares[0] < 0.1 < 0.15 < shares[1]
    (shared,) = net.baselines
    assert (shared.p < 0.001, set(shared.toward[:2])) == (True, {"w42", "w62"})


def test_the_commands_show_the_baselines(cli, drifting, tmp_path):
    drifting.to_csv(table := tmp_path / "a.csv", index=False)
    flags = table, "--column=text", "--word=w5"
    axis = "--low=w21", "--high=w42", "--by=year", "--period=50"
    assert "baseline" in cli.ok("measure", *flags, *axis, "--csv", tmp_path / "b.csv").stdout
    assert pandas.read_csv(tmp_path / "b.baselines.csv").group.tolist() == [
        "1900-1949",
        "1950-1999",
    ]
    assert cli.json("regress", *flags, "--formula=year")["baselines"][0]["term"] == "year"
