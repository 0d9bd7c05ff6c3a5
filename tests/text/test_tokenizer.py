from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import firth
from firth.data.tokenizer import MAX_TOKEN_LENGTH, Tokenizer
from firth.engines.threads import Workers
from firth.settings import Options
from firth.text.opening import open_corpus
from firth.text.reading import read_corpus


def read(corpus, **options):
    with Workers() as workers:
        tokens = read_corpus(open_corpus(corpus, Options({})), Tokenizer(**options), workers)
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
    with pytest.warns(firth.FirthWarning, match="Pass `segment`"):
        read([text] * 20)


@pytest.mark.parametrize(
    ("options", "text", "tokens"),
    [
        ({"turkish": True}, "İZMİR I\u0307zmir ILIK ılık", ["izmir", "izmir", "ılık", "ılık"]),
        ({"keep_case": True}, "Bush bush", ["Bush", "bush"]),
        (
            {"keep_hyphens": True},
            "well-known e\u2011mail a--b -c",
            ["well-known", "e-mail", "a", "b", "c"],
        ),
        ({"drop_numbers": True}, "3.14 b2b ١٢ 三 ½", ["b2b", "三"]),
        ({"stop_words": ["The", "we\u2019ll"]}, "the cat We'll see", ["cat", "see"]),
        ({"split": "whitespace"}, "C++ ,\u00a0U.S.", ["c++", ",", "u.s."]),
        ({"split": "given"}, "C++ a_B", ["C++", "a_B"]),
        ({"pattern": r"(new) york|#?\w*"}, "New York #now", ["new york", "#now"]),
    ],
)
def test_options(options, text, tokens):
    assert Tokenizer(**options).tokens(text) == tokens
    assert read([text], **options) == tokens


def test_a_saved_model_spells_queries_as_it_spelled_the_text(tmp_path):
    (tmp_path / "stop.txt").write_bytes("\ufeffVE\r\n\r\nbu".encode())
    options = {"turkish": True, "stop_words": tmp_path / "stop.txt", "min_count": 1}
    firth.count(["ILIK ve İZMİR"], **options).save(tmp_path / "counts")
    (tmp_path / "stop.txt").unlink()
    counts = firth.load(tmp_path / "counts")
    assert counts["ILIK", "İzmir"] == 1
    with pytest.raises(firth.UnknownWordError, match="as a stop word"):
        counts.frequency("Ve")


def test_a_stop_list_that_cannot_work_is_not_ignored_in_silence():
    with pytest.warns(firth.FirthWarning, match="one word on each line"):
        read(["a b"], stop_words=["a, an, the"])


def test_a_function_is_recorded_by_name_and_given_again_on_loading(corpus, tmp_path):
    def stems(text):
        return (word[:4].upper() for word in text.split())

    model = firth.train(corpus, tokenizer=stems, dim=4)
    model.save(tmp_path)
    assert "horses" in model
    assert "horses" in firth.load(tmp_path, tokenizer=stems)
    assert firth.load(tmp_path).similar("HORS") == model.similar("horses")
    with pytest.raises(firth.SettingError, match=r"stems.*Pass it again"):
        firth.train(corpus, like=tmp_path)
    with pytest.raises(firth.InputError, match="returns strings in a list"):
        firth.count(corpus, tokenizer=str.lower)


def test_token_lists_lose_stop_words_and_keep_their_spelling():
    assert read([["The", "the", "7", "cat"]], stop_words=["the"], drop_numbers=True) == [
        "The",
        "cat",
    ]
    with pytest.warns(firth.FirthWarning, match="`turkish` has no effect"):
        read([["I"]], turkish=True)
