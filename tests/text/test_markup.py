"""Which text of XML and HTML is read, and where its words and paragraphs end."""

import pytest

import firth
from firth.text import file_reader
from samples import previewed

OUTSIDE_DTD = '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd">'


@pytest.fixture(params=[3, 1 << 18], ids=["in pieces", "whole"])
def read(request, tmp_path, monkeypatch):
    monkeypatch.setattr(file_reader, "_XML_BLOCK", request.param)

    def text_of(markup, format="xml", written_in="utf-8", **options):
        (path := tmp_path / "file").write_text(markup, encoding=written_in)
        return previewed(path, format=format, **options)

    return text_of


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "<!DOCTYPE html><title>B</title><main><p>coffee prices rose</p></main>",
            "coffee prices rose",
        ),
        ("<head><title>B</title><style>p {}</style><my-page>tea</my-page>", "tea"),
        ("<p>coffee<sup>1</sup> tea<sup><a>b</a></sup> milk<sup>[note 2]</sup>", "coffee tea milk"),
        ("<p>the 19<sup>th</sup> M<sup>me</sup> H<sub>2</sub>O", "the 19th mme h2o"),
        ("<p>one <sup>2<p>3 4", "one 2 | 3 4"),
        (
            "<div>one<section>two</section>three<ul><li>a<li>b</ul></div>",
            "one | two | three | a | b",
        ),
        ("<p><a>Home</a><a>News</a> <a>cat</a>s un<s>done</s>", "home news cats undone"),
        ("<p>a<svg><title>icon</title></svg>b<math><mi>x</mi></math>", "a b"),
        ("<TEI.2><teiHeader>no</teiHeader><p>loose <style>text", "loose text"),
    ],
)
def test_html(read, markup, expected):
    assert read(markup, "html") == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<abstract><style face="normal">coffee</style></abstract>', "coffee"),
        ("<script>play</script><template>form</template>", "play | form"),
        ("<html><head><title>No</title><style>p</style></head><p>yes</p></html>", "yes"),
        ("<p>wor<subst>\n <del>l</del>\n <add>d</add>\n</subst>s</p>", "words"),
        ("<p>lo<orig>u</orig>e <seg>M</seg>ost <c>O</c>ft <sc>a</sc>nd</p>", "loue most oft and"),
        ('<p>won<lb break="no"/>\n  der</p>', "wonder"),
        ('<p><hi>won</hi>-\n<pb break="no"/><fw>12</fw>\n<lb/>der ful</p>', "wonder ful"),
        ("<p>a <app><rdg>cat</rdg><rdg>cot</rdg></app> sat</p>", "a cat sat"),
        ("<p><app><rdgGrp><rdg>a</rdg><lem>b</lem></rdgGrp><wit>MS</wit></app></p>", "b"),
        ("<p><app><rdg><app><rdg>a</rdg><rdg>b</rdg></app></rdg><rdg>c</rdg></app></p>", "a"),
        ('<p>cat <app from="#a"><rdg>cot</rdg></app></p>', "cat"),
        ("<app><title>Appendix</title><p>Its text</p></app>", "appendix | its text"),
        ("<p><choice><unclear>cat</unclear><unclear>cot</unclear></choice></p>", "cat"),
        ("<p>lo<choice>\n<orig>u</orig>\n<reg>v</reg>\n</choice>e</p>", "love"),
        ("<p><choice><sic>teh</sic></choice> end</p>", "teh end"),
        (
            "<q><choice>red</choice><choice>dark <b>sky</b> <b>blue</b></choice></q>",
            "red dark sky blue",
        ),
        ("<p>one<gap><desc>torn</desc></gap>two</p><standOff><p>no</p></standOff>", "one two"),
        ('<p>wor<gap extent="1 letter">\n<desc>x</desc></gap>s</p>', "wors"),
        ("<p>so <tex-math>\\alpha</tex-math><m:math><m:mi>x</m:mi></m:math> is</p>", "so is"),
        ('<p>tea<xref>12</xref> milk<hi rend="sup">3</hi></p>', "tea 12 milk"),
        ("<p>She read <title>Emma</title> twice</p>", "she read emma twice"),
        ("<p>to<name>Rome</name>went l'<name>Italie</name></p>", "to rome went l'italie"),
        ("<item><title>Emma</title> is long</item>", "emma is long"),
        ("<item><title>News</title><summary>It rained</summary></item>", "news | it rained"),
        (
            "<u>I met <persName><forename>Jo</forename><surname>Day</surname></persName>'s son</u>",
            "i met jo day's son",
        ),
        ("<p><bibl><author>Day</author><edition>2nd</edition></bibl> says</p>", "day 2nd says"),
        (
            "<p>tea<note><p>From China</p></note> is hot</p><p>Yes</p>",
            "tea is hot | from china | yes",
        ),
        ("<s><w>a</w><pause/><w>lo<lb/>ng</w></s>", "a long"),
    ],
)
def test_xml(read, markup, expected):
    assert read(f"<text>{markup}</text>") == expected


