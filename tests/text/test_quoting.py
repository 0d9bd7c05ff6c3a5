import pytest
from hypothesis import given
from hypothesis import strategies as st

import firth

TEXT = [
    "",
    "The Cat, it seems,\nnever drinks milk.",
    "Milk? No.",
    "A well-fed cat drinks New York milk",
]


def test_lines_are_quoted_as_they_were_written():
    assert firth.concordance(TEXT, "CAT", stop_words=["the"]) == [
        ("1", "The", "Cat,", "it seems, never drinks milk."),
        ("3", "A well-fed", "cat", "drinks New York milk"),
    ]
    assert firth.concordance(TEXT, "fed")[0].word == "well-fed"
    assert firth.concordance(TEXT, "dog") == firth.concordance(TEXT, "cat", "dog") == []


def test_the_nearest_pairs_come_first_and_stay_within_a_sentence():
    assert [line.id for line in firth.concordance(TEXT, "cat", "drinks")] == ["3", "1"]
    assert len(firth.concordance(TEXT, "milk", "no")) == 1
    assert firth.concordance(TEXT, "milk", "no", sentences=True) == []


def test_a_phrase_is_quoted_as_written_and_a_long_line_is_cut():
    assert firth.concordance(TEXT, "New York", phrase_list=["new york"])[0][2:] == (
        "New York",
        "milk",
    )
    line = firth.concordance(["hay " * 999 + "needle" + " hay" * 999], "needle")[0]
    assert (line.left[:7], line.right[-7:], len(line.left) < 90) == ("... hay", "hay ...", True)


@given(
    st.lists(st.lists(st.sampled_from("abc"), max_size=9), min_size=1, max_size=5),
    st.sampled_from("ab"),
    st.integers(1, 4),
)
def test_pairs_are_those_of_a_plain_search(documents, context, window):
    expected = [
        (str(number), " ".join(tokens[:at]))
        for number, tokens in enumerate(documents)
        for at, token in enumerate(tokens)
        if token == "a" and context in tokens[max(at - window, 0) : at] + tokens[at + 1 :][:window]
    ]
    found = firth.concordance(list(map(" ".join, documents)), "a", context, 99, window=window)
    assert sorted(line[:2] for line in found) == sorted(expected)


@pytest.mark.parametrize(
    "options",
    [
        {"phrase_list": ["she said", "take a"]},
        {"phrase_list": ["she said"], "stem": "english", "stop_words": ["a"]},
        {"phrase_list": ["she said"], "pattern": r"\w+", "stem": "english", "stop_words": ["a"]},
        {"segment": True},
        {"tokenizer": lambda text: [{"can't": "not"}.get(w, w) for w in text.lower().split()]},
    ],
)
def test_a_line_is_the_text_as_written_whatever_the_tokeniser(options):
    text = '"I can\'t take a Job here," she said. 我们喜欢'
    (line,) = firth.concordance([text], "job", **options)
    assert line[1:] == ("\"I can't take a", "Job", 'here," she said. 我们喜欢')


def test_a_phrase_a_segment_and_an_item_are_quoted_as_written():
    for text, word, options, expected in [
        ("In New  York, once", "new york", {"phrase_list": ["new york"]}, "New  York,"),
        ("我们喜欢学习。", "喜欢", {"segment": True}, "喜欢"),
        ("Tea;Green  Tea;milk", "green tea", {"item_separator": ";"}, "Green  Tea"),
    ]:
        assert firth.concordance([text], word, **options)[0].word == expected
