"""What calamine does not tell of a sheet, read from the workbook's own XML."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile, is_zipfile

# The first and the last cell, each as a row and a column from 0.
Area = tuple[tuple[int, int], tuple[int, int]]

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")


def formulas_without_values(file: BytesIO, sheet: str) -> Iterator[tuple[str, int, int]]:
    """The name, row and column of each such cell of an .xlsx file."""
    if not (content := _member(file, "xl/workbook.xml")):
        return
    book = _tree(content)
    entry = next(each for each in book.iter("{*}sheet") if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = _tree(_member(file, "xl/_rels/workbook.xml.rels"))
    target = next(each.get("Target") for each in links if each.get("Id") == link)
    content = _member(file, target[1:] if target.startswith("/") else f"xl/{target}")
    if not _FORMULA.search(content):
        return
    formulas = [each.getparent() for each in _tree(content).iterfind(".//{*}c/{*}f")]
    # XlsxWriter stores 0 for every formula, and asks the next program to calculate them.
    asks = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iter("{*}calcPr"))
    stand_ins = asks and all(cell.findtext("{*}v") == "0" for cell in formulas)
    for cell in formulas:
        value = cell.findtext("{*}v")
        absent = not value and (value is None or cell.get("t") != "str")
        place = re.fullmatch(r"([A-Z]{1,3})(\d{1,7})", cell.get("r", ""))
        if place and (stand_ins or absent) and cell.find("{*}is") is None:
            column = sum(26**at * (ord(each) - 64) for at, each in enumerate(place[1][::-1]))
            yield place[0], int(place[2]) - 1, column - 1


def merged_in_ods(file: BytesIO, sheet: str) -> list[Area] | None:
    """The merged areas of an OpenDocument sheet, or None for a workbook of another format."""
    if not (content := _member(file, "content.xml")):
        return None
    if b"-spanned" not in content:
        return []

    def number(element: Any, of: str) -> int:
        return int(element.get(f"{_TABLE}number-{of}", 1))

    tables = _tree(content).iter(f"{_TABLE}table")
    table = next(each for each in tables if each.get(f"{_TABLE}name") == sheet)
    areas, top = [], 0
    for row in table.iter(f"{_TABLE}table-row"):
        left = 0
        for cell in row:
            height, width = number(cell, "rows-spanned"), number(cell, "columns-spanned")
            if height * width > 1:
                areas.append(((top, left), (top + height - 1, left + width - 1)))
            left += number(cell, "columns-repeated")
        top += number(row, "rows-repeated")
    return areas


def _member(file: BytesIO, name: str) -> bytes:
    """A file inside the workbook, or nothing if it has none of that name."""
    if not is_zipfile(file):
        return b""
    with ZipFile(file) as archive:
        return archive.read(name) if name in archive.namelist() else b""


def _tree(content: bytes) -> Any:
    from lxml import etree

    return etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True))
