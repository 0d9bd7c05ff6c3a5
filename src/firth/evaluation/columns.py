"""Which columns of a test set hold its words, and which its score."""

import math
import re
from collections import Counter
from itertools import pairwise

import numpy as np

from firth.errors import InputError, listed

_HEADING = re.compile(r"(word|term|concept|target|w)[ _]?[12ab]?|category|class", re.IGNORECASE)
_SCORE = re.compile(r"sim|score|mean|aver|avg|rating|relat|human|gold", re.IGNORECASE)
_SPREAD = re.compile(r"\b(sd|std|stdev|var|variance)\b|deviation", re.IGNORECASE)
# A column stands for the raters' columns after it if it follows their mean this closely.
_SUMMARY = 0.7


def number_in(field: str) -> float | None:
    try:
        number = float(field.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


class SetColumns:
    """`words` and `scores` are places. A column that only numbers the rows is in neither."""

    def __init__(self, name: str, rows: list[list[str]]):
        self._name, body = name, rows[1:] or rows
        self.width = Counter(map(len, rows)).most_common(1)[0][0]
        numeric = [at for at in range(self.width) if self._is_numeric(body, at)]
        # R writes no heading for the names of rows.
        first = [""] * (len(rows[0]) == self.width - 1 and numeric[:1] == [0]) + rows[0]
        named = any(
            first[at][:1].isalpha() and number_in(first[at]) is None
            for at in numeric
            if at < len(first)
        )
        named |= not first[0] or sum(bool(_HEADING.fullmatch(cell)) for cell in first) > max(
            len(first) - 2, 1
        )
        self.header = first + [""] * self.width if named and len(rows) > 1 else []
        self._rows = [row + [""] * self.width for row in rows[bool(self.header) :]]
        self.words = [at for at in range(self.width) if at not in numeric]
        self.scores = [at for at in numeric if not (at == 0 and self._counts_up(at))]

    def pair(self) -> list[int]:
        """The two columns of words. Others, such as parts of speech, have fewer values."""
        if len(self.words) < 2:
            return [0, 1]
        headed = [at for at in self.words if self.header and _HEADING.fullmatch(self.header[at])]
        if len(headed) == 2:
            return headed
        variety = {at: len({row[at] for row in self._rows}) for at in self.words}
        most = max(variety.values())
        return ([at for at in self.words if 10 * variety[at] >= most] + self.words[1:])[:2]

    def score(self, chosen: str | None) -> int:
        """`chosen` is a column's name, or its number from 1."""
        names = [
            (self.header[at] if self.header else "") or str(at + 1) for at in range(self.width)
        ]
        columns = listed(map(repr, names), 20)
        if chosen is not None:
            for labels in (
                [name.casefold() for name in names],
                [*map(str, range(1, self.width + 1))],
            ):
                if chosen.casefold() in labels:
                    return labels.index(chosen.casefold())
            raise InputError(f"{self._name} has no column {chosen!r}. Its columns: {columns}.")
        if len(self.scores) < 2 or len(self.words) < 2:
            return self.scores[-1] if self.scores else 2
        likely = [
            at
            for at in self.scores
            if _SCORE.search(names[at])
            and not _SPREAD.search(names[at].replace("_", " "))
            and not {row[at] for row in self._rows} <= {"0", "1"}
        ]
        if len(likely) == 1:
            return likely[0]
        if not likely and not self.header and self._first_is_summary():
            return self.scores[0]
        raise InputError(
            f"{self._name} has several columns of numbers. Choose the score with --score-column, "
            f"one of: {columns}."
        )

    @staticmethod
    def _is_numeric(rows: list[list[str]], at: int) -> bool:
        cells = [row[at] for row in rows if at < len(row)]
        numbers = sum(number_in(cell) is not None or cell.lower() == "nan" for cell in cells)
        return 2 * numbers > len(cells)

    def _counts_up(self, at: int) -> bool:
        cells = [row[at] for row in self._rows]
        return all(map(str.isdecimal, cells)) and all(int(a) < int(b) for a, b in pairwise(cells))

    def _first_is_summary(self) -> bool:
        """Raters give whole or half points, and their mean has finer ones."""
        table = np.array([[number_in(row[at]) for at in self.scores] for row in self._rows], float)
        table = table[np.isfinite(table[:, :3]).all(axis=1)]
        if len(self.scores) < 4 or len(table) < 3 or not (2 * table[:, 0] % 1).any():
            return False
        with np.errstate(invalid="ignore"):
            return bool(np.corrcoef(table[:, 0], np.nanmean(table[:, 1:], axis=1))[0, 1] > _SUMMARY)
