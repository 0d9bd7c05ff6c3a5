"""Word files, PDFs and workbooks, each through its library."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from io import BytesIO
from itertools import chain
from typing import Any, BinaryIO

from firth.errors import FirthError, InputError, listed, need, plural, warn
from firth.text import table_rows
from firth.text.inputs import Source

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# A run that was deleted or moved away, that is hidden, or that is the reading above a character.
_NOT_TEXT = (
    "ancestor::w:del | ancestor::w:moveFrom | ancestor::w:rt"
    " | w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')]"
)


@contextmanager
def _opened(source: Source, what: str) -> Iterator[BinaryIO]:
    """These libraries have no one exception for a damaged file."""
    with source.open() as file:
        content = BytesIO(file.read())
    try:
        yield content
    except (FirthError, MemoryError, Warning):
        raise
    except Exception as error:
        reason = str(error).replace(repr(content), source.name)
        raise InputError(
            f"{source.name} is damaged, has a password, or is not {what}: {reason}"
        ) from error


def word_paragraphs(source: Source) -> Iterator[str]:
    """The body's paragraphs in order, with those in tables, text boxes and tracked insertions."""
    docx = need("docx", "A Word file", "python-docx")
    with _opened(source, "a Word file (.docx, without macros and not Strict Open XML)") as file:
        for paragraph in docx.Document(file).element.body.iter(f"{_WORD}p"):
            if next(paragraph.iterancestors(_FALLBACK), None) is None:
                runs = paragraph.iter(f"{_WORD}r")
                own = (run for run in runs if next(run.iterancestors(f"{_WORD}p")) is paragraph)
                yield "".join(run.text for run in own if not run.xpath(_NOT_TEXT))


def pdf_pages(source: Source) -> list[str]:
    """Every page's text, with its line breaks. A page with no text layer is empty."""
    pdfium, pages, pictured = need("pypdfium2", "A PDF"), [], []
    pictures = pdfium.raw.FPDF_PAGEOBJ_IMAGE, pdfium.raw.FPDF_PAGEOBJ_PATH
    with _opened(source, "a PDF") as file, pdfium.PdfDocument(file) as document:
        for number, page in enumerate(document, 1):
            # PDFium writes this for a hyphen at the end of a line.
            text = page.get_textpage().get_text_range().replace("\ufffe", "-\n")
            pages.append(text.replace("\r\n", "\n").strip())
            if not pages[-1] and next(page.get_objects(pictures), None) is not None:
                pictured.append(str(number))
    if pictured and any(pages):
        warn(
            f"{source.name} has {plural(len(pictured), 'page')} with pictures and no text: "
            f"{listed(pictured)}. If such a page is scanned, run OCR on it."
        )
    return pages


def sheet_rows(
    source: Source, wanted: table_rows.Wanted, sheet: str | None
) -> Iterator[table_rows.Row]:
    calamine = need("python_calamine", "A workbook", "python-calamine")
    with _opened(source, "a workbook") as file:
        book = calamine.CalamineWorkbook.from_filelike(file)
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(
                f"{source.name} has no sheet {sheet!r}. Its sheets: {listed(book.sheet_names)}."
            )
        visible = calamine.SheetVisibleEnum.Visible
        sheets = sorted(book.sheets_metadata, key=lambda each: each.visible != visible)
        first, *others = (each.name for each in sheets)
        if sheet is None and others:
            warn(
                f"Read only the sheet {first!r} of {source.name}. "
                f"For {listed(others)}, use --sheet."
            )
        cells = book.get_sheet_by_name(sheet or first).to_python()
    typed = [list(map(_as_typed, row)) for row in cells]
    rows = list(table_rows.cell_rows(source.name, typed, wanted))
    if not _lost_dates(cells).isdisjoint(chain.from_iterable(rows)):
        warn(
            f"Some cells of {source.name} are read as times of day, and may be dates before 1900, "
            "which Excel's formats lack. If so, save it as .ods or .csv, or type the dates as text."
        )
    return iter(rows)


def _lost_dates(cells: list[list[Any]]) -> set[str]:
    """LibreOffice saves an early date as a negative number, of which calamine keeps only the time.

    Real times of day do not share a column with dates, and are not all at midnight.
    """
    lost: set[str] = set()
    for column in zip(*cells, strict=True):
        times = {cell for cell in column if isinstance(cell, time)}
        if times and (times == {time()} or any(isinstance(cell, date) for cell in column)):
            lost.update(map(str, times))
    return lost


def _as_typed(cell: Any) -> str:
    """A workbook holds every number as a float."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
