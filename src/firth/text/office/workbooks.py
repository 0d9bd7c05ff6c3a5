"""The rows of a workbook's sheet, as they look on the screen."""

from collections.abc import Iterable, Iterator
from datetime import date, time
from itertools import chain
from typing import Any

from firth.errors import InputError, listed, need, plural, warn
from firth.text import tabular
from firth.text.inputs import InputFile
from firth.text.office import sheet_xml
from firth.text.office.opening import opened


class _Repeated(str):
    """The value of a merged area, in a cell other than its first."""


class _Uncomputed(str):
    """The name of a cell, such as B2, whose formula has no stored value."""


def sheet_rows(
    source: InputFile, wanted: tabular.Wanted, sheet: str | None
) -> Iterator[tabular.Row]:
    calamine = need("python_calamine", "A workbook", "python-calamine")
    with opened(source, "a workbook") as file:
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
        in_ods = sheet_xml.merged_in_ods(file, sheet or first)
        chosen = book.get_sheet_by_name(sheet or first, load_merged_cells=in_ods is None)
        cells = chosen.to_python(skip_empty_area=False)
        merged = chosen.merged_cell_ranges if in_ods is None else in_ods
        uncomputed = list(sheet_xml.formulas_without_values(file, chosen.name))
    typed = [list(map(_as_typed, row)) for row in cells]
    for name, row, column in uncomputed:
        typed += ([] for _ in range(row + 1 - len(typed)))
        typed[row] += [""] * (column + 1 - len(typed[row]))
        typed[row][column] = _Uncomputed(name)
    width = max(map(len, typed), default=0)
    typed = [row + [""] * (width - len(row)) for row in typed]
    _fill_merged(typed, merged, tabular.header_among(typed, wanted))
    rows = [list(row) for row in tabular.cell_rows(source.name, _trimmed(typed), wanted)]
    _refuse_uncomputed(source.name, rows)
    for each in rows if wanted else ():
        # One text that spans several rows was written once, so it is counted once.
        each[0] = "" if isinstance(each[0], _Repeated) else each[0]
    rows = [list(map(str, each)) for each in rows]
    if not _lost_dates(cells).isdisjoint(chain.from_iterable(rows)):
        warn(
            f"Some cells of {source.name} are read as times of day, and may be dates before 1900, "
            "which Excel's formats lack. If so, save it as .ods or .csv, or type the dates as text."
        )
    return iter(rows)


def _fill_merged(rows: list[list[str]], merged: Iterable[sheet_xml.Area], header: int) -> None:
    """Give each cell of a merged area its value, except in the header and the titles above it."""
    for (top, left), (bottom, right) in merged:
        if header < top < len(rows) and left < len(rows[top]):
            value = rows[top][left]
            copy = value if isinstance(value, _Uncomputed) else _Repeated(value)
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [copy] * len(row[left : right + 1])
            rows[top][left] = value


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """Without the empty columns on the left."""
    filled = (at for at, column in enumerate(zip(*rows, strict=True)) if any(column))
    first = next(filled, 0)
    return [row[first:] for row in rows] if first else rows


def _refuse_uncomputed(name: str, rows: list[list[str]]) -> None:
    cells = [cell for row in rows for cell in row if isinstance(cell, _Uncomputed)]
    if cells := list(dict.fromkeys(cells)):
        raise InputError(
            f"{name} holds no value for {plural(len(cells), 'formula')}, in {listed(cells)}: the "
            "program that wrote it does not calculate. Recalculate it in Excel or LibreOffice, and "
            "save it again."
        )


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
