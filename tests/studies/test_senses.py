import csv
import pickle

import numpy as np
import pandas
import pytest

import firth
import samples
from firth.engines.arrays import unit_rows
from firth.studies.senses.kmeans import centres_of, supported_number, usual_separation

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
    unknown = "thing " + " ".join("abcdefghij")
    frame = pandas.DataFrame({"text": [*text, *[unknown] * 2], "year": [*years, 1900, 1900]})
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


def noisy_clusters(separation, noise, size=200, seed=0):
    """Two equal clusters of unit rows, whose means have a cosine of 1 less `separation`."""
    means = np.zeros((2, 150))
    means[:, 0], means[:, 1] = (
        (1 - separation / 2) ** 0.5,
        np.array([1, -1]) * (separation / 2) ** 0.5,
    )
    scatter = np.random.default_rng(seed).standard_normal((size, 150)) * noise
    return unit_rows((means[np.arange(size) % 2] + scatter).astype(np.float32))


@pytest.mark.parametrize("seed", range(3))
def test_the_same_number_of_senses_gives_the_same_split(seed):
    text = [line.replace("w101 ", "w102 ") for line in samples.zipfian(60_000, 2000)]
    study, numbers = firth.Study(text), []
    for word in ("w5", "w30", "w102", "w150"):
        chosen = study.senses(word, seed=seed)
        numbers.append(len(chosen.senses))
        assert study.senses(word, senses=numbers[-1], seed=seed).uses == chosen.uses
    assert max(numbers) > 1


def test_another_seed_gives_nearly_the_same_split_of_noisy_uses():
    points = noisy_clusters(0.6, 0.25)
    first, *others = ((points @ centres_of(points, 2, seed).T).argmax(axis=1) for seed in range(6))
    assert min(abs(np.corrcoef(first, other)[0, 1]) for other in others) > 0.9


@pytest.mark.parametrize(
    ("separation", "usual", "number"),
    [(0, 0, 1), (0.35, 0, 1), (0.53, 0.4, 2), (0.53, 0.7, 1), (0.8, 0.9, 2)],
)
def test_only_a_doubtful_sense_is_set_against_other_words(separation, usual, number):
    assert supported_number(noisy_clusters(separation, 0.1), 0, lambda: usual) == number


def test_the_usual_separation_needs_enough_words():
    words = [noisy_clusters(0.5, 0.1, seed=seed) for seed in range(20)]
    assert usual_separation(words) == pytest.approx(0.5, abs=0.05)
    assert usual_separation(words[:5]) == np.inf


def test_senses_are_found_by_topic_when_the_nearest_words_are_alike():
    random, kinds = np.random.default_rng(0), ["animal", "vehicle"] * 60
    text = []
    for kind in kinds:
        company = random.choice(samples.KINDS[kind][1].split(), 6)
        text.append(" ".join([*company[:3], "and the thing and the", *company[3:]]))
    found = firth.senses([*LINES, *text], "thing", senses=2)
    assert len(set(zip(kinds, (use.sense for use in found.uses), strict=True))) == 2
    assert len(found.senses) == 2


def test_a_given_number_is_not_reported_as_a_finding(cli, tmp_path):
    few = [line.replace(" cat ", " zebra ") for line in LINES if " cat " in line]
    (tmp_path / "t.txt").write_text("\n".join([*LINES, *few[:7]]), encoding="utf-8")
    shown = cli.ok("senses", tmp_path / "t.txt", "zebra", "--senses", "5")
    assert "'zebra' is split into 5 senses among 7 uses." in shown.stdout
    assert "With under 20 uses, a word's senses cannot be told apart." in shown.stderr
    study = firth.Study([*LINES, *few[:30]])
    with pytest.warns(firth.FirthWarning, match="under 50 uses, 5 senses cannot be told apart"):
        assert "is split into 5" in study.senses("zebra", senses=5).summary()
    assert "is taken as 1 sense" in study.senses("zebra", senses=1).summary()
    assert "has 1 sense" in study.senses("zebra").summary()
