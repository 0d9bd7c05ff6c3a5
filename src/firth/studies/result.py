"""What the results of studies share: tables that go to a notebook, a data frame or CSV files."""

from collections.abc import Sequence
from typing import Any

from firth.data.defensive import Copied
from firth.errors import need
from firth.results import markup
from firth.results.files import write_tables
from firth.results.rows import as_html
from firth.settings import PathLike, check_choice
from firth.studies.prepared import Study


class Findings:
    """The results of a study, as tables.

    Attributes:
        unit: The independent unit of text.
        copies: How many units were exact copies of another in their group.
        notes: Sentences that say which unit was taken and why, and how else the text was treated.
    """

    notes: Sequence[str] = ()

    settings = Copied[dict[str, Any]]("The keywords that repeat the run, as a dictionary.")

    def __init__(self, study: Study, settings: dict[str, Any]):
        self.unit, self.copies, self.notes = study.units.name, study.units.copies, study.notes
        self.settings = settings | study.settings

    def to_pandas(self, table: str | None = None) -> Any:
        """The main table as a tidy data frame, or the one that is named."""
        tables = self._rows() | (self._more_rows() if table else {})
        name = check_choice("The table", table or next(iter(tables)), tuple(tables))
        return need("pandas", "to_pandas").DataFrame(tables[name])

    def to_csv(self, path: PathLike, *, uses: bool = False, force: bool = False) -> list[PathLike]:
        """Write the main table, and give the paths of all the files that were written.

        Beside `a.csv` go the other tables as `a.NAME.csv`, and the settings as `a.settings.json`.
        With `uses`, one table has a row for every use.
        """
        tables = self._rows() | (self._more_rows() if uses else {})
        record = {"unit": self.unit, "notes": list(self.notes), "settings": self.settings}
        return write_tables(path, tables, record, force)

    def _repr_html_(self) -> str:
        tables = (as_html(rows, name) for name, rows in self._tables().items() if rows)
        return markup.join([markup.tag("p", " ".join(self.notes)), *tables])

    def _rows(self) -> dict[str, list[dict[str, Any]]]:
        tables = self._tables().items()
        return {name: [row._asdict() for row in rows] for name, rows in tables}

    def _tables(self) -> dict[str, list[Any]]:
        raise NotImplementedError

    def _more_rows(self) -> dict[str, list[dict[str, Any]]]:
        """The table of every use, which is made only when it is asked for."""
        return {}
