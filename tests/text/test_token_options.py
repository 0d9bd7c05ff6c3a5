"""Tokens of social media, of print and of other languages."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import firth
from firth.text import layout

TWEET = "RT @Ann_1: tea &amp; #Cake (https://t.co/x1) me@a.org"


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (TWEET, {"social": True}, "rt @ann_1 tea #cake me a org"),
        (TWEET, {"urls": "keep"}, "rt ann 1 tea amp cake https://t.co/x1 me a org"),
        ("see www.a.org/b. now", {"urls": "drop"}, "see now"),
        ("The \ufb01rst o\ufb03ce", {}, "the first office"),
        ("o\ufb03ce", {"keep_ligatures": True}, "o\ufb03ce"),
        (
            "L\u2019amour d'amour aujourd'hui dell'arte",
            {"elisions": True},
            "l amour d amour aujourd'hui dell arte",
        ),
        ("a govern-\n  ment Anglo-\nSaxon", {"dehyphenate": True}, "a government anglo saxon"),
        ("Running dogs was", {"stem": "English", "stop_words": ["was"]}, "run dog"),
        (
            "don&#39;t &amp;#x200B; a&#10;b &amp;amp; caf&eacute;",
            {"social": True},
            "don't a b café",
        ),
        ("ha😂😂 👍🏽 🇫🇷 ❤\ufe0f ❤ ©", {"social": True}, "ha 😂 😂 👍🏽 🇫🇷 ❤ ❤"),
        (
            "今日は#東京タワー #话题#我们",
            {"social": True, "segment": True},
            "今日 は #東京タワー #话题 我们",
        ),
        (
            "col·lecció Lehrer*innen Kund:innen Kund:in",
            {},
            "col·lecció lehrer*innen kund:innen kund:in",
        ),
        (
            "note:this note:in 2*3 Congreſs 马克·吐温",
            {},
            "note this note in 2 3 congress 马克 吐温",
        ),
        ("Kund:innen Congreſs", {"legacy_tokens": True}, "kund innen congreſs"),
        ("don&#39;t 😂", {"legacy_tokens": True, "social": True}, "don #39 t"),
        ("The dog and its world", {"stop_words": "english"}, "dog world"),
        (
            "我们喜欢学习中文。ok ฉันชอบกินข้าว",
            {"segment": True},
            "我们 喜欢 学习 中文 ok ฉัน ชอบ กิน ข้าว",
        ),
    ],
)
def test_a_file_a_string_and_a_query_agree(text, options, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "BATCH", 5)
    monkeypatch.setattr(layout, "_BREAK_LENGTH", 8)
    (path := tmp_path / "a.txt").write_text(text, encoding="utf-8")
    for corpus in (path, [text]):
        firth.count_documents(
            corpus, **options, **{"documents": "file"} if corpus is path else {}
        ).save(tmp_path / "c")
        counts = firth.load(tmp_path / "c")
        assert {w: counts.frequency(w) for w in counts.vocabulary.keys} == {
            w: expected.split().count(w) for w in expected.split()
        }
        assert pickle.loads(pickle.dumps(counts)).vocabulary.tokens(text) == expected.split()


def test_a_query_is_stemmed_and_found_phrases_are_joined():
    text = [f"agreed universities w{number % 9}" for number in range(90)]
    model = firth.train(
        text, stem="english", phrases=True, phrase_threshold=0.5, phrase_min_count=50, dim=2
    )
    assert model.frequency("Agreeing university") == 90


def test_a_released_model_keeps_its_ligatures():
    old = firth.load(Path(__file__).parent.parent / "saved/1/updated")
    assert old.vocabulary.tokens("\ufb01rst") == ["\ufb01rst"]
    new = firth.train(["it was"], like=old, keep_ligatures=False, min_count=1, dim=1)
    assert (old.counts + new.counts).frequency("it") == old.frequency("it") + 1


@pytest.mark.parametrize("name", ["1/svd", "2/denoised"])
def test_a_released_model_keeps_its_way_of_cutting_words(name, tmp_path):
    old = firth.load(Path(__file__).parent.parent / "saved" / name)
    old.save(tmp_path / "again")
    for each in (old, firth.load(tmp_path / "again"), pickle.loads(pickle.dumps(old))):
        assert each.vocabulary.tokens("Kund:innen") == ["kund", "innen"]


def test_whole_numbers_are_tokens_and_a_missing_text_is_empty():
    assert firth.count([[1, 2, 1], np.array([2, 1])], min_count=1).words == ["1", "2"]
    assert firth.count_documents([pd.NA, "a b"]).contexts == ["0", "1"]


def test_an_unknown_language_lists_the_known():
    for option in ("stem", "stop_words"):
        with pytest.raises(firth.FirthError, match="french"):
            firth.count(["a b"], **{option: "klingon"})
