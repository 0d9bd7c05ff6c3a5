"""The parts from which a result is laid out. Each form of output is made from these alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = Mapping[str, Any]

# A column of one of these names is written so in every table, unless the table says otherwise.
_FORMATS = {
    **dict.fromkeys(["p", "q", "p_without"], ".2g"),
    **dict.fromkeys(["count", "count_a", "count_b", "expected", "log_likelihood"], ",.1f"),
    **dict.fromkeys(["part", "contribution"], ".4f"),
    **dict.fromkeys(["own", "reliability"], ".0%"),
    "coverage": ".1%",
    "logdice": ".2f",
    "offset": "+d",
}


class Heading(str):
    """The title of what follows. A plain string is a paragraph."""


class Details(dict[str, Any]):
    """Single values for programs. They are fields of the JSON, and are saved beside CSV files."""


class Quotation(NamedTuple):
    """A line of the text, with the id of its document."""

    id: str
    left: str
    word: str
    right: str
    label: str = ""


def columns_of(row: Any) -> Row:
    return row if isinstance(row, Mapping) else row._asdict()


@dataclass(frozen=True)
class ResultTable:
    """One table of a result.

    Attributes:
        name: Its name in JSON, in `to_pandas` and in the name of its CSV file. A name such as
            "second.scores" is nested in JSON, and is "second_scores" elsewhere.
        rows: Named tuples or dictionaries. The table of every use is a function that gives them.
            People never see it, and CSV and JSON have it only with `uses`.
        title: What people see above it. With None, they do not see the table at all.
        main: Whether it is the one that `to_pandas` and `to_csv` give first.
        flat: Turns a row with nested values into plain columns, for every form but JSON.
        formats: The format of each column whose numbers need their own.
        shown: The columns that people see, in order. By default they see all but `hidden`.
        excerpt: The rows that people see, if those are not all.
        kind: The named tuple of a row, from which a data frame with no rows takes its columns.
        empty: What people read if there are no rows. By default they see nothing.
    """

    name: str
    rows: Sequence[Any] | Callable[[], Sequence[Any]]
    title: str | None = ""
    main: bool = False
    flat: Callable[[Any], Row] = columns_of
    formats: Mapping[str, str] = field(default_factory=dict)
    shown: Sequence[str] = ()
    hidden: Sequence[str] = ()
    excerpt: Sequence[Any] | None = None
    kind: Any = None
    empty: str = ""

    def all_rows(self) -> Sequence[Any]:
        return self.rows() if callable(self.rows) else self.rows

    def flat_rows(self) -> list[Row]:
        return list(map(self.flat, self.all_rows()))

    def visible_rows(self) -> Sequence[Any]:
        if self.title is None or callable(self.rows):
            return ()
        return self.rows if self.excerpt is None else self.excerpt

    def columns(self, most: int | None = None) -> list["Column"]:
        """What people see of the first rows. A column with nothing in it is left out."""
        rows, found = list(map(self.flat, self.visible_rows()[:most])), []
        for name in self.shown or (rows[0] if rows else ()):
            values = [row.get(name) for row in rows]
            if name not in self.hidden and any(value is not None for value in values):
                cells = [self.cell(name, value) for value in values]
                found.append(Column(name, cells, any(isinstance(v, str | list) for v in values)))
        return found

    def cell(self, column: str, value: Any) -> str:
        spec = self.formats.get(column) or _FORMATS.get(column)
        return _spelled(value, None if isinstance(value, int) and column == "count" else spec)


class Column(NamedTuple):
    """A column as it is displayed. Text is set left, and numbers right."""

    name: str
    cells: list[str]
    is_text: bool


Layout = Iterable[str | Details | Quotation | ResultTable]


def _spelled(value: Any, spec: str | None = None) -> str:
    if value is None or isinstance(value, str):
        return "-" if value is None else value
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_spelled(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return (", " if isinstance(value, list) else " ").join(map(_spelled, value))
    text = format(value, spec or ("," if isinstance(value, int) else ".3f"))
    return text if text.strip("-0.%") else text.removeprefix("-")
