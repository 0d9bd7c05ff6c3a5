"""Read corpora with what is known of each document: its corpus, file, columns and fields."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from firth.api.signatures import CorpusLike
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import DOCUMENT_END, FIRST_WORD
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, listed, plural, suggest, warn
from firth.settings import DocumentCounting, Options, Reading, Sampling, Studying
from firth.settings.comparing import CHOSEN_UNIT
from firth.studies.corpus.values import Missing, tidy
from firth.text.conditions import Conditions
from firth.text.dates import NUMBER, Dates
from firth.text.documents import pool_documents, read_documents
from firth.text.files import Files
from firth.text.metadata import NamePattern
from firth.text.opening import open_corpus
from firth.text.other_fields import Coded, OtherFields
from firth.text.tabular import matching

DOCUMENT, FILE = "document", "file"


class Labelled:
    """A corpus with each document's columns and fields.

    For a `study`, the text is kept for quoting. `covariates` are the columns that formulas may
    name, or None for all.

    Attributes:
        lengths: Each document's places in the stream, marks included.
        sizes: Each document's tokens.
        unit: The unit that the user named, or else the smallest that may be chosen.
        may_choose: Whether the user named no unit.
        by: The columns or fields that hold the groups.
        weights: Each document's sampling weight, or 0 if it has none; None unless a column is
            named.
    """

    def __init__(
        self,
        corpora: Mapping[str, CorpusLike],
        options: Options,
        workers: Workers,
        *,
        study: Studying | None = None,
        covariates: Sequence[str] | None = (),
    ):
        sampling, reading = options[Sampling], options[Reading]
        fields = [] if reading.fields is None else NamePattern(reading.fields).names
        self.by = (study.grouping_columns if study else []) or fields[:1]
        self.missing = Missing(study.missing if study else None)
        self.may_choose = sampling.unit in (None, CHOSEN_UNIT)
        named = None if self.may_choose else sampling.unit
        wanted = [
            *self.by,
            study.weights if study else None,
            None if named in (DOCUMENT, FILE) else named,
            *(covariates or ()),
        ]
        wanted.append(id_column := options[DocumentCounting].id_column)
        others = self.may_choose or covariates is None
        if others and "where" in options.given:
            # The readers leave these out of the other columns.
            wanted += Conditions(reading.where or ()).fields
        self._columns = [name for name in dict.fromkeys(wanted) if name]
        opened = [
            open_corpus(each, options, self._columns, others=others) for each in corpora.values()
        ]
        self._orders, self._date_format = opened[0].orders, reading.date_format
        files = [each for each in opened if isinstance(each, Files)]
        if len(files) < len(opened) and sampling.unit == FILE:
            raise SettingError("--unit=file needs files, and this text is in memory.")
        collected = fields or any(each.listing.collected for each in files)
        self.unit = named or (FILE if collected and len(files) == len(opened) else DOCUMENT)
        parts, self._others = [], OtherFields()
        for name, corpus in zip(corpora, opened, strict=True):
            read = read_documents(
                corpus,
                options[Tokenizer],
                workers,
                keep_text=study is not None,
                name=name,
                watch=self._others.add,
            )
            if not read.tokens.total:
                raise InputError(f"{name} is empty: it holds no words.")
            parts.append(read)
        self.documents = pool_documents(parts, workers)
        if id_column:
            self.documents = self.documents._replace(ids=self.values(id_column))
        self.corpus = np.repeat(np.arange(len(parts)), [len(part.ids) for part in parts])
        stream = np.concatenate(self.documents.tokens.chunks)
        ends = np.flatnonzero(stream == DOCUMENT_END)
        self.lengths = np.diff(ends, prepend=-1)
        marks = np.searchsorted(np.flatnonzero(stream < FIRST_WORD), ends)
        self.sizes = self.lengths - np.diff(marks, prepend=-1)
        self.weights = self._weights_in(study.weights) if study and study.weights else None
        if study and study.missing:
            names = self.every_column if covariates is None else self._columns
            self.missing.warn_of_unused({name: set(self.values(name)) for name in names})

    @property
    def takes_part(self) -> Array:
        """Whether each document has words, and any weight."""
        return np.asarray((self.sizes > 0) & (True if self.weights is None else self.weights > 0))

    def _weights_in(self, name: str) -> Array:
        cells = self.missing.blanked(name, self.values(name), range(len(self.sizes)))
        for cell, document in zip(cells, self.documents.ids, strict=True):
            if cell and not (NUMBER.fullmatch(cell) and float(cell) >= 0):
                fault = "a negative weight" if NUMBER.fullmatch(cell) else "which is no number"
                raise InputError(
                    f"The weights in {name!r} hold {cell!r:.40}, {fault}, for document {document}. "
                    "If that marks a missing value, name it with --missing."
                )
        if not (weights := np.array([float(cell or 0) for cell in cells])).any():
            raise InputError(f"Every weight in {name!r} is zero or missing.")
        if zeros := sum(bool(cell) and not float(cell) for cell in cells):
            warn(f"Left out, having a weight of 0: {plural(zeros, 'document')}.")
        return weights

    def values(self, name: str) -> list[str]:
        """Each document's cell in a column, or its file's field."""
        if name in self._columns:
            cells = self.documents.fields[self._columns.index(name)]
        else:
            known, codes = self.every_column[self._column_called(name)]
            cells = [known[code] for code in codes.tolist()]
        tidied = {cell: tidy(cell) for cell in set(cells)}
        return [tidied[cell] for cell in cells]

    def order_of(self, name: str) -> list[str] | None:
        """A column's values, if it puts them in an order of its own."""
        return self._orders.get(name if name in self._columns else self._column_called(name))

    def _column_called(self, name: str) -> str:
        names = list(self.every_column)
        if not (found := matching(names, name)):
            raise InputError(
                f"The study has no column or field {name!r:.60}.{suggest(name, names)} It has: "
                f"{listed(names, 30) or 'none'}. If the text has it, name it in `covariates`."
            )
        return names[found[0]]

    def dates(self, name: str) -> Dates:
        """What reads a column's cells as dates."""
        return Dates(name, self._date_format)

    @cached_property
    def every_column(self) -> dict[str, Coded]:
        """All the columns and fields, whether the study names them or not."""
        named = ((name, self.values(name)) for name in self._columns)
        coded = {name: Coded([*dict.fromkeys(each)], numbered(each)) for name, each in named}
        return self._others.columns() | coded

    def files(self) -> Array:
        """A number for each document's file."""
        return numbered(list(zip(self.corpus.tolist(), self.documents.sources, strict=True)))

    def units(self) -> Array:
        """A number for each document's `unit`."""
        if self.unit == DOCUMENT:
            return np.arange(len(self.corpus))
        if self.unit == FILE:
            return self.files()
        marks = self.missing.marks(self.unit)
        values = ["" if value in marks else value for value in self.values(self.unit)]
        if blank := values.count(""):
            warn(f"Taken as one unit, having no {self.unit}: {plural(blank, 'document')}.")
        return numbered(values)


def numbered(keys: Sequence[object]) -> Array:
    """A number for each distinct key, in the order in which they first appear."""
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return np.fromiter(map(numbers.__getitem__, keys), np.int64)
