"""The columns that an index keeps of its documents."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.engines.arrays import Array
from firth.errors import InputError, listed
from firth.storage.folder import Folder
from firth.text.conditions import Conditions, Where, as_conditions


class CodedColumn(NamedTuple):
    """The distinct values, and each document's place among them."""

    values: list[str]
    codes: Array

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self:
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        return cls(list(places), np.fromiter(map(places.__getitem__, cells), np.int32))

    @classmethod
    def read(cls, folder: Folder, values: str, codes: str, documents: int) -> Self:
        """`values` and `codes` are the names of the two files."""
        column = cls(folder.strings(values), folder.array(codes, np.int32, documents))
        if not 0 <= column.codes.min() <= column.codes.max() < len(column.values):
            raise folder.damaged(f"{codes}.npy does not fit its values")
        return column


class Fields:
    """Each column is read when it is first needed."""

    def __init__(self, columns: dict[str, Callable[[], CodedColumn]]):
        self._columns = {name: cache(read) for name, read in columns.items()}

    @classmethod
    def of(cls, names: Sequence[str], cells: Sequence[Sequence[str]]) -> Self:
        return cls({n: partial(CodedColumn.of, each) for n, each in zip(names, cells, strict=True)})

    def of_document(self, place: int) -> dict[str, str]:
        return {name: read().values[read().codes[place]] for name, read in self._columns.items()}

    def first_values(self, n: int) -> dict[str, list[str]]:
        """Up to n values of each column that are not blank."""
        return {
            name: list(islice(filter(str.strip, read().values), n))
            for name, read in self._columns.items()
        }

    def cells(self, places: Array) -> list[list[str]]:
        """For each column, the cells of these documents."""
        columns = (read() for read in self._columns.values())
        return [[values[code] for code in codes[places].tolist()] for values, codes in columns]

    def meeting(self, where: Where | None, date_format: str | None) -> Array | None:
        """Which documents meet the conditions, or None if there are none to meet."""
        conditions, met = Conditions(as_conditions(where or ()), date_format), []
        for field in conditions.fields:
            names = [name for name in self._columns if name.casefold() == field.casefold()]
            if not names:
                raise InputError(
                    f"The index keeps no column {field!r:.60}; it keeps "
                    f"{listed(self._columns) or 'none'}. Index the documents with --keep-columns."
                )
            values, codes = self._columns[field if field in names else names[0]]()
            met.append(np.array(conditions.met({field: values}))[codes])
        return np.logical_and.reduce(met) if met else None

    def contents(self) -> saved_form.Contents:
        contents: saved_form.Contents = {}
        for number, read in enumerate(self._columns.values()):
            contents[f"field{number}.values"], contents[f"field{number}.codes"] = read()
        return contents

    @classmethod
    def read(cls, folder: Folder, names: Sequence[str], documents: int) -> Self:
        def column(at: int) -> CodedColumn:
            return CodedColumn.read(folder, f"field{at}.values", f"field{at}.codes", documents)

        return cls({name: partial(column, at) for at, name in enumerate(names)})
