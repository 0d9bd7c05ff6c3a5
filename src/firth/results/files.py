"""Rows of results as CSV, for a spreadsheet or a data frame."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from firth.errors import listed, warn
from firth.results.spreadsheets import guarded
from firth.settings import PathLike
from firth.storage.compression import suffixes
from firth.storage.destination import Destination
from firth.version import __version__

Row = Mapping[str, Any]


def csv_text(rows: Sequence[Row], digits: int = 9, names: Iterable[str] = ()) -> str:
    """With a byte-order mark, without which Excel misreads UTF-8. `names` heads an empty table."""
    header = list(rows[0] if rows else names)
    table = [header, *([_flat(row[name]) for name in header] for row in rows)]
    quoted = iter(guarded([cell for line in table for cell in line if isinstance(cell, str)]))

    def spelled(cell: Any) -> str:
        if cell is None or isinstance(cell, str):
            return "" if cell is None else '"' + next(quoted).replace('"', '""') + '"'
        return format(cell, f".{digits}g" if isinstance(cell, float) else "")

    return "\ufeff" + "".join(",".join(map(spelled, line)) + "\n" for line in table)


def _flat(cell: Any) -> Any:
    return ", ".join(map(str, cell)) if isinstance(cell, list) else cell


def write_text(text: str, file: BinaryIO) -> None:
    file.write(text.encode(errors="replace"))


def csv_file(path: PathLike, force: bool) -> Destination:
    return Destination(path, "csv", ["csv"], force)


def write_tables(
    path: PathLike, tables: Mapping[str, Sequence[Row]], record: Row | None, force: bool
) -> list[PathLike]:
    """The first table with rows goes to `path`, and the others and the run's record beside it."""
    first, *others = (name for name in tables if tables[name])
    stem = str(path)[: len(str(path)) - len("".join(suffixes(Path(path).name)))]
    texts: dict[PathLike, str] = {path: csv_text(tables[first])}
    texts |= {f"{stem}.{name}.csv": csv_text(tables[name]) for name in others}
    if record is not None:
        record = {"firth_version": __version__, **record}
        texts[f"{stem}.settings.json"] = json.dumps(record, indent=2) + "\n"
    files = [csv_file(each, force) for each in texts]
    empty = (f"{stem}.{name}.csv" for name in tables if not tables[name])
    if stale := [name for name in empty if Path(name).expanduser().exists()]:
        warn(f"This run has no such table, so these are from another: {listed(stale)}.")
    pairs = zip(files, texts.values(), strict=True)
    return [written for file, text in pairs for written in file.write(write_text, text)]
