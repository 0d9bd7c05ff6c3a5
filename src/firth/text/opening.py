"""A corpus in any of its forms, as one kind of thing to read once."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from firth.data.base import HasWords
from firth.data.vocabulary import with_numbers_spelled
from firth.errors import InputError, SettingError
from firth.settings import Options, Reading, warn_of_no_effect
from firth.storage.urls import Name
from firth.text import file_types, tabular
from firth.text.conditions import Conditions
from firth.text.corpus import ROWS_PER_BATCH, Batch, Corpus, joined_cells
from firth.text.file_reader import FileReader
from firth.text.files import Files

_END = object()
_OF_FILES = (
    "encoding encoding_errors documents keep_licence split_at format separator raw_quotes sheet "
    "select "
    "token pos keep_pos token_columns fields metadata metadata_key exclude"
)


class Items(Corpus):
    """Strings or token lists in memory. None and NaN are empty documents.

    `columns` has the cells of each of `fields`, and then of each field of --where. `others` has
    those of the remaining columns, as text.
    """

    def __init__(
        self,
        items: Iterable[Any],
        options: Options,
        fields: Sequence[str] = (),
        labels: Sequence[Any] | None = None,
        columns: Sequence[Sequence[Any]] = (),
        others: Mapping[str, Sequence[str]] | None = None,
    ):
        super().__init__(options, fields)
        self._others = others or {}
        self._labels, self._columns, leading = labels, columns, []
        items = iter(items)
        for item in items:
            leading.append(item)
            if not _is_missing(item):
                self.tokenised = not isinstance(item, str)
                break
        self._items = chain(leading, items)

    def _all(self) -> Iterator[Batch]:
        first = 0
        while part := list(map(self._document, islice(self._items, ROWS_PER_BATCH))):
            rows = slice(first, first + len(part))
            fields = [list(map(tabular.as_text, column[rows])) for column in self._columns]
            others = {name: cells[rows] for name, cells in self._others.items()}
            yield Batch("", range(rows.start, rows.stop), part, fields, others)
            first += len(part)

    def ids(self, batch: Batch) -> list[str]:
        if self._labels is None:
            return super().ids(batch)
        return [str(self._labels[number]) for number in batch.numbers]

    def _document(self, item: Any) -> str | list[str]:
        if isinstance(item, str) and not self.tokenised:
            return self._cleaned(item)
        if _is_missing(item):
            return [] if self.tokenised else ""
        if (
            self.tokenised
            and isinstance(item, Iterable)
            and not isinstance(item, str | bytes | Mapping)
        ):
            return with_numbers_spelled(list(item))
        raise _not_a_corpus(item)


def open_corpus(
    corpus: Any, options: Options, fields: Sequence[str] = (), *, others: bool = False
) -> Corpus:
    """`fields` names columns to read beside the text, and with `others` the rest are read too.

    A column from --like may go unused.
    """
    opened = _open(corpus, options, fields, others)
    unused = partial(options.warn_of_unused, Reading)
    if isinstance(opened, Files):
        kinds, reader = {source.kind for source in opened.sources}, FileReader(opened.settings)
        if all(map(reader.has_rows, opened.sources)):
            split = any(map(reader.splits, opened.sources))
            unused(
                "documents",
                "with --split-at" if split else "on a table, in which each row is a document",
            )
        if not any(map(reader.splits, opened.sources)):
            unused("split_at", "where the format says where documents end")
        if "text" not in kinds:
            unused("keep_licence", "unless plain text is read")
        if not kinds & {"csv", "tsv"}:
            unused("separator raw_quotes", "unless a file is read as CSV or TSV")
        if opened.settings.format in (None, "auto") and not kinds & {"xml", "html"}:
            unused("select", "unless a file is read as XML or HTML")
        if opened.settings.format in (None, "auto") and not kinds & {"conll", "vertical"}:
            unused("token_columns", "unless a file is read as CoNLL or vertical text")
        if "workbook" not in kinds:
            unused("sheet", "unless a workbook is read")
        if not any(source.is_table for source in opened.sources):
            unused("column", "unless a table is read")
        if kinds == {"parquet"}:
            unused("encoding encoding_errors", "on Parquet")
        elif kinds <= {"xml", *file_types.OFFICE} and not opened.settings.metadata:
            unused("encoding encoding_errors", "on files that declare their own encoding")
        return opened
    unused(_OF_FILES, "without files")
    if opened.tokenised:
        unused("sentences strip", "on token lists, which are taken as they are")
    return opened


def _open(corpus: Any, options: Options, fields: Sequence[str], others: bool) -> Corpus:
    pandas, text = sys.modules.get("pandas"), options[Reading].columns
    typed = text if "column" in options.given else []
    if pandas is not None and isinstance(corpus, pandas.Series):
        if typed not in ([], [corpus.name]):
            warn_of_no_effect(["column"], "on a Series")
        return _of_frame(corpus.to_frame(), [], fields, _without_inherited_where(options), False)
    if pandas is not None and isinstance(corpus, pandas.DataFrame):
        return _of_frame(corpus, text, fields, options, others)
    if isinstance(corpus, str | os.PathLike):
        corpus = [Name(os.fspath(corpus))]
    if isinstance(corpus, bytes | Mapping | HasWords) or not isinstance(corpus, Iterable):
        raise _not_a_corpus(corpus)
    _refuse_file_names(corpus)
    rest = iter(corpus)
    first = next(rest, _END)
    items = chain([] if first is _END else [first], rest)
    if not isinstance(first, os.PathLike):
        options = _without_inherited_where(options)
        if fields and options[Reading].fields:
            raise SettingError("--fields needs files, and this text is in memory.")
        if columns := [
            *fields,
            *Conditions(options[Reading].where or ()).fields,
            *typed,
        ]:
            raise SettingError(f"Only a table or a data frame has a column {columns[0]!r}.")
        return Items(items, options)
    files = Files(list(map(_name, items)), options, fields, others)
    if typed:
        files.need_rows(typed[0])
    return files


def _without_inherited_where(options: Options) -> Options:
    """Text in memory has no fields, so a model's --where cannot apply to it."""
    return options if "where" in options.given else options.changed(where=None)