def test_a_note_follows_its_selected_element_and_may_itself_be_selected(read):
    markup = "<sp><l>tea<note>from China</note></l><l>is hot</l></sp>"
    assert read(markup, select="sp") == "tea is hot from china"
    assert read(markup, select="note") == "from china"


def test_a_word_broken_at_a_line_can_be_dehyphenated(read):
    markup = "<p>govern-<lb/>ment</p>"
    assert (
        read(markup, dehyphenate=True) == read(markup, select="p", dehyphenate=True) == "government"
    )


def test_an_attribute_may_first_appear_late_in_the_file(read):
    markup = f"<play>{'<sp>one</sp>' * 50}<sp who='b'>two</sp></play>"
    assert read(markup, select="sp", where="who=b") == "two"


@pytest.mark.parametrize(
    "doctype", [OUTSIDE_DTD, '<!DOCTYPE TEI.2 [<!ENTITY % iso SYSTEM "iso.ent"> %iso; %other;]>']
)
def test_standard_entities_need_no_dtd(read, doctype):
    assert read(f"{doctype}<p>caf&eacute; one&mdash;two &LT;</p>") == "café one two"


def test_standard_entities_are_read_in_attributes(read):
    markup = f"{OUTSIDE_DTD}<p who='Ren&eacute;'>yes</p>"
    assert read(markup, select="p", where="who=René") == "yes"


def test_an_unknown_entity_is_an_error_only_in_text_that_is_read(read, tmp_path):
    (dtd := tmp_path / "own.dtd").write_text('<!ENTITY funder "outside">')
    doctype = f'<!DOCTYPE a SYSTEM "{dtd.as_uri()}">'
    assert read(f"{doctype}<a><teiHeader>&funder;</teiHeader>tea</a>") == "tea"
    with pytest.raises(firth.InputError, match="uses the entity funder in its text"):
        read(f"{doctype}<a>tea &funder;</a>")


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16", "utf-16-be", "utf-32", "utf-8-sig"])
def test_xml_is_read_in_its_own_encoding(read, encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    assert read(f"{declaration}<p>猫</p>", written_in=encoding) == "猫"


@pytest.mark.parametrize("start", ["", '<?xml version="1.0" encoding="unheard-of"?>'])
def test_xml_in_another_encoding_than_it_declares_is_refused(read, start):
    with pytest.raises(firth.InputError, match="Name its encoding on its first line"):
        read(f"{start}<p>café au lait</p>", written_in="latin-1")


def test_alto_is_read_with_its_broken_words_whole(read):
    whole = 'SUBS_CONTENT="prices" SUBS_TYPE="HypPart'
    markup = f"""<alto><Description><fileName>scan.tif</fileName></Description><TextBlock ID="a">
    <TextLine><String CONTENT="Coffee"><ALTERNATIVE>Toffee</ALTERNATIVE></String><SP/>
      <String CONTENT="pri" {whole}1"/><HYP CONTENT="-"/></TextLine>
    <TextLine><String CONTENT="ces" {whole}2"/><String CONTENT="ro"/><HYP CONTENT="-"/></TextLine>
    <TextLine><String CONTENT="se"/></TextLine></TextBlock>
    <TextBlock ID="b"><TextLine><String CONTENT="Tea"/></TextLine></TextBlock></alto>"""
    assert read(markup) == "coffee prices rose | tea"
    assert read(markup, select="TextBlock[ID=b]") == "tea"


@pytest.mark.parametrize("levels", ["word line region", "word", "line", "region", "word region"])
def test_page_is_read_once_whichever_levels_have_text(read, levels):
    def said(level, text):
        return f"<TextEquiv><Unicode>{text if level in levels else ''}</Unicode></TextEquiv>"

    def line(text):
        words = "".join(f"<Word><Coords/>{said('word', word)}</Word>" for word in text.split())
        return f"<TextLine><Coords/>{words}{said('line', text)}</TextLine>"

    lines = ["coffee pri¬", "ces ro-", "se"]
    region = (
        f"<TextRegion>{''.join(map(line, lines))}{said('region', chr(10).join(lines))}</TextRegion>"
    )
    markup = f"<PcGts><Metadata><Creator>me</Creator></Metadata><Page>{region * 2}</Page></PcGts>"
    assert read(markup) == "coffee prices rose | coffee prices rose"


def test_page_gives_its_first_transcription(read):
    ways = "".join(
        f'<TextEquiv index="{n}"><PlainText>{word}</PlainText><Unicode>{word}</Unicode></TextEquiv>'
        for n, word in ((2, "cot"), (1, "cat"))
    )
    assert read(f"<PcGts><TextRegion><TextLine>{ways}</TextLine></TextRegion></PcGts>") == "cat"


def test_a_wikipedia_dump_gets_a_warning(tmp_path):
    (path := tmp_path / "dump.xml").write_text("<mediawiki><text>[[a|b]] c</text></mediawiki>")
    with pytest.warns(firth.FirthWarning, match="WikiExtractor"):
        firth.count(path, min_count=1)
