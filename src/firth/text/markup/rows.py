"""The documents of an XML or HTML file, as rows of text and fields."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from firth.data.tokenizer import mend_hyphens
from firth.errors import InputError, listed, warn
from firth.text.annotated import Annotations
from firth.text.markup.events import local_name
from firth.text.markup.ocr import ByRoot
from firth.text.markup.parsers import parse_html, parse_xml
from firth.text.markup.readings import OneReading
from firth.text.markup.walk import Walk


class NothingSelectedError(Exception):
    """Its arguments are the file's name and the names of its elements."""


def element_rows(
    name: str,
    blocks: Iterable[Any],
    annotations: Annotations,
    *,
    html: bool,
    select: Sequence[str],
    fields: Sequence[str],
    matched: set[str],
) -> Iterator[list[str]]:
    """Each paragraph, or each selected element and its fields.

    `blocks` are strings of HTML, or bytes of XML. The selectors that find something are added to
    `matched`.
    """
    walk = Walk(name, select, fields, annotations, html=html)
    readings = OneReading(walk)
    root = ByRoot(readings)

    def finished() -> list[list[str]]:
        rows, walk.rows = walk.rows, []
        return [[mend_hyphens(text), *rest] for text, *rest in rows] if root.is_ocr else rows

    for number, _ in enumerate(
        parse_html(blocks, readings) if html else parse_xml(name, blocks, root)
    ):
        if number == 0 and root.name == "mediawiki":
            warn(
                f"{name} is a Wikipedia dump, and the wiki markup inside it is being counted as "
                "words. Run WikiExtractor on it first."
            )
        yield from finished()
    walk.end_paragraph()
    yield from finished()
    matched |= walk.matched
    if select and not walk.matched:
        raise NothingSelectedError(name, listed(walk.names, 30))
    if missing := [each for each in fields if local_name(each) not in walk.keys]:
        raise InputError(
            f"{name} has no attribute {missing[0]!r} on or around the selected elements. They "
            f"have: {listed(walk.keys, 30) or 'none'}."
        )
