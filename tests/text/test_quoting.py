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


def test_a_phrase_is_quoted_as_tokens_and_a_long_line_is_cut():
    assert firth.concordance(TEXT, "New York", phrase_list=["new york"])[0][2:] == (
        "new_york",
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
