"""A minus excludes, quotes ask for a phrase, and a name comes first."""

import pandas
import pytest

import firth
import samples

TEXTS = {
    "war": "the cold war went on",
    "both": "war costs money",
    "apart": "a war in the cold",
    "money": "money money money",
    "name": "w1 w2 w3 w4 w5 w6 w7 w8 w9 at Apple Computer w10 w11 w12",
    "fruit": "computer apple apple",
    "sign": "w3 w4 w5 w6 w7 w8 w9 AT&T w10",
    "spelled": "w13 w14 w15 w16 w17 AT and T",
    "letters": "t t at",
    "hyphen": "x-ray at -5 degrees",
}


def index_of(**options):
    filler = dict(enumerate(samples.zipfian(2000, 100)))
    return firth.index(pandas.Series(TEXTS | filler), **options)


def ids(hits):
    return [hit.id for hit in hits]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ranking": "lsa"},
        {"ranking": "bm25"},
        {"dim": 0},
        {"stem": "english"},
        {"phrase_list": ["costs money"]},
    ],
    ids=str,
)
def test_a_minus_excludes_and_quotes_require(options):
    index = index_of(**options)
    found = ids(index.search("war -money", 999))
    assert set(found[:2]) == {"war", "apart"}
    assert not {"both", "money"} & set(found)
    assert ids(index.search('"Cold War"')) == ids(index.search("\u201ccold war\u201d")) == ["war"]
    assert "war" not in ids(index.search_many(['war -"cold war"'], 999)[0])


def test_other_hyphens_and_quotes_are_plain_text():
    index = index_of()
    for query in ("x-ray", "degrees -5", 'degrees 5" x 5"', "degrees - at", '"degrees'):
        assert index.search(query)[0].id == "hyphen"
    assert index.match("war -money", "both").matched == ["war"]


def test_documents_with_a_name_come_first():
    index = index_of()
    for query in ("Apple Computer", "apple computer"):
        hits = index.search(query)
        assert ids(hits[:2]) == ["name", "fruit"]
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    for query in ("AT&T", "AT&T war"):
        assert set(ids(index.search(query, 2))) == {"sign", "spelled"}


def test_what_cannot_be_done_is_said():
    index = index_of(stop_words=["the"])
    with pytest.raises(firth.UnknownWordError, match="only excludes"):
        index.search("-money")
    with pytest.warns(firth.FirthWarning, match="left out -the"):
        index.search("war -the")
    with pytest.warns(firth.FirthWarning, match="No hit has all"):
        assert not index.search('"money war"')
