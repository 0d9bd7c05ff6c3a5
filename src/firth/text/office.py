"""Word files, PDFs and workbooks, each through its library."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, BinaryIO

from firth.errors import FirthError, InputError, listed, need, plural, warn
from firth.text import table_rows
from firth.text.inputs import Source

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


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
        raise InputError(
            f"{source.name} is damaged, has a password, or is not {what}: {error}"
        ) from error


def word_paragraphs(source: Source) -> Iterator[str]:
    """The body's paragraphs in order, with those in tables, text boxes and tracked insertions."""
    docx = need("docx", "A Word file", "python-docx")
    with _opened(source, "a Word file (.docx)") as file:
        for paragraph in docx.Document(file).element.body.iter(f"{_WORD}p"):
            if next(paragraph.iterancestors(_FALLBACK), None) is None:
                runs = paragraph.iter(f"{_WORD}r")
                own = (run for run in runs if next(run.iterancestors(f"{_WORD}p")) is paragraph)
                yield "".join(run.text for run in own)


def pdf_pages(source: Source) -> Iterator[str]:
    """Each page's text, with its line breaks. It gives nothing if the file has no text layer."""
    pdfium, blank = need("pypdfium2", "A PDF"), 0
    with _opened(source, "a PDF") as file, pdfium.PdfDocument(file) as document:
        for page in document:
            # PDFium writes this for a hyphen at the end of a line.
            text = page.get_textpage().get_text_range().replace("\ufffe", "-\n")
            if text.strip():
                yield text.replace("\r\n", "\n")
            else:
                blank += 1
        if 0 < blank < len(document) < 4 * blank:
            warn(f"{source.name} has {plural(blank, 'page')} with no text, which may be scanned.")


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
        first, *others = book.sheet_names
        if sheet is None and others:
            warn(
                f"Read only the sheet {first!r} of {source.name}. "
                f"For {listed(others)}, use --sheet."
            )
        rows = book.get_sheet_by_name(sheet or first).to_python()
    return table_rows.cell_rows(source.name, [list(map(_as_typed, row)) for row in rows], wanted)


def _as_typed(cell: Any) -> str:
    """A workbook holds every number as a float."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
