"""A layout as CSV files, for a spreadsheet or a data frame."""

import csv
import glob
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

from firth.errors import listed, warn
from firth.results.json_fields import as_fields, json_text
from firth.results.layout import Details, Layout, ResultTable, Row
from firth.results.spreadsheets import guarded
from firth.settings import PathLike
from firth.storage.compression import suffixes
from firth.storage.destination import Destination
from firth.version import __version__


def tables_in(layout: Layout) -> dict[str, ResultTable]:
    """By name, with the main table first: of those marked so, or else of all, one with rows."""
    tables = [part for part in layout if isinstance(part, ResultTable)]
    first = min(tables, key=lambda each: (not each.main, callable(each.rows) or not each.rows))
    return {each.name.replace(".", "_"): each for each in [first, *tables]}


def csv_text(rows: Sequence[Row]) -> str:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    header = list(rows[0] if rows else ())
    table = [header, *([_cell(row[name]) for name in header] for row in rows)]
    safe = iter(guarded([cell for row in table for cell in row if isinstance(cell, str)]))
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([next(safe) if isinstance(c, str) else c for c in row] for row in table)
    return "\ufeff" + text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return float(f"{value:.9g}") if isinstance(value, float) else value


def write_text(text: str, file: BinaryIO) -> None:
    file.write(text.encode(errors="replace"))


def csv_file(path: PathLike, force: bool) -> Destination:
    return Destination(path, "csv", ["csv"], force)


def write_tables(layout: Layout, path: PathLike, force: bool, uses: bool = False) -> list[PathLike]:
    """The main table goes to `path`, and the details and any other table with rows beside it."""
    parts = list(layout)
    wanted = {name: t for name, t in tables_in(parts).items() if uses or not callable(t.rows)}
    (_, main), *others = ((name, table.flat_rows()) for name, table in wanted.items())
    stem = str(path)[: len(str(path)) - len("".join(suffixes(Path(path).name)))]
    texts: dict[PathLike, str] = {path: csv_text(main)}
    texts |= {f"{stem}.{name}.csv": csv_text(rows) for name, rows in others if rows}
    if details := as_fields(part for part in parts if isinstance(part, Details)):
        texts[f"{stem}.settings.json"] = json_text({"firth_version": __version__} | details) + "\n"
    files = [csv_file(each, force) for each in texts]
    beside = Path(stem).expanduser()
    earlier = beside.parent.glob(f"{glob.escape(beside.name)}.*.csv")
    if stale := sorted({each.name for each in earlier} - {Path(each).name for each in texts}):
        warn(f"This run has no such table, so these are from another: {listed(stale)}.")
    pairs = zip(files, texts.values(), strict=True)
    return [written for file, text in pairs for written in file.write(write_text, text)]