def _of_frame(
    frame: Any, text: list[str], fields: Sequence[str], options: Options, others: bool
) -> Items:
    asked: list[str | None] = [*text, *fields] if text else [None, *fields]
    wanted = tabular.WithOthers(asked) if others else asked
    wanted += Conditions(options[Reading].where or ()).fields
    header, top = list(map(str, frame.columns)), frame.iloc[:2].to_numpy(object).tolist()
    places = tabular.find_columns("The data frame", header, wanted)
    frame = frame.iloc[len(tabular.further_headers(header, ([*map(str, r)] for r in top))) :]
    series = [frame.iloc[:, at] for at in places]
    read = [s.astype(object).where(s.notna(), None).tolist() for s in series[: len(wanted)]]
    parts = len(text) or 1
    texts, named = joined_cells(read[:parts]), read[parts:]
    rest = {
        name: each.astype(str).where(each.notna(), "").tolist()
        for name, each in zip(getattr(wanted, "others", ()), series[len(wanted) :], strict=True)
    }
    cells = (str(cell) if isinstance(cell, int | float) else cell for cell in texts)
    items = Items(cells, options, fields, list(frame.index), named, rest)
    items.orders = {
        name: list(map(tabular.as_text, each.dtype.categories))
        for name, each in [
            *zip(fields, series[parts:], strict=False),
            *zip(rest, series[len(wanted) :], strict=True),
        ]
        if getattr(each.dtype, "ordered", False)
    }
    return items


def _name(path: object) -> str:
    if not isinstance(path, os.PathLike):
        raise _not_a_corpus(path)
    return os.fsdecode(path)


def _is_missing(item: Any) -> bool:
    missing = getattr(sys.modules.get("pandas"), "NA", None)
    return item is None or item is missing or (isinstance(item, float) and item != item)


def _not_a_corpus(item: object) -> InputError:
    return InputError(
        "A corpus is a path, or an iterable of paths, of strings or of token lists, all of one "
        f"kind. Found {item!r:.60}."
    )


def _refuse_file_names(corpus: Iterable[Any]) -> None:
    listed = isinstance(corpus, list | tuple | set) and corpus
    if listed and all(isinstance(item, str) and os.path.isfile(item) for item in corpus):  # noqa: PTH113
        raise InputError(
            "These strings all name files, but a string in a list is read as a document. "
            "To read the files, pass Path objects: [Path(name) for name in names]."
        )
