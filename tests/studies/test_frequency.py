"""Rates and key words."""

import math

import numpy as np
import pandas
import pytest
from scipy import optimize, stats

import firth
from firth.studies.frequency import overdispersion


def books(seed, size=30, more=1.0):
    """Each book has its own rate of every word, and a name that no other has. Lines are short."""
    random, rows = np.random.default_rng(seed), []
    for book in range(size):
        rates = random.gamma(10, 1, 120) / np.arange(5, 125)
        rates[20] *= more if book % 2 else 1
        words = np.array([*(f"w{at}" for at in range(120)), f"name{book}"])
        rates = np.append(rates, 0.03 * rates.sum())
        lines = random.choice(words, (random.integers(100, 400), 12), p=rates / rates.sum())
        rows += [(f"book {book}", "ab"[book % 2], " ".join(line)) for line in lines]
    return pandas.DataFrame(rows, columns=["book", "side", "text"])


@pytest.fixture(scope="module")
def planted():
    frame = books(0, more=3)
    return frame, firth.keyness(frame, column="text", by="side")


def test_the_unit_keeps_a_book_s_own_words_from_being_key_words(planted):
    found = planted[1]
    assert found.unit == "book"
    assert [(each.word, each.group) for each in found.findings] == [("w20", "b")]
    assert found.findings[0].low < math.log2(3) < found.findings[0].high
    names = [each for each in found.words if each.word.startswith("name")]
    assert len(names) == 30
    assert all(e.log_likelihood > 15 and e.uses_elsewhere == 0 and e.units == 1 for e in names)


def test_the_figures_follow_their_definitions(planted):
    frame, found = planted
    tokens = frame.assign(word=frame.text.str.split()).explode("word")
    for row in found.words[::15]:
        table = pandas.crosstab(tokens.side == row.group, tokens.word == row.word).to_numpy()
        expected = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        assert row.log_likelihood == pytest.approx(expected.statistic)
        rates = table[:, 1] / table.sum(axis=1) * 1e6
        assert (row.rate_elsewhere, row.rate) == pytest.approx(rates)
        halves = table[:, 1].clip(0.5) / table.sum(axis=1)
        assert row.raw == pytest.approx(math.log2(halves[1] / halves[0]))
        own = (tokens.word == row.word)[tokens.side == row.group].groupby(
            tokens.book[tokens.side == row.group].to_numpy()
        )
        deviation = (own.sum() / own.sum().sum() - own.size() / own.size().sum()).abs().sum() / 2
        assert row.dispersion == pytest.approx(deviation)


def test_the_test_is_that_of_a_general_optimiser():
    random = np.random.default_rng(0)
    tokens = random.integers(500, 5000, (2, 12)).astype(float)
    counts = random.poisson(tokens * random.gamma(3, 0.01, (20, 2, 12)) * [[1], [1.6]]) * 1.0
    sides = [overdispersion.Bundles(counts[:, at], tokens[at], np.ones(12)) for at in range(2)]

    def best(seen, rates):
        def cost(logs):
            shape, means = math.exp(logs[0]), tokens * np.exp(logs[1:, None])
            return -stats.nbinom.logpmf(seen, shape, shape / (shape + means)).sum()

        return optimize.minimize(cost, [1] + [-3.5] * rates, method="Nelder-Mead").fun

    ratios = np.array([2 * (best(seen, 1) - best(seen, 2)) for seen in counts])
    expected = 2 * stats.t.sf(np.sqrt(22 * np.expm1(ratios / 24)), 22)
    assert np.log(overdispersion.fit(sides).p) == pytest.approx(np.log(expected), abs=0.2)


def test_intervals_of_rates_hold_the_true_rate():
    held = []
    for seed in range(4):
        study = firth.Study(books(seed, 20), column="text", by="side", unit="book")
        truth = 1e6 / np.arange(5, 125) / (1 / np.arange(5, 125)).sum() / 1.03
        rates = study.rates([f"w{at}" for at in range(120)]).rates
        held += [each.low <= truth[int(each.word[1:])] <= each.high for each in rates]
    assert 0.92 < np.mean(held) < 0.98


def test_each_of_three_groups_is_set_against_the_others(planted):
    frame = planted[0].assign(side=lambda f: f.side.where(f.book.str[-1] > "3", f.side + "2"))
    found = firth.keyness(frame[frame.side != "b2"], column="text", by="side", unit="book")
    assert [each[:2] for each in found.findings] == [("w20", "b")]


def test_with_too_few_units_there_is_no_test():
    with pytest.warns(firth.FirthWarning, match="too few for a test"):
        found = firth.keyness(["a b " * 20], ["a c c " * 20])
    assert [(each.word, each.p) for each in found.words] == [("b", None), ("a", None), ("c", None)]


def test_the_commands_give_the_same_and_draw_it(planted, cli, tmp_path):
    planted[0].to_csv(path := tmp_path / "a.csv")
    how = "--column", "text", "--by", "side", "--force", "--plot", tmp_path / "a.png"
    assert cli.json("compare", path, "--keyness", *how)["words"][0] == planted[1].words[0]._asdict()
    lines = cli.json("concordance", path, "w20", *how)
    assert sum(each["uses"] for each in lines["rates"]) == lines["uses"] == len(lines["lines"])
    assert (tmp_path / "a.png").stat().st_size


def test_the_ratio_the_interval_and_the_test_agree_when_one_book_is_most_of_a_group():
    frame = books(1)
    giant = pandas.concat([frame[frame.book == "book 1"]] * 40)
    giant = giant.assign(text=[f"{line} w{at % 7} {at}x" for at, line in enumerate(giant.text)])
    found = firth.keyness(pandas.concat([frame, giant]), column="text", by="side", unit="book")
    assert all((each.low > 0) == (each.p < 0.05) for each in found.words)
    assert all(each.low <= each.log_ratio <= each.high for each in found.words)
    assert any(abs(each.raw - each.log_ratio) > 0.5 for each in found.words)
