import pytest

import firth

TEXT = ["b b b a a a é é é z z c"]


def test_words_fall_by_count_and_ties_go_by_code_point():
    counts = firth.count(TEXT, min_count=2)
    assert counts.words == ["a", "b", "é", "z"]
    assert [counts.frequency(word) for word in counts] == [3, 3, 3, 2]
    assert counts.corpus == {"tokens": 12, "documents": 1, "distinct": 5}


def test_a_word_needs_five_occurrences_by_default():
    assert firth.count(["a a a a a b b b b"]).words == ["a"]


def test_max_words_keeps_the_commonest():
    assert firth.count(TEXT, min_count=1, max_words=2).words == ["a", "b"]


@pytest.mark.parametrize("content", ["C\nz\n", "\ufeffc\r\n\r\nZ", "c 10\nz 7\n"])
def test_a_vocabulary_file_is_spelled_by_the_tokeniser(tmp_path, content):
    (tmp_path / "vocab.txt").write_bytes(content.encode())
    assert firth.count(TEXT, vocab=tmp_path / "vocab.txt").words == ["z", "c"]


def test_a_listed_word_that_never_occurs_keeps_an_empty_row():
    with pytest.warns(firth.FirthWarning, match="lacks 1 word of `vocab`: absent"):
        counts = firth.count(TEXT, vocab=["a", "absent"])
    assert counts.words == ["a", "absent"]
    assert counts.matrix.shape == (2, 2)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ([], {}, "has no words"),
        (["", " ?! "], {}, "has no words"),
        (["one two three"], {}, "No word occurs 5 times: the corpus has 3 tokens"),
        (["solo", "solo"], {"min_count": 1}, "each document has one word"),
        (["a x a"], {"min_count": 2, "window": 1}, "no window holds two"),
        (TEXT, {"vocab": ["q"]}, "of `vocab` is in the corpus"),
    ],
)
def test_each_empty_result_names_its_cause(text, options, message):
    with pytest.raises(firth.InputError, match=message):
        firth.count(text, **options)


def test_an_unknown_word_says_why():
    counts = firth.count(["coffee coffee milk milk tea"], min_count=2)
    for word, message in {
        "cofee": "Did you mean 'coffee'",
        "Tea": "occurs 1 time and was pruned",
        "milk-coffee": "reads it as 'milk', 'coffee'",
    }.items():
        with pytest.raises(firth.UnknownWordError, match=message):
            counts[word, "milk"]
