"""The paragraphs of a Word file."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from firth.errors import need
from firth.text.inputs import InputFile
from firth.text.markup.roles import is_note_mark
from firth.text.office.opening import opened

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# A run that was deleted or moved away, that is hidden, or that is the reading above a character.
_NOT_TEXT = (
    "ancestor::w:del | ancestor::w:moveFrom | ancestor::w:rt"
    " | w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')]"
)
_RAISED = f"{_WORD}rPr/{_WORD}vertAlign[@{_WORD}val='superscript']"
_NOTE_OF = {f"{_WORD}{kind}Reference": f"{_WORD}{kind}" for kind in ("footnote", "endnote")}
_SIGNS = {
    **{f"{_WORD}{name}": " " for name in ("tab", "ptab", "sym", "footnoteRef", "endnoteRef")},
    **dict.fromkeys(_NOTE_OF, " "),
    f"{_WORD}br": "\n",
    f"{_WORD}cr": "\n",
    f"{_WORD}noBreakHyphen": "-",
}


def paragraphs(source: InputFile) -> Iterator[str]:
    """The body's paragraphs, with those in tables and text boxes, and then those of its notes."""
    docx = need("docx", "A Word file", "python-docx")
    with opened(source, "a Word file (.docx, without macros and not Strict Open XML)") as file:
        document = docx.Document(file)
        cited: dict[tuple[str, str], None] = {}
        yield from _paragraphs_in(document.element.body, cited)
        notes = {
            (note.tag, note.get(f"{_WORD}id")): note
            for link in document.part.rels.values()
            if link.reltype.endswith(("/footnotes", "/endnotes")) and not link.is_external
            for note in docx.oxml.parse_xml(link.target_part.blob)
        }
        for key in filter(notes.__contains__, cited):
            yield from _paragraphs_in(notes[key], {})


def _paragraphs_in(part: Any, cited: dict[tuple[str, str], None]) -> Iterator[str]:
    """The text as if tracked changes were accepted. The notes that it cites go into `cited`."""
    for paragraph in part.iter(f"{_WORD}p"):
        if next(paragraph.iterancestors(_FALLBACK), None) is not None:
            continue
        runs = [
            run
            for run in paragraph.iter(f"{_WORD}r")
            if next(run.iterancestors(f"{_WORD}p")) is paragraph and not run.xpath(_NOT_TEXT)
        ]
        for mark in (mark for run in runs for mark in run if mark.tag in _NOTE_OF):
            cited[_NOTE_OF[mark.tag], mark.get(f"{_WORD}id")] = None
        stretches = (
            (raised, "".join(map(_text_of, alike)))
            for raised, alike in groupby(runs, lambda run: run.find(_RAISED) is not None)
        )
        yield "".join(" " if raised and is_note_mark(text) else text for raised, text in stretches)


def _text_of(run: Any) -> str:
    return "".join(
        (each.text or "") if each.tag == f"{_WORD}t" else _SIGNS.get(each.tag, "") for each in run
    )
