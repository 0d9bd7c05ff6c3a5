"""The pages of a PDF's text layer."""

from typing import Any

import regex

from firth.errors import listed, need, plural, warn
from firth.text.inputs import InputFile
from firth.text.office.opening import opened

_DIGITS_AFTER_WORD = regex.compile(r"(?<=(\p{L})\p{P}{0,2}\s{0,2})\d{1,3}(?![\p{L}\d])")
# A digit is raised if its baseline is above the last letter's by this share of that one's height.
_RAISED = 0.15


def pages(source: InputFile) -> list[str]:
    """Every page's text, with its line breaks. A page with no text layer is empty."""
    pdfium, texts, pictured = need("pypdfium2", "A PDF"), [], []
    pictures = pdfium.raw.FPDF_PAGEOBJ_IMAGE, pdfium.raw.FPDF_PAGEOBJ_PATH
    with opened(source, "a PDF") as file, pdfium.PdfDocument(file) as document:
        for number, page in enumerate(document, 1):
            text = _without_note_marks(pdfium.raw, page.get_textpage())
            # PDFium writes this for a hyphen at the end of a line.
            texts.append(text.replace("\ufffe", "-\n").replace("\r\n", "\n").strip())
            if not texts[-1] and next(page.get_objects(pictures), None) is not None:
                pictured.append(str(number))
    if pictured and any(texts):
        warn(
            f"{source.name} has {plural(len(pictured), 'page')} with pictures and no text: "
            f"{listed(pictured)}. If such a page is scanned, run OCR on it."
        )
    return texts


def _without_note_marks(raw: Any, layer: Any) -> str:
    """A page's text, without the raised numbers that follow words."""
    text: str = layer.get_text_range()

    def character(place: int) -> int:
        # PDFium counts UTF-16's units.
        units = len(text[:place].encode("utf-16-le", "replace")) // 2
        return int(raw.FPDFText_GetCharIndexFromTextIndex(layer, units))

    def kept(digits: "regex.Match[str]") -> str:
        letter, digit = character(digits.start(1)), character(digits.start())
        if min(letter, digit) < 0:
            return digits[0]
        left, bottom, right, top = layer.get_charbox(letter, loose=True)
        beside, foot, *_ = layer.get_charbox(digit, loose=True)
        adjoins = left < beside < right + (top - bottom) and foot < top
        return " " if adjoins and foot - bottom > _RAISED * (top - bottom) else digits[0]

    return _DIGITS_AFTER_WORD.sub(kept, text)
