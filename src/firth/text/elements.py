"""The text of XML and HTML. lxml parses a block at a time, and no tree is built."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from firth.errors import InputError, SettingError, listed
from firth.text.annotated import Annotations


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Not part of the text: headers, programs, running heads, deletions and variant readings.
_HIDDEN = _names("teiheader cesheader siteinfo script style template noscript svg fw del rdg")
_HIDDEN_IN_CHOICE = _names("sic orig abbr")
_HIDDEN_IN_HTML = _names("head rt rp")
# These may stand inside a word.
_INLINE = _names(
    "a abbr add b big code corr em emph ex expan font g hi i ins mark reg small span strong sub "
    "sup supplied unclear choice"
)
# In XML these names may mean anything. TEI's u is an utterance.
_INLINE_IN_HTML = _names("bdi bdo cite dfn kbd nobr rb ruby samp strike time tt u var wbr")
_WORDS = _names("w tok wf mw c pc punc")
# These part words, and not paragraphs.
_RUN_ON = _WORDS | _names(
    "br lb pb cb l line s seg name persname placename orgname date q quote ref speaker td th"
)
_PARAGRAPHS = _names("p ab div head item li lg sp speech tr h1 h2 h3 h4 h5 h6 blockquote title")
_TAGS = ("pos", "upos", "xpos", "c5", "msd", "ana", "type")
_STEP = re.compile(r"""[/\s]*(?:[\w.-]+:)?([\w.*-]+)(?:\[@?([\w:.-]+)=['"]?([^]]*?)['"]?\])?\s*""")


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    hidden: bool
    has_text: bool = False


class Selector:
    """Names of elements, each inside the one before, and each perhaps with an attribute's value."""

    def __init__(self, typed: str):
        if not typed.strip() or _STEP.sub("", typed):
            raise SettingError(
                f"--select takes names of elements, as in sp or div[type=poem]/l; it is {typed!r}."
            )
        self.typed = typed
        self._steps = [(n.lower(), _local(key), value) for n, key, value in _STEP.findall(typed)]

    def matches(self, path: Sequence[_Element]) -> bool:
        def fits(element: _Element, name: str, key: str, value: str) -> bool:
            held = element.attributes.get(key, "")
            listed = key == "class" and value in held.split()
            return name in ("*", element.name) and (held == value or listed)

        above = iter(path[:-1])
        return fits(path[-1], *self._steps[-1]) and all(
            any(fits(element, *step) for element in above) for step in self._steps[:-1]
        )


class _Collector:
    """lxml's parser target. It gathers rows: a paragraph or a selected element, and its fields."""

    def __init__(
        self, select: Sequence[str], fields: Sequence[str], annotations: Annotations, html: bool
    ):
        self._selectors, self._fields = [*map(Selector, select)], [*map(_local, fields)]
        self._annotations, self._html = annotations, html
        self._path = [_Element("", {}, False)]
        self._parts: list[str] = []
        # The depth of the selected element, and where the current word starts among the parts.
        self._selected = self._word = 0
        self._word_depth = 0
        self.rows: list[list[str]] = []
        self.names: dict[str, None] = {}
        self.keys: dict[str, None] = {}
        self.matched: set[str] = set()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, parent = _local(tag), self._path[-1]
        hidden = name in _HIDDEN or (parent.name == "choice" and name in _HIDDEN_IN_CHOICE)
        hidden |= self._html and name in _HIDDEN_IN_HTML
        own = {_local(key): value for key, value in attributes.items()}
        self._path.append(element := _Element(name, own, hidden or parent.hidden))
        if element.hidden:
            return
        if len(self.names) < 100:
            self.names[name] = None
        if matching := [each.typed for each in self._selectors if each.matches(self._path)]:
            self._selected = self._selected or len(self._path)
            self.matched.update(matching)
        if name in _WORDS or "lemma" in own:
            self._parts.append(" ")
            self._word, self._word_depth = len(self._parts), len(self._path)
        elif name in _PARAGRAPHS or not (parent.has_text or self._runs_on(name)):
            self._end_paragraph()
        elif own.get("break") == "no":
            self._parts[-1:] = ["".join(self._parts[-1:]).rstrip().removesuffix("-")]
        elif not self._is_inline(name):
            self._parts.append(" ")

    def data(self, text: str) -> None:
        element = self._path[-1]
        if not element.hidden and (self._selected or not self._selectors):
            self._parts.append(text)
            if not text.isspace():
                for each in reversed(self._path):
                    each.has_text = True
                    if not self._is_inline(each.name):
                        break

    def end(self, _: str) -> None:
        element, depth = self._path[-1], len(self._path)
        if depth == self._word_depth:
            self._end_word(element.attributes)
        if depth == self._selected:
            self._emit([self._field(name) for name in self._fields])
            self._selected = 0
        elif element.hidden or self._is_inline(element.name) or element.attributes.get("break"):
            pass
        elif element.name in _PARAGRAPHS or depth == 2:
            self._end_paragraph()
        else:
            self._parts.append(" ")
        self._path.pop()

    def close(self) -> None:
        self._end_paragraph()

    def _is_inline(self, name: str) -> bool:
        return name in _INLINE or (self._html and name in _INLINE_IN_HTML)

    def _runs_on(self, name: str) -> bool:
        return name in _RUN_ON or self._is_inline(name)

    def _end_word(self, attributes: dict[str, str]) -> None:
        if self._annotations.needed and (form := "".join(self._parts[self._word :]).strip()):
            tags = [attributes[key].lstrip("#") for key in _TAGS if key in attributes]
            lemma = attributes.get("lemma") or attributes.get("hw", "")
            self._parts[self._word :] = [self._annotations.token(form, lemma, *tags)]
        self._word_depth = 0

    def _end_paragraph(self) -> None:
        if self._selectors or self._word_depth:
            self._parts += [" "] * bool(self._selected)
        else:
            self._emit([])

    def _emit(self, fields: list[str]) -> None:
        text, self._parts = " ".join("".join(self._parts).split()), []
        if text or self._selectors:
            self.rows.append([text, *fields])

    def _field(self, name: str) -> str:
        """An attribute of the selected element, or of the nearest one around it."""
        self.keys |= {key: None for each in self._path for key in each.attributes}
        holders = (each for each in reversed(self._path) if name in each.attributes)
        return next((each.attributes[name] for each in holders), "")


def element_rows(
    name: str,
    blocks: Iterable[bytes | str],
    annotations: Annotations,
    *,
    html: bool,
    select: Sequence[str],
    fields: Sequence[str],
    matched: set[str],
) -> Iterator[list[str]]:
    """Only the document's own entities are expanded, and libxml2 limits how far they may grow.

    The selectors that find something are added to `matched`.
    """
    from lxml import etree

    target: Any = _Collector(select, fields, annotations, html)
    parser = (
        etree.HTMLParser(target=target)
        if html
        else etree.XMLParser(target=target, resolve_entities="internal", no_network=True)  # type: ignore[arg-type]
    )

    def finished() -> list[list[str]]:
        rows, target.rows = target.rows, []
        if missing := [each for each in fields if rows and _local(each) not in target.keys]:
            raise InputError(
                f"{name} has no attribute {missing[0]!r} on or around the selected elements. They "
                f"have: {listed(target.keys, 30) or 'none'}."
            )
        return list(rows)

    try:
        for block in blocks:
            parser.feed(block)
            yield from finished()
        parser.feed("" if html else b"")
        parser.close()
    except etree.XMLSyntaxError as error:
        if not html:
            raise InputError(
                f"{name} is not well-formed XML: {error.msg}. Firth loads no outside entity or "
                "DTD. For loose markup, pass --format=html."
            ) from error
    yield from finished()
    matched |= target.matched
    if select and not target.matched:
        raise NothingSelectedError(name, listed(target.names, 30))


class NothingSelectedError(Exception):
    """Its arguments are the file's name and the names of its elements."""


def _local(name: str) -> str:
    """Without its namespace or prefix, and in lower case."""
    return name.rpartition("}")[2].rpartition(":")[2].lower()
