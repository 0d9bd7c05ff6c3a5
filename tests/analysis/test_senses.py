import csv
import pickle

import numpy as np
import pandas
import pytest

import firth
import samples

LINES = list(dict.fromkeys(samples.sentences(3000)))


def merged(*nouns):
    """The text with these nouns as one word, and the noun of each of its uses."""
    text = [" ".join("thing" if w in nouns else w for w in line.split()) for line in LINES]
    return text, [line.split()[2] for line in LINES if line.split()[2] in nouns]


@pytest.mark.parametrize("nouns", [("cat",), ("cat", "bus"), ("cat", "bus", "pear")])
def test_words_that_were_merged_come_apart(nouns):
    text, truth = merged(*nouns)
    found = firth.senses(text, "Thing")
    pairs = set(zip(truth, (use.sense for use in found.uses), strict=True))
    assert len(found.senses) == len(pairs) == len(nouns)
    assert sum(sense.share for sense in found.senses) == pytest.approx(1)
    for noun, number in pairs:
        sense, (kin, company) = found.senses[number - 1], samples.KINDS[samples.KIND_OF[noun]]
        assert sense.uses == truth.count(noun)
        assert sense.neighbours[0].word in f"{kin} {company}".split()
        assert sense.contexts[0].context in company.split()
        assert sense.lines[0].left.split()[1] in company.split()


def test_a_given_number_is_kept_and_the_run_repeats():
    text, _ = merged("cat", "bus")
    found, again = (firth.senses(text, "thing", senses=4, threads=n) for n in (1, 2))
    assert len(found.senses) == 4
    assert found.uses == pickle.loads(pickle.dumps(again)).uses
    assert firth.senses(text, "thing", senses=1).senses[0].share == 1


def test_shares_by_group_and_every_use_are_exported(cli, tmp_path):
    text, truth = merged("cat", "bus")
    years = [
        1900 if " cat " in line or (" bus " in line and at % 4 == 0) else 1950
        for at, line in enumerate(LINES)
    ]
    frame = pandas.DataFrame({"text": [*text, "thing", "thing"], "year": [*years, 1900, 1900]})
    frame.to_csv(tmp_path / "t.csv")
    asked = "senses", tmp_path / "t.csv", "thing", "--column", "text", "--by", "year"
    shown = cli.ok(*asked, "--csv", tmp_path / "s.csv", "--uses").stdout
    assert "1 in exact copies of other text and 1 with no known word near" in shown
    with (tmp_path / "s.uses.csv").open(encoding="utf-8-sig") as file:
        assert [bool(row["sense"]) for row in csv.DictReader(file)] == [True] * len(truth) + [
            False
        ] * 2
    shares = cli.json(*asked)["shares"]
    assert sorted(each["share"] for each in shares if each["group"] == "1950") == [0, 1]
    assert all(each["low"] <= each["share"] <= each["high"] > each["low"] for each in shares)
    assert np.sum([each["uses"] for each in shares]) == len(truth)


def test_too_few_uses_are_one_sense_with_a_warning():
    with pytest.warns(firth.FirthWarning, match="cannot be told apart"):
        assert len(firth.senses([*LINES, "furry zebra runs"], "zebra").senses) == 1
    with pytest.warns(firth.FirthWarning, match="only 1 kind"):
        firth.senses([*LINES, "furry zebra runs"], "zebra", senses=3)
    with pytest.raises(firth.InputError, match="no known word"):
        firth.senses([*LINES, "zebra"], "zebra")
    with pytest.raises(firth.UnknownWordError, match="Did you mean 'cat'"):
        firth.senses(LINES, "catt")


def test_text_that_only_repeats_itself_has_one_sense():
    frame = pandas.DataFrame({"text": ["a b c"] * 30, "name": "same"})
    found = firth.senses(frame, "a", senses=1, column="text", id_column="name")
    assert (len(found.senses), found.uses[0].id) == (1, "same")
