"""Read a test set: word pairs with a score, or four-word analogies in sections."""

import csv
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firth.errors import InputError
from firth.storage.files import read_lines

_SEPARATORS = ("\t", ";", ",", " ")


class Pair(NamedTuple):
    a: str
    b: str
    score: float


class Question(NamedTuple):
    section: str
    words: tuple[str, ...]


class _Row(NamedTuple):
    line: int
    section: str
    text: str


def read_set(path: Path) -> list[Pair] | list[Question]:
    rows = list(_rows(read_lines(path)))
    separator = max(
        _SEPARATORS, key=lambda each: sum(len(_fields(row, each)) in (3, 4) for row in rows[:100])
    )
    table = [(row, fields) for row in rows if (fields := _fields(row, separator))]
    if not table:
        raise InputError(f"{path} has no word pairs or analogies.")
    if 2 * sum(len(fields) == 4 for _, fields in table) > len(table):
        return _questions(path, table)
    return _pairs(path, table)


def _rows(lines: list[str]) -> Iterator[_Row]:
    section = ""
    for number, line in enumerate(lines, 1):
        if line.startswith(": "):
            section = line[2:].strip(" \t,;")
        elif line.strip() and not line.startswith("#"):
            yield _Row(number, section, line)


def _fields(row: _Row, separator: str) -> list[str]:
    if separator == " ":
        return row.text.split()
    try:
        fields = [field.strip() for field in next(csv.reader([row.text], delimiter=separator))]
    except csv.Error:
        return [row.text]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _number(field: str) -> float | None:
    try:
        number = float(field.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _misfit(path: Path, row: _Row, wanted: str) -> InputError:
    return InputError(
        f"{path}, line {row.line}: expected {wanted}, and found {row.text!r:.80}. "
        "Mend the line, or start it with # to skip it."
    )


def _pairs(path: Path, table: list[tuple[_Row, list[str]]]) -> list[Pair]:
    pairs = []
    for at, (row, fields) in enumerate(table):
        score = _number(fields[2]) if len(fields) == 3 and all(fields) else None
        if score is not None:
            pairs.append(Pair(fields[0], fields[1], score))
        elif not (
            at == 0
            and len(fields) == 3
            and len(table) > 1
            and fields[2][0].isalpha()
            and all(fields)
        ):
            raise _misfit(path, row, "two words and a score")
    return pairs


def _questions(path: Path, table: list[tuple[_Row, list[str]]]) -> list[Question]:
    for row, fields in table:
        if len(fields) != 4 or not all(fields):
            raise _misfit(path, row, "four words")
    numeric = [sum(_number(field) is not None for field in fields) for _, fields in table]
    # Numbers all the way down are scores, in a file of pairs that has a column too many.
    if 2 * sum(count > 0 for count in numeric) > len(table):
        row = next(row for (row, _), count in zip(table, numeric, strict=True) if count)
        raise _misfit(path, row, "four words, or just two words and a score")
    return [Question(row.section, tuple(fields)) for row, fields in table]
