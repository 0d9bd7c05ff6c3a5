"""What every result can do, given its layout."""

from typing import Any, TypeVar

from firth.errors import need
from firth.results.csv_files import tables_in, write_tables
from firth.results.json_fields import as_fields, json_text
from firth.results.layout import Layout, ResultTable
from firth.results.markup import as_html
from firth.results.terminal import as_text
from firth.settings import PathLike, check_choice, warn_of_no_effect

T = TypeVar("T")


class Result:
    """An answer that can be shown, saved or turned into a data frame.

    Every study, score and explanation is one, and so is every list of named tuples that a question
    returns. A notebook displays it as tables.
    """

    def layout(self) -> Layout:
        """The sentences and tables from which every other form is made. Its parts may change."""
        raise NotImplementedError

    def to_text(self) -> str:
        """The sentences and tables, as the command line prints them."""
        return as_text(self.layout())

    def to_json(self, *, uses: bool = False) -> str:
        """Every table and detail. With `uses`, that includes the table of every use."""
        return json_text(as_fields(self.layout(), self._has_uses(uses)))

    def to_pandas(self, table: str | None = None) -> Any:
        """The main table as a tidy data frame, or the table of this name."""
        tables = tables_in(self.layout())
        name = check_choice("The table", table or next(iter(tables)), tuple(tables))
        columns = getattr(tables[name].kind, "_fields", None)
        return need("pandas", "to_pandas").DataFrame(tables[name].flat_rows(), columns=columns)

    def to_csv(self, path: PathLike, *, uses: bool = False, force: bool = False) -> list[PathLike]:
        """Write the main table, and give the paths of all the files that were written.

        Beside `a.csv` go the other tables as `a.NAME.csv`, and the settings and other details as
        `a.settings.json`. With `uses`, one table has a row for every use.
        """
        return write_tables(self.layout(), path, force, self._has_uses(uses))

    def _repr_html_(self) -> str:
        return as_html(self.layout())

    def _has_uses(self, asked: bool) -> bool:
        if asked and "uses" not in tables_in(self.layout()):
            warn_of_no_effect(["uses"], "on a result that has no table of uses")
        return asked


class PlainResult(Result):
    """A result whose JSON is its own value: a list or a named tuple."""

    def to_json(self, *, uses: bool = False) -> str:
        self._has_uses(uses)
        return json_text(self)


class Answers(list[T], PlainResult):
    """A list of named tuples, which are the rows of its one table."""

    def layout(self) -> Layout:
        yield ResultTable("answers", self, empty="There are no answers.")
