from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import firth
from firth.engines.threads import Workers
from firth.text.sources import read_corpus
from firth.tokenizer import MAX_TOKEN_LENGTH, Tokenizer


def read(corpus):
    with Workers() as workers:
        tokens = read_corpus(corpus, Tokenizer(), workers)
    return [tokens.words[number] for chunk in tokens.chunks for number in chunk if number]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("किताब पानी", ["किताब", "पानी"]),
        ("น้ำ ที่นี่", ["น้ำ", "ที่นี่"]),
        ("猫 吃 鱼", ["猫", "吃", "鱼"]),
        ("Vitamin C", ["vitamin", "c"]),
        ("İZMİR ILIK", ["i\u0307zmi\u0307r", "ilik"]),
        ("we'll we\u2019ll 'soon'", ["we'll", "we'll", "soon"]),
        ("cr\u00e8me cre\u0300me", ["cr\u00e8me", "cr\u00e8me"]),
        ("ten\u00a0kg of\u2009rice", ["ten", "kg", "of", "rice"]),
        ("a\x00b\x1bc\x85d", ["a", "b", "c", "d"]),
        ("well-known", ["well", "known"]),
        ("می\u200cخواهم", ["می\u200cخواهم"]),
        ("hy\u00adphen 007", ["hyphen", "007"]),
        ("lone\ud800surrogate", ["lone", "surrogate"]),
    ],
)
def test_the_default_tokens(text, tokens):
    assert Tokenizer().tokens(text) == tokens
    assert read([text]) == tokens


@given(st.lists(st.text() | st.text("ab'-\u2019\u0301 \t\r\n\x1fΣİ")))
def test_reading_equals_tokenising_each_document(documents):
    assert read(documents) == [token for text in documents for token in Tokenizer().tokens(text)]


def test_pieces_that_differ_in_one_byte_stay_apart():
    words = [f"{'a' * at}b{'a' * (size - at)}" for size in range(40) for at in range(size + 1)]
    assert Counter(read([" ".join(words * 2)])) == Counter(words * 2)


def test_more_distinct_words_than_the_first_hash_table_holds():
    words = [f"w{number}" for number in range(200_000)]
    assert read([" ".join(words)]) == words


def test_a_run_too_long_to_be_a_word_is_skipped():
    longest = "x" * MAX_TOKEN_LENGTH
    with pytest.warns(firth.FirthWarning, match="Skipped 1 run"):
        assert read([f"a {longest} {'QUJD+/' * 1_000_000} b"]) == ["a", longest, "b"]


@pytest.mark.parametrize(
    "text", ["我今天早上在公园里看见了一只猫。", "ฉันเห็นแมวตัวหนึ่งในสวนสาธารณะเมื่อเช้านี้"]
)
def test_unspaced_scripts_get_advice(text):
    with pytest.warns(firth.FirthWarning, match="Segment it"):
        read([text] * 20)
