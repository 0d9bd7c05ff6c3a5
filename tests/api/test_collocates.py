import csv
import math
from collections import Counter

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramCollocationFinder
from nltk.metrics import BigramAssocMeasures

import firth
import samples

LINES = ["b a x c", "The X, b", "a x a", "x", "c b x b a"]
documents = st.lists(st.lists(st.sampled_from("xabcd"), max_size=9), max_size=5)


@given(documents, st.integers(1, 4), st.sampled_from(["both", "left", "right"]))
def test_scores_follow_their_definitions(text, window, sides):
    text = [*text, list("axbcdabcd")]
    steps = range(-window * (sides != "right"), window * (sides != "left") + 1)
    pairs = [
        (word, line[at + step])
        for line in text
        for at, word in enumerate(line)
        for step in steps
        if step and 0 <= at + step < len(line)
    ]
    counts, seen = Counter(pairs), Counter(word for line in text for word in line)
    rows, columns = (Counter(side) for side in zip(*pairs, strict=True))
    found = firth.collocates(text, "x", None, window=window, sides=sides, min_pair=1)
    assert {each.word: each.count for each in found} == {
        b: n for (a, b), n in counts.items() if a == "x"
    }
    for word, count, frequency, expected, logdice, ratio in found:
        assert (frequency, expected) == (
            seen[word],
            pytest.approx(rows["x"] * columns[word] / len(pairs)),
        )
        assert logdice == pytest.approx(14 + math.log2(2 * count / (seen["x"] + seen[word])))
        theirs = BigramAssocMeasures.likelihood_ratio(count, (rows["x"], columns[word]), len(pairs))
        assert ratio == pytest.approx(math.copysign(theirs, count - expected), abs=1e-6)


@pytest.mark.parametrize("window", [1, 4])
def test_scores_per_position_are_those_of_nltks_finder(window):
    tokens = " ".join(samples.zipfian(5000, 80)).split()
    finder = BigramCollocationFinder.from_words(tokens, window_size=window + 1)
    found = firth.collocates([tokens], "w3", None, window=window, sides="right", per_position=True)
    assert len(found) > 10
    for each in found:
        assert each.count == finder.ngram_fd["w3", each.word]
        measures = BigramAssocMeasures.dice, BigramAssocMeasures.likelihood_ratio
        dice, ratio = (finder.score_ngram(measure, "w3", each.word) for measure in measures)
        assert (each.logdice, abs(each.log_likelihood)) == pytest.approx(
            (14 + math.log2(dice), ratio)
        )


def test_lines_are_sorted_outward_from_the_word():
    def ids(sort, n=None):
        return [line.id for line in firth.concordance(LINES, "x", n=n, sort=sort)]

    assert ids("text") == ["0", "1", "2", "3", "4"]
    assert ids("left") == ["0", "2", "4", "1", "3"]
    assert ids("right") == ["2", "4", "1", "0", "3"]
    assert ids("right", 2) == ["2", "4"]


def test_several_words_in_a_row_are_one_keyword():
    assert firth.concordance(LINES, "x b") == [("1", "The", "X, b", ""), ("4", "c b", "x b", "a")]
    assert [line.id for line in firth.concordance(LINES, "x b", "a", window=1)] == ["4"]
    assert {each.word for each in firth.collocates(LINES, "x b", window=1, min_pair=1)} == {
        "the",
        "b",
        "a",
    }


def test_the_command_prints_and_exports_every_line(cli, corpus, tmp_path):
    every = firth.concordance(corpus, "cat", n=None, sort="left")
    shown = cli.ok(
        "concordance", corpus, "cat", "--sort", "left", "--csv", tmp_path / "a.csv"
    ).stdout
    assert f"{len(every)} lines, of which 20" in shown
    assert len({line.index("  cat  ") for line in shown.splitlines()[1:21]}) == 1
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert list(map(tuple, csv.reader(file)))[1:] == every
    assert (tmp_path / "a.collocates.csv").exists()
    assert cli.ok("concordance", corpus, "cat", "--all").stdout.count("  cat  ") == len(every)
    found = cli.json("concordance", corpus, "cat", "--window", 2, "--sides", "left")
    assert (found["span"], found["uses"]) == ({"left": 2, "right": 0}, len(every))
    assert "not in the text. Did you mean 'cat'" in cli.error("concordance", corpus, "catt")


def test_uses_within_phrases_are_named():
    with pytest.warns(firth.FirthWarning, match="2 more uses within phrases.*x_b"):
        firth.collocates(LINES, "x", phrase_list=["x b"])


def test_a_line_has_its_word_and_the_id_that_was_asked_for():
    frame = pandas.DataFrame({"text": ["a," * 60 + "whale," + "b," * 60], "year": [1851]})
    (line,) = firth.concordance(frame, "whale", column="text", id_column="year")
    assert (line.id, line.word) == ("1851", "whale,")
