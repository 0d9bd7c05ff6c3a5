"""Annotated text and markup."""

import gzip

import pytest

import firth
from firth.text import file_reader
from samples import previewed

CONLL = """# newdoc
# text = Vamos al mar.
1\tVamos\tir\tVERB\tvm\t_\t0\troot\t_\t_
2-3\tal\t_\t_\t_\t_\t_\t_\t_\t_
2\ta\ta\tADP\tsp\t_\t4\tcase\t_\t_
3\tel\tel\tDET\tda\t_\t4\tdet\t_\t_
3.1\tfue\tser\tAUX\t_\t_\t_\t_\t_\t_
4\tEE.UU.\tEE.UU.\tPROPN\tnp\t_\t1\tobl\t_\t_
5\t.\t.\tPUNCT\tfp\t_\t1\tpunct\t_\t_

1\tMares\tmar\tNOUN\tnc\t_\t0\troot\t_\t_
"""
VERTICAL = "<text>\n<s>\nCats\tNNS\tcat\nran\tVVD\trun\n</s>\n<s>\nOff\tRP\toff\n</s>"
TAGGED = "The/at well-known/jj 1/2/cd cats/nns ./.\n\n\tThey/ppss ran/vbd\n"
TEI = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE TEI [<!ENTITY who "André">]>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Header</title></teiHeader><text>
<div type="play"><sp who="a"><l>&who; <hi>sl</hi>eeps</l><l>to<lb break="no"/>day</l></sp>
<sp who="b"><p><w lemma="cat" pos="NOUN">Cats</w><w lemma="run" pos="VERB">ran</w></p></sp></div>
<div><p><choice><sic>teh</sic><corr>the</corr></choice> <foo>end</foo> came</p></div>
</text></TEI>"""
HTML = """<!DOCTYPE html><html><head><title>No</title><style>p {}</style></head><body>
<nav>Menu</nav><p class="a main">Caf&eacute; <b>b</b>ar<br>open<p>Two<script>var x</script>
<table><tr><td>a<td>b</table>"""
FILES = {"conll": CONLL, "vertical": VERTICAL, "tagged": TAGGED, "xml": TEI, "html": HTML}


@pytest.fixture
def write(tmp_path):
    def written(kind, name="text"):
        (tmp_path / name).write_text(FILES[kind], encoding="latin-1" if kind == "xml" else "utf-8")
        return tmp_path / name

    return written


@pytest.mark.parametrize(
    ("kind", "options", "expected"),
    [
        ("conll", {}, "vamos al ee.uu | mares"),
        ("conll", {"documents": "paragraph"}, "vamos al ee.uu mares"),
        ("conll", {"token": "lemma"}, "ir a el ee.uu | mar"),
        ("conll", {"pos": ["verb", "n*"]}, "vamos ee.uu | mares"),
        ("conll", {"pos": "NOUN,VERB", "keep_pos": True}, "vamos_verb | mares_noun"),
        ("vertical", {"token": "lemma"}, "cat run | off"),
        ("vertical", {"documents": "file", "keep_pos": True}, "cats_nns ran_vvd off_rp"),
        ("tagged", {}, "the well-known 1/2 cats | they ran"),
        ("tagged", {"pos": "nn*", "keep_case": True, "keep_pos": True}, "cats_nns"),
        ("xml", {}, "andré sleeps today | cats ran | the end came"),
        ("xml", {"select": "sp[@who='b']", "token": "lemma"}, "cat run"),
        ("xml", {"select": "div[type=play]/l"}, "andré sleeps | today"),
        ("xml", {"select": "sp", "where": "who=b"}, "cats ran"),
        ("html", {}, "menu | café bar open | two | a b"),
        ("html", {"select": "p[class=main]"}, "café bar open"),
    ],
)
def test_the_text_is_read_without_its_markup(write, kind, options, expected, monkeypatch):
    monkeypatch.setattr(file_reader, "_XML_BLOCK", 7)
    path = write(kind)
    assert previewed(path, format=kind, **options) == expected
    (packed := path.with_suffix(".gz")).write_bytes(
        gzip.compress(path.read_bytes().replace(b"\n", b"\r\n"))
    )
    counts = firth.count_documents(packed, format=kind, min_count=1, **options)
    assert set(counts.words) == set(expected.split()) - {"|"}
    assert all(word.upper() in counts for word in counts.words if "keep_case" not in options)


@pytest.mark.parametrize("kind", FILES)
def test_plain_text_that_looks_like_a_format_is_named(write, kind):
    with pytest.warns(firth.FirthWarning, match=f"format='{kind}'"):
        firth.count(write(kind), min_count=1, encoding="latin-1")
    firth.count(write(kind), min_count=1, encoding="latin-1", format="text")


def test_a_folder_gives_only_the_files_of_its_format(write, tmp_path):
    write("tagged", "ca01")
    (tmp_path / "README").write_text("About this corpus, and how it was made.")
    assert list(firth.preview(tmp_path, format="tagged").skipped) == [str(tmp_path / "README")]


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("tagged", {"token": "lemma"}, "has no lemmas"),
        ("conll", {"pos": "ADJ"}, "The tags: VERB, vm"),
        ("xml", {"select": "speech"}, "The elements are: tei, text, div"),
        ("xml", {"select": "sp[l='x' and b]/[", "column": None}, "names of elements"),
        ("xml", {"select": "sp", "where": "year=1"}, "no attribute 'year'.*type, who"),
        ("vertical", {"format": "conll"}, "line 1.*vertical"),
        ("html", {"format": "xml"}, "text is not well-formed"),
        *(("tagged", {"format": f}, "text is damaged") for f in ("pdf", "docx", "workbook")),
    ],
)
def test_what_cannot_be_done_is_said(write, kind, options, message):
    with pytest.raises(firth.FirthError, match=message):
        firth.count(write(kind), min_count=1, **{"format": kind} | options)


def test_xml_loads_no_outside_entity_and_does_not_run_away(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    nested = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    for entities in (f'<!ENTITY e10 SYSTEM "{secret.as_uri()}">', f'<!ENTITY e0 "ha ">{nested}'):
        (tmp_path / "a.xml").write_text(f"<!DOCTYPE a [{entities}]><a>one &e10;</a>")
        with pytest.raises(firth.InputError, match=r"a\.xml"):
            previewed(tmp_path / "a.xml", format="xml")


def test_a_tag_inside_a_word_does_not_split_it(tmp_path):
    (path := tmp_path / "a.html").write_text(
        "<p>Donau<wbr>dampf<wbr>schiff <tt>file</tt>s <cite>Hamlet</cite>'s "
        "<ruby>漢<rt>かん</rt>字<rp>(</rp><rt>じ</rt><rp>)</rp></ruby> end",
        encoding="utf-8",
    )
    assert previewed(path, format="html") == "donaudampfschiff files hamlet's 漢字 end"


def test_a_selector_that_finds_nothing_is_named(tmp_path):
    (path := tmp_path / "a.xml").write_text("<play><sp>to be or not</sp></play>")
    with pytest.warns(firth.FirthWarning, match="no element as 'nope'"):
        firth.count(path, format="xml", select=["sp", "nope"], min_count=1)


@pytest.mark.parametrize(
    ("kind", "name", "options", "expected"),
    [
        ("html", "a.html", {}, "menu | café bar open | two | a b"),
        ("xml", "a.xml", {"select": "sp[who=b]", "token": "lemma"}, "cat run"),
        ("vertical", "a.vrt", {}, "cats ran | off"),
        ("conll", "a.conllu", {"token": "lemma"}, "ir a el ee.uu | mar"),
    ],
)
def test_a_suffix_is_enough_to_name_the_format(write, kind, name, options, expected):
    path = write(kind, name)
    assert previewed(path, **options) == previewed(path.parent, **options) == expected


def test_options_for_markup_are_not_ignored_in_silence_on_plain_text(tmp_path):
    (path := tmp_path / "a.txt").write_text("to be or not")
    with pytest.warns(firth.FirthWarning, match="select.*unless a file is read as XML"):
        firth.count(path, select="p", min_count=1)
