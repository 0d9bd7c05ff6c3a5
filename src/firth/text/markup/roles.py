"""What each element of HTML, TEI and JATS does to the text around it."""

from enum import Enum, auto

import regex

from firth.text.markup.events import Attributes


class Role(Enum):
    HIDDEN = auto()
    """Its content is not part of the text."""
    OMITTED = auto()
    """Its content is not part of the text, and it separates words."""
    INLINE = auto()
    """It may stand inside a word."""
    SUPERSCRIPT = auto()
    """It ends a word, as in 19th, or it is the mark of a footnote."""
    PHRASE = auto()
    """It may begin or end inside a word, but two of them side by side are two words."""
    NAME = auto()
    """It is made of whole words, which only an apostrophe joins to those around."""
    WORD = auto()
    """It is one word, which may have a lemma and a part of speech."""
    SPACED = auto()
    """It separates words, and not paragraphs."""
    LINE = auto()
    """It separates lines, and not paragraphs."""
    JOINT = auto()
    """It is the end of a line or a page in the middle of a word."""
    NOTE = auto()
    """It interrupts a paragraph, and is read after it."""
    PARAGRAPH = auto()
    """It is a paragraph of running text."""
    BLOCK = auto()
    """It separates paragraphs."""
    TITLE = auto()
    """It is a name in running text, and a heading elsewhere."""
    OTHER = auto()
    """It separates words in running text, and paragraphs elsewhere."""


def _table(names: dict[Role, str]) -> dict[str, Role]:
    return {name: role for role, each in names.items() for name in each.split()}


_XML = _table(
    {
        Role.HIDDEN: "teiheader cesheader siteinfo standoff listapp del rdg",
        Role.OMITTED: "fw gap tex-math figdesc binaryobject",
        Role.INLINE: "abbr add am app b big bold c code corr damage em emph ex expan font g hi i "
        "ins italic lem mark mod monospace orig rdggrp reg restore retrace roman sc sic small "
        "span strong style styled-content sub subst supplied surplus unclear underline anchor",
        Role.SUPERSCRIPT: "sup",
        Role.PHRASE: "a choice seg term foreign mentioned socalled num named-content",
        Role.NAME: "name persname placename orgname geogname forename surname "
        "rolename addname rs date",
        Role.WORD: "w tok wf mw pc punc",
        Role.SPACED: "s q quote ref xref speaker td th cell pb cb milestone",
        Role.LINE: "br lb l line textline",
        Role.NOTE: "note fn",
        Role.PARAGRAPH: "p para ab h1 h2 h3 h4 h5 h6",
        Role.BLOCK: "div head item li lg sp speech tr row blockquote textblock textregion",
        Role.TITLE: "title",
    }
)
# Loose XML and SGML are read as HTML too, so XML's names keep their roles unless HTML has them.
_HTML = _XML | _table(
    {
        Role.HIDDEN: "script style template noscript rt rp",
        Role.OMITTED: "svg math iframe noembed noframes",
        Role.INLINE: "acronym bdi bdo cite data dfn kbd nobr rb ruby s samp strike time tt u var "
        "wbr",
        Role.SPACED: "button img input label option select",
        Role.BLOCK: "address article aside body caption center dd details dialog dl dt fieldset "
        "figcaption figure footer form header hr legend main menu nav ol pre section summary "
        "table ul",
    }
)
PART_OF_SPEECH_ATTRIBUTES = ("pos", "upos", "xpos", "c5", "msd", "ana", "type")
_RAISED = ("sup", "super", "superscript")
_NOTE_MARK = regex.compile(r"\P{L}+|\s*(?:\[[^][]*\]\s*)+")


def uses_html_names(name: str, attributes: Attributes, *, around: bool) -> bool:
    """Whether an element and its content are HTML, given whether what is around it is."""
    if name in ("tei", "tei.2"):
        return False
    return around or name == "html" or attributes.get("xmlns", "").endswith("/xhtml")


def role_of(name: str, attributes: Attributes, parent: str, *, html: bool) -> Role:
    """The role of an element, whose parent has the name `parent`."""
    role = (_HTML if html else _XML).get(name, Role.OTHER)
    # HTML's head is not hidden whole: if its end tag is left out, the parser puts the page in it.
    if html and (parent, name) == ("head", "title"):
        return Role.HIDDEN
    if not attributes or role is Role.HIDDEN:
        return role
    if attributes.get("break") == "no":
        return Role.JOINT
    if "lemma" in attributes or (name == "c" and ("c5" in attributes or "pos" in attributes)):
        return Role.WORD
    if (
        name == "hi"
        and attributes.get("rend", attributes.get("rendition", "")).lstrip("#") in _RAISED
    ):
        return Role.SUPERSCRIPT
    if name in ("math", "svg") and "w3.org" in attributes.get("xmlns", ""):
        return Role.OMITTED
    if name == "gap":
        size = attributes.get("unit", "") + attributes.get("extent", "")
        return Role.HIDDEN if "letter" in size or "char" in size else role
    return role


def is_note_mark(superscript: str) -> bool:
    """Whether raised text has no letters, or is in square brackets."""
    return bool(_NOTE_MARK.fullmatch(superscript))
