"""Chosen columns of CSV, JSON lines and Parquet, as rows of text. No cell is ever a number."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat, tee
from operator import eq
from typing import Any

from firth.errors import InputError, SettingError, listed, need, plural, suggest
from firth.settings import Reading
from firth.storage.separators import find_separator, trimmed
from firth.text.inputs import InputFile

# The text's column, which is None if the table should have only one, and then any others. If it
# is empty, the header comes as a first row, and then every row whole.
Wanted = Sequence[str | None]
Row = Sequence[str]

_SEPARATORS = ",\t;|"
_TITLE_ROWS = 30
# No column has this name, so the header is the first row with several cells.
_ANY = "\0"
_RECORDS_TO_FIND_A_KEY = 10_000
# Qualtrics writes these labels in the row of questions, under its own columns of these names.
_QUALTRICS_LABELS = {
    "Start Date": "startdate",
    "End Date": "enddate",
    "Recorded Date": "recordeddate",
    "Response ID": "responseid",
    "ResponseID": "v1",
}
_QUALTRICS_ID = re.compile(r"""\s*\{\s*["']ImportId["']\s*:""")
_MOST_OTHERS = 50


class MissingColumnError(InputError, SettingError):
    """The text lacks a column or a field that an option names. Either may be at fault."""

    def __init__(self, message: str, column: str | None = None):
        super().__init__(message)
        self.column = column


class WithOthers(list[str | None]):
    """Wanted columns, after whose cells a row has those of the table's other columns.

    `others` has the names of those, once the header has been read.
    """

    others: Sequence[str] = ()

    def choose_others(self, names: Iterable[str]) -> None:
        self.others = [name for name in dict.fromkeys(names) if name.strip()][:_MOST_OTHERS]


def find_columns(name: str, header: Sequence[str], wanted: Wanted) -> list[int]:
    """Case and surrounding space count only when they tell two columns apart."""
    places, columns = [] if wanted else list(range(len(header))), listed(map(repr, header), 30)
    for column in wanted:
        if column is None and len(header) != 1:
            raise InputError(f"{name} is a table. Name its text with --column, one of: {columns}.")
        found = [0] if column is None else matching(header, column)
        if not found:
            fact = f"{name} has no column {column!r}. Its columns: {columns}."
            raise MissingColumnError(fact + suggest(str(column), header), column)
        if len(found) > 1:
            raise InputError(f"{name} has {len(found)} columns named {column!r}. Rename one.")
        places += found
    if isinstance(wanted, WithOthers):
        wanted.choose_others(each for at, each in enumerate(header) if at not in places)
        places += map(header.index, wanted.others)
    return places


def as_text(value: Any) -> str:
    """A list's items are set apart by tabs, which a basket takes as the ends of items."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, list):
        return "\t".join(map(as_text, value))
    if isinstance(value, dict | bytes):
        raise InputError(f"A cell holds {value!r:.60}, which is not text. Choose another column.")
    return str(value)


def further_headers(header: Row, body: Iterable[Row]) -> list[Row]:
    """The rows of questions and of import ids that a Qualtrics export has under its header.

    A workbook may have only the questions. Any other table has neither.
    """
    top = list(islice((row[: len(header)] for row in body if "".join(row).strip()), 2))
    for at, row in enumerate(top):
        # The user may have added columns. An ordinary table can hold such JSON in one of its own.
        ids = sum(bool(_QUALTRICS_ID.match(cell)) for cell in row)
        if ids > 1 or (ids == len(header) and "QID" in row[0]):
            return top[: at + 1]
    names = (re.sub(r"[\W_]", "", name).casefold() for name in header)
    labelled = top and any(map(eq, names, map(_QUALTRICS_LABELS.get, top[0])))
    return top[:1] if labelled else []


def csv_rows(
    source: InputFile, lines: Iterator[str], wanted: Wanted, how: Reading
) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    quoting: Any = csv.QUOTE_NONE if how.raw_quotes else csv.QUOTE_MINIMAL
    top = list(islice(lines, _TITLE_ROWS))
    if not any(map(str.strip, top)):
        return
    skipped, separator = _find_header(
        top, wanted[0] if wanted else _ANY, how.separator, source.kind
    )
    ended, ahead = tee(line + "\n" for line in chain(top[skipped:], lines))
    reader = csv.reader(ended, delimiter=separator, quoting=quoting, strict=True)
    begun = 0
    try:
        header = next(reader)
        width = len(header)
        header = trimmed(header) or header[:1]
        places, named = find_columns(source.name, header, wanted), len(header)
        if not wanted:
            yield header
        begun = reader.line_num
        further = further_headers(
            header, islice(csv.reader(ahead, reader.dialect, strict=False), 1, None)
        )
        # Otherwise every line of the file would be kept for it.
        del ahead
        only = slice(places[0], places[0] + 1) if len(places) == 1 else None
        blanks = 0
        for row in reader:
            if len(row) > named and not "".join(row[named:]).strip():
                del row[named:]
            if named == 1 and wanted and not row:
                row.append("")
            if len(row) == named:
                if named > 1 and not any(row):
                    # Blank rows count, except for those that a spreadsheet leaves at the end.
                    blanks += bool(wanted)
                elif (named == 1 or row != header) and row not in further:
                    if blanks:
                        yield from repeat([""] * len(places), blanks)
                        blanks = 0
                    yield row[only] if only else [row[place] for place in places]
            elif "".join(row).strip():
                raise InputError(
                    f"{source.name}, line {skipped + begun + 1:,}: the row has "
                    f"{plural(len(row), 'cell')} and the header has {width}, split at "
                    f"{separator!r}. Put quotes around text that holds the separator or a line "
                    "break, or name another with --separator."
                )
            begun = reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{source.name}, line {skipped + begun + 1:,}: a quoted cell does not end where it "
            f"should ({error}). If quotes are plain text in this file, pass --raw-quotes."
        ) from error


def json_rows(source: InputFile, lines: Iterator[str], wanted: Wanted) -> Iterator[Row]:
    """A record that lacks a key has an empty cell there. `a.b` names a key inside another."""
    if not wanted:
        numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
        records = [dict(_flattened(_record(source.name, *each))) for each in numbered]
        yield (header := list({key: None for record in records for key in record}))
        yield from ([as_text(record.get(key)) for key in header] for record in records)
        return
    keys: dict[str, None] = {}
    missing = set(wanted)
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        record = _record(source.name, number, line)
        row: list[Any] = []
        for column in wanted:
            if column not in record or isinstance(record[column], dict):
                record = dict(_flattened(record))
                keys |= dict.fromkeys(islice(record, 100) if len(keys) < 100 else ())
            if column in record:
                row.append(record[column])
            elif column is None or matching(list(record), column):
                place = find_columns(source.name, list(record), [column])[0]
                row.append(list(record.values())[place])
            else:
                row.append(None)
                continue
            missing.discard(column)
        if isinstance(wanted, WithOthers):
            if not wanted.others:
                plain = (key for key, each in _flattened(record) if isinstance(each, str))
                wanted.choose_others(key for key in plain if key not in wanted)
            cells = dict(_flattened(record))
            row += (
                each if isinstance(each := cells.get(key), str) else "" for key in wanted.others
            )
        yield [as_text(value) for value in row]
        if missing and number >= _RECORDS_TO_FIND_A_KEY:
            break
    if missing and keys:
        find_columns(source.name, list(keys), list(missing))


def parquet_rows(source: InputFile, wanted: Wanted) -> Iterator[Row]:
    with _parquet(source) as table:
        header = table.schema_arrow.names
        if isinstance(wanted, WithOthers):
            named, arrow = (
                find_columns(source.name, header, list(wanted)),
                need("pyarrow", "Parquet"),
            )
            plain = (each.name for each in table.schema_arrow if _is_plain(arrow, each.type))
            header = [*dict.fromkeys([*(header[place] for place in named), *plain])]
        names = [header[place] for place in find_columns(source.name, header, wanted)]
        if not wanted:
            yield header
        rows = source.part.rows if source.part else None
        for batch in _batches(table, list(dict.fromkeys(names)), rows):
            columns = (map(as_text, batch[name].to_pylist()) for name in names)
            yield from zip(*columns, strict=True)


def parquet_length(source: InputFile) -> int:
    with _parquet(source) as table:
        return int(table.metadata.num_rows)


@contextmanager
def _parquet(source: InputFile) -> Iterator[Any]:
    arrow, parquet = need("pyarrow", "Parquet"), need("pyarrow.parquet", "Parquet")
    with source.open() as file:
        try:
            yield parquet.ParquetFile(file)
        except (arrow.ArrowException, UnicodeError) as error:
            raise InputError(f"{source.name} is damaged, or is not Parquet: {error}") from error


def _batches(table: Any, columns: list[str], rows: range | None) -> Iterator[Any]:
    """Of these rows, or of all. Only the row groups that hold them are read."""
    rows, stop = range(table.metadata.num_rows) if rows is None else rows, 0
    for group in range(table.num_row_groups):
        start, stop = stop, stop + table.metadata.row_group(group).num_rows
        for batch in table.iter_batches(4096, [group], columns) if stop > rows.start else ():
            if start >= rows.stop:
                return
            yield batch[max(rows.start - start, 0) : rows.stop - start]
            start += len(batch)


def _is_plain(arrow: Any, kind: Any) -> bool:
    """Whether a Parquet column holds single strings, numbers or dates."""
    types = arrow.types
    kind = kind.value_type if types.is_dictionary(kind) else kind
    tests = types.is_string, types.is_large_string, types.is_integer, types.is_floating
    return any(test(kind) for test in (*tests, types.is_date))


def cell_rows(name: str, rows: list[list[str]], wanted: Wanted) -> Iterator[Row]:
    """Of a sheet, whose header may follow a title."""
    if not (filled := [at for at, row in enumerate(rows) if "".join(row).strip()]):
        return
    filled = filled[header_among([rows[at] for at in filled[:_TITLE_ROWS]], wanted) :]
    # A blank row among documents is an empty one, so that it shifts no other's number.
    header, *body = rows[filled[0] : filled[-1] + 1] if wanted else [rows[at] for at in filled]
    places = find_columns(name, header, wanted)
    further = further_headers(header, body)
    for row in body if wanted else [header, *body]:
        if row not in further:
            yield [row[place] for place in places]


def header_among(rows: Sequence[Row], wanted: Wanted) -> int:
    """The first row that names the text's column or, failing that, the first with several cells."""
    column = wanted[0] if wanted else None
    naming = (at for at, row in enumerate(rows) if column is not None and matching(row, column))
    several = (at for at, row in enumerate(rows) if sum(map(bool, row)) > 1)
    return next(chain(naming, several), 0)


def matching(header: Sequence[str], column: str) -> list[int]:
    exact = [place for place, name in enumerate(header) if name == column]
    plain = column.strip().casefold()
    return exact or [place for place, name in enumerate(header) if name.strip().casefold() == plain]


def starts_with_header(start: str, kind: str, how: Reading) -> bool:
    """Whether the first line of a table that starts so is its header, and not a title."""
    top = start.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]
    column = next(iter(how.columns), None)
    return bool(top[0].strip()) and not _find_header(top, column, how.separator, kind)[0]


def _find_header(
    top: list[str], column: str | None, given: str | None, kind: str
) -> tuple[int, str]:
    """The first line that names the column or, failing that, the first that has cells."""
    usual = "\t" if kind == "tsv" else ","
    candidates = given or usual + _SEPARATORS

    def naming(cells: list[str]) -> int:
        return len(cells) if column is not None and matching(cells, column) else 0

    def filled(cells: list[str]) -> int:
        return len(cells) if any(cells) else 0

    def several(cells: list[str]) -> int:
        """Past a title, so that the error for a missing column lists the real ones."""
        return len(cells) if sum(map(bool, cells)) > 1 else 0

    for score in [filled] if column is None else [naming, several, filled]:
        for number, line in enumerate(top):
            if separator := find_separator([line], candidates, score):
                return number, separator
    return 0, candidates[0]


def _record(name: str, number: int, line: str) -> dict[Any, Any]:
    try:
        record = json.loads(line.removeprefix("\ufeff"), parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError(
            f"{name}, line {number:,}: expected one whole JSON object on each line, and found "
            f"{line[:60]!r}. Save it as JSON lines, as `jq -c '.[]'` does for an array."
        )
    return record


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterable[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
