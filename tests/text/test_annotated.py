"""The columns, tags and entities of annotated text."""

import pytest

import firth
from samples import previewed


@pytest.fixture
def read(tmp_path):
    def text_of(lines, format, **options):
        """The lines are given with | between them, and with commas for tabs."""
        (path := tmp_path / "file").write_text(lines.replace("|", "\n").replace(",", "\t"), "utf-8")
        return previewed(path, format=format, **options)

    return text_of


@pytest.mark.parametrize(
    ("format", "lines", "options"),
    [
        ("conll", "# global.columns = ID FORM UPOS LEMMA|1,Cats,N,cat|2,ran,V,run", {}),
        ("conll", "# global.columns = FORM UPOS LEMMA X:Y|Cats,N,cat,_|ran,V,run,_", {}),
        ("conll", "1,Cats,cat,cat,N,N,_,_,2,2,S,S,_,_|2,ran,_,run,_,V,_,_,0,0,R,R,Y,_", {}),
        ("conll", "1  Cats  cat  N  N|2  ran  run  V  V", {}),
        ("conll", "1,N,x,cat,Cats|2,V,x,run,ran", {"token_columns": "id,pos,_,lemma,form"}),
        ("vertical", "Cats,cat,N|ran,run,V", {}),
        ("vertical", "Cats,N,cat|ran,V,run", {}),
        (
            "vertical",
            "<!-- #vrt positional-attributes: word n pos lemma -->|Cats,1,N,cat|ran,2,V,run",
            {},
        ),
        ("vertical", "# global.columns = LEMMA FORM UPOS|cat,Cats,N|run,ran,V", {}),
        ("vertical", "N Cats cat|V ran run", {"token_columns": "Tag, word, lemma"}),
    ],
)
def test_lemmas_and_tags_come_from_their_own_columns(read, format, lines, options):
    assert read(lines, format, **options) == "cats ran"
    assert read(lines, format, token="lemma", keep_pos=True, **options) == "cat_n run_v"


def test_columns_without_the_word_are_refused(read):
    with pytest.raises(firth.InputError, match="No column is called form or word"):
        read("Cats,cat", "vertical", token_columns="lemma,tag")


def test_a_conll_form_may_hold_two_spaces(read):
    assert read("1,New  York,New York,X,X|2,is,be,V,V", "conll", token="lemma") == "new_york be"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("AT&amp;T,N,AT&amp;T|&amp;,C,&amp;|R&copy,N,R&copy", "at&t r&copy"),
        ("<s>|<chunk a='>'>|A,D,a|cat,N,cat|</chunk>|!,SENT,!|ran,V,run|</s>", "a cat run"),
        ("<np>|A,D,a|</np>|cat,N,cat|<story 2>|ran,V,run", "a cat | run"),
        ("<s>|A,D,a|<!-- note -->|cat,N,cat|<p>|ran,V,run", "a cat | run"),
        ("In,P,in|1990,CD,@card@", "in 1990"),
        ("I,P,I|<3,V,<3>|tea,N,tea", "i 3 tea"),
    ],
)
def test_a_vertical_file(read, lines, expected):
    assert read(lines, "vertical", token="lemma") == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("and/or_CC km/h_NN", "and/or_cc km/h_nn"),
        ("New_York/NNP is/V_PRES big/JJ", "new_york_nnp is_v_pres big_jj"),
        ("New_York/NNP", "new_york_nnp"),
    ],
)
def test_a_tagged_word_may_hold_the_other_mark(read, lines, expected):
    assert read(lines, "tagged", keep_pos=True) == expected
