"""Parsers of XML and HTML that take a file in blocks, and never open another."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from html.entities import html5
from itertools import chain
from typing import Any
from xml.parsers import expat

from firth.errors import InputError
from firth.text.markup.events import Receiver, local_name

_DECLARATION = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)""")
_ENCODING_BY_START = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
_DECLARATION_BYTES = 200


class _Target:
    """Passes on what a parser finds. Its methods have the names that lxml calls."""

    def __init__(self, receiver: Receiver):
        self._receiver, self.data = receiver, receiver.text

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        own = {local_name(key): value for key, value in attributes.items()}
        if tag.endswith(":math"):
            own.setdefault("xmlns", "http://www.w3.org/1998/Math/MathML")
        self._receiver.start(local_name(tag), own)

    def end(self, _: str) -> None:
        self._receiver.end()

    def close(self) -> None:
        pass


def parse_html(blocks: Iterable[str], receiver: Receiver) -> Iterator[None]:
    """Send HTML to the receiver, and pause after each block."""
    from lxml import etree

    target: Any = _Target(receiver)
    parser = etree.HTMLParser(target=target)
    for block in chain(blocks, [""]):
        parser.feed(block)
        yield
    try:
        parser.close()
    except etree.XMLSyntaxError:
        # The parser recovers from any markup, and raises this only if there is none.
        return


def parse_xml(name: str, blocks: Iterable[bytes], receiver: Receiver) -> Iterator[None]:
    """Send XML to the receiver, and pause after each block.

    Expat is used because it says where an undefined entity stands. It also limits how far the
    file's own entities may expand. The standard names of characters stand in for an outside DTD.
    """
    parser, target = expat.ParserCreate("utf-8"), _Target(receiver)

    def outside(context: str | None, _: str | None, address: str | None, __: str | None) -> int:
        if context is not None:
            receiver.unknown_entity(f"{context.rpartition(chr(12))[2]} ({address})")
        else:
            standard = _standard_entities() if address == dtd[0] else ""
            parser.ExternalEntityParserCreate(None).Parse(standard, True)
        return 1

    def doctype(_: str, address: str | None, *__: object) -> None:
        dtd[0] = address

    def undefined(entity: str, in_dtd: bool) -> None:
        if in_dtd:
            return
        if f"{entity};" in html5:
            receiver.text(html5[f"{entity};"])
        else:
            receiver.unknown_entity(entity)

    dtd: list[str | None] = [None]
    parser.buffer_text = True
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.StartElementHandler, parser.EndElementHandler = target.start, target.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = target.data, doctype
    parser.ExternalEntityRefHandler, parser.SkippedEntityHandler = outside, undefined
    try:
        for text in _decoded(name, iter(blocks)):
            parser.Parse(text, False)
            yield
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise InputError(
            f"{name} is not well-formed XML: {error}. For loose markup, pass --format=html."
        ) from error


@cache
def _standard_entities() -> str:
    """A DTD of HTML's names for characters, which include the ISO sets that TEI and JATS use."""
    return "".join(
        f'<!ENTITY {name[:-1]} "{"".join(f"&#38;#{ord(each)};" for each in characters)}">'
        for name, characters in html5.items()
        if name.endswith(";")
    )


def _decoded(name: str, blocks: Iterator[bytes]) -> Iterator[str]:
    """XML in the encoding that it declares. Expat itself knows few encodings."""
    start = b""
    while len(start) < _DECLARATION_BYTES and (block := next(blocks, None)):
        start += block
    declared = _DECLARATION.match(start)
    marked = (encoding for mark, encoding in _ENCODING_BY_START.items() if start.startswith(mark))
    encoding = next(marked, declared[1].decode() if declared else "utf-8")
    try:
        "<".encode(encoding)
        yield from codecs.iterdecode(chain([start], blocks), encoding)
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"{name} cannot be read as {encoding}: {error}. Name its encoding on its first line, "
            'as in <?xml version="1.0" encoding="cp1252"?>.'
        ) from error
