"""Patterns, phrases and lists as the targets of every question."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import firth

TEXT = ["Immigrants love New York. The immigration of new ideas", "york is new; an immigrant e=mc"]
AXIS = {"low": "w1", "high": "w2"}


@pytest.fixture(scope="module")
def study(speeches):
    return firth.Study(speeches, column="text", by="party", unit="speaker", dim=16)


def quoted(target, **options):
    return [line.word for line in firth.concordance(TEXT, target, n=None, **options)]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("Immigr*", ["Immigrants", "immigration", "immigrant"]),
        ("*gra*t", ["immigrant"]),
        ("new *", ["New York.", "new ideas", "new; an"]),
        ('places=york,"new york"', ["New York.", "york"]),
        ("both = immigrant* , love", ["Immigrants", "love", "immigrant"]),
    ],
)
def test_a_target_is_quoted_as_it_is_written(target, expected):
    assert quoted(target) == expected


def test_a_word_that_the_text_has_is_never_a_pattern_or_a_list():
    assert quoted("e=mc", split="whitespace") == ["e=mc"]
    assert len(firth.concordance(["a* ab a*"], "a*", split="whitespace")) == 2


def test_a_pattern_fits_any_spelling_of_a_stem():
    assert quoted("immigrants*", stem="english") == ["Immigrants", "immigration", "immigrant"]


def test_what_matches_nothing_is_named(study, cli, corpus):
    with pytest.raises(firth.UnknownWordError, match=r"matches the pattern 'zz\*'"):
        study.measure("zz*", **AXIS)
    with pytest.raises(firth.InputError, match=r"matches the pattern 'zz\*' of `low`"):
        study.measure("w5", low=["w1", "zz*"], high="w2")
    with pytest.warns(firth.FirthWarning, match="Of the list 'a', the text lacks zz"):
        study.rates({"a": ["w5", "zz"]})
    with pytest.warns(firth.FirthWarning, match="matches the pattern"):
        assert not quoted("zz*")
    assert "matches the pattern" in cli.error("concordance", corpus, "zz*")


def test_a_list_is_the_word_that_its_words_would_be_if_they_were_one(speeches, study):
    joined = speeches.assign(text=speeches.text.str.replace(r"\bw(41|61)\b", "one", regex=True))
    how = {"column": "text", "by": "party", "unit": "speaker", "using": study.model}
    found = firth.Study(speeches, **how).use_vectors("both=w41,w61").vectors
    expected = firth.Study(joined, **how).use_vectors("one").vectors
    assert found.shape == expected.shape
    assert np.einsum("ij,ij->i", found, expected).mean() > 0.999


def test_a_phrase_has_a_whole_window_on_each_side(study):
    texts = ["w3 w4 w30 w31 w5 w6 w7", "w3 w4 w32 w5 w6 w7", "w30 w1 w31"]
    own = firth.Study(texts, using=study.model, window=2)
    assert_allclose(own.use_vectors("w30 w31").vectors, own.use_vectors("w32").vectors, atol=1e-6)


@pytest.mark.filterwarnings("ignore::firth.FirthWarning")
@pytest.mark.parametrize("target", ["w4*", "w1 w21", "both=w41,w61"])
def test_every_question_takes_a_target_and_names_what_it_matched(study, target):
    uses, name = len(study.concordance(target, n=None)), target.partition("=")[0]
    results = [
        (found := study.measure(target, **AXIS), sum(lean.uses for lean in found.scores)),
        (found := study.regress(target, "year"), found.effects[0].uses),
        (found := study.senses(target), len(found.uses)),
        (found := study.rates(target), sum(rate.uses for rate in found.rates)),
        (found := study.keyness(target), found.words[0].uses + found.words[0].uses_elsewhere),
        (found := study.compare(target), sum(found[target].frequencies.values())),
    ]
    for result, counted in results:
        assert counted == uses
        assert sum(each.uses for each in result.matches) == (0 if " " in target else uses)
        assert name in result.to_text()
    assert all(each.lines for each in found.evidence(name))


def test_a_target_leaves_the_other_words_as_they_were(study):
    alone, beside = study.measure("w41", **AXIS), study.measure(["w4*", "w41 w1", "w41"], **AXIS)
    assert beside.scores[-2:] == alone.scores


def test_a_seed_pattern_stands_for_its_words(study):
    found = study.measure("w5", low="w29*", high="w2")
    assert sorted(found.poles[0].words) == ["w29", *(f"w29{digit}" for digit in range(10))]


def test_the_command_compares_a_pattern_beside_every_word(speeches, cli, tmp_path):
    speeches.to_csv(path := tmp_path / "a.csv")
    how = "--column", "text", "--by", "party", "--unit", "speaker", "--word", "w4*"
    found = cli.json("compare", path, *how, "-o", tmp_path / "a.html")
    assert found["tested"] > 100
    assert [each["word"] for each in found["evidence"]] == ["w4*"]


def test_a_dictionary_names_a_list_wherever_one_target_is_taken():
    text = ["tea for two", "coffee for one"]
    drinks = {"drinks": ["tea", "coffee"]}
    assert firth.concordance(text, drinks) == firth.concordance(text, "drinks=tea,coffee") != []
