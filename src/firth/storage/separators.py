"""Find the character that separates the cells of a table in a user's file."""

import csv
import re
from collections.abc import Callable, Sequence

_QUOTED = re.compile(r'\s*"[^"]*"\s')


def find_separator(
    lines: Sequence[str],
    candidates: str,
    score: Callable[[list[str]], int] = lambda cells: len(trimmed(cells)) > 1,
) -> str | None:
    """The candidate under which the lines' cells score most, or None if none scores.

    By default a line scores if it has several cells. The earlier candidate wins a tie.
    """
    totals = {each: sum(score(cells_of(line, each)) for line in lines) for each in candidates}
    best = max(totals, key=totals.__getitem__)
    return best if totals[best] else None


def cells_of(line: str, separator: str) -> list[str]:
    """Without the spaces around each. Between spaces, quotes count only if a line starts so."""
    if separator == " " and not _QUOTED.match(line):
        return line.split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells that a spreadsheet leaves at the end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
