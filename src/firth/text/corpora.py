"""A corpus in any of its forms, as one kind of thing to read once."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from firth.data.base import HasWords
from firth.errors import InputError, SettingError, warn
from firth.settings import Options, Reading, compiled, warn_of_no_effect
from firth.storage.urls import Name
from firth.text import layout, table_rows
from firth.text.decoding import Decoder
from firth.text.inputs import Listing, Source

T = TypeVar("T")

_ROWS_PER_BATCH = 512
_END = object()


class Batch(NamedTuple):
    """Documents of one source, from its number `first`, and a list for each other column wanted."""

    source: str
    first: int
    documents: list[Any]
    fields: Sequence[Sequence[str]] = ()


class Corpus:
    """An opened corpus.

    `tokenised` says that documents are token lists. `share` is how much has been read.
    """

    tokenised = False
    share: float | None = None
    # It is told how many characters are held at once, and may refuse them.
    check_size: Callable[[int], object] | None = None

    def __init__(self, settings: Reading):
        self.settings = settings
        self._strips = [compiled("strip", pattern) for pattern in settings.strip or ()]

    def batches(self) -> Iterator[Batch]:
        raise NotImplementedError

    def lines(self) -> Iterator[str]:
        """Blocks of text, cut anywhere, in which a line feed ends each document."""
        return (as_block(batch.documents) for batch in self.batches())

    def ids(self, batch: Batch) -> list[str]:
        """What to call documents that have no column of ids."""
        return list(map(str, range(batch.first, batch.first + len(batch.documents))))

    def _stripped(self, text: str) -> str:
        for pattern in self._strips:
            text = pattern.sub(" ", text)
        return text


class Files(Corpus):
    def __init__(self, names: list[str], settings: Reading, fields: Sequence[str]):
        super().__init__(settings)
        self.listing = Listing(names, settings)
        self.sources = self.listing.sources
        self._fields, self._decoder = fields, Decoder(settings)
        self._seen = self._held = 0
        if not self.sources:
            skipped = self.listing.describe_skipped(excluded=True)
            why = f"Skipped: {skipped}." if skipped else "It is empty."
            raise InputError(f"There is no file to read in {', '.join(names)}. {why}")
        self._repeats = len({source.label for source in self.sources}) < len(self.sources)

    def need_tables(self, column: str) -> None:
        for source in self.sources:
            if source.kind == "text":
                raise SettingError(
                    f"{source.name} is read as plain text, so it has no column {column!r}. "
                    "If it is a table, pass --format csv, tsv, jsonl or parquet."
                )

    def batches(self) -> Iterator[Batch]:
        return self._each(self._batches_of)

    def lines(self) -> Iterator[str]:
        return self._each(self._lines_of)

    def ids(self, batch: Batch) -> list[str]:
        if self.settings.documents == "file" and self._reading.kind == "text":
            return [batch.source]
        numbers = super().ids(batch)
        return numbers if len(self.sources) == 1 else [f"{batch.source}:{n}" for n in numbers]

    def _each(self, read: Callable[[Source], Iterator[T]]) -> Iterator[T]:
        if skipped := self.listing.describe_skipped(excluded=False):
            warn(f"Skipped {skipped}.")
        self._total, done = sum(source.size for source in self.sources), 0
        for number, source in enumerate(self.sources):
            self._reading, self._done, done = source, done, done + source.size
            try:
                for item in read(source):
                    yield item
                    self._held = 0
            except UnicodeError as error:
                raise self._decoder.undecodable(source, self.sources[number + 1 :]) from error
        self._decoder.warn_of_mended()

    def _blocks(self, source: Source) -> Iterator[str]:
        read = 0
        for block in self._decoder.blocks(source):
            read = min(read + len(block), source.size)
            if self.check_size is not None:
                self.check_size(self._held)
            self._held += len(block)
            self.share = (self._done + read) / self._total if self._total else None
            yield block

    def _lines_of(self, source: Source) -> Iterator[str]:
        if source.kind != "text":
            return (as_block(batch.documents) for batch in self._batches_of(source))
        blocks = self._blocks(source)
        if self._strips:
            # A pattern may span any number of lines.
            blocks = iter([self._stripped("".join(blocks))])
        first = next(blocks, "")
        self._look_for_wrapping(source, first)
        return layout.as_lines(chain([first], blocks), self.settings.documents)

    def _look_for_wrapping(self, source: Source, text: str) -> None:
        self._seen += 1
        if self.settings.documents == "line" and self._seen <= 20 and layout.looks_wrapped(text):
            self._seen += 20
            warn(
                f"The lines of {source.name} look wrapped, and windows stop at the end of each. "
                "If a paragraph goes on over several lines, pass --documents=paragraph."
            )

    def _batches_of(self, source: Source) -> Iterator[Batch]:
        label, first = source.name if self._repeats else source.label, 1
        if source.kind == "text":
            for documents in layout.whole_lines(self._lines_of(source)):
                yield Batch(label, first, documents)
                first += len(documents)
            return
        rows = self._rows(source)
        while part := self._some(rows):
            texts, *fields = zip(*part, strict=True)
            yield Batch(
                label, first, list(map(self._stripped, texts) if self._strips else texts), fields
            )
            first += len(part)

    def _some(self, rows: Iterator[table_rows.Row]) -> list[table_rows.Row]:
        """A batch, which ends early if its rows are long."""
        part = []
        for row in islice(rows, _ROWS_PER_BATCH):
            part.append(row)
            if self._held > layout.BATCH:
                break
        return part

    def _rows(self, source: Source) -> Iterator[table_rows.Row]:
        wanted = [self.settings.column, *self._fields]
        if source.kind == "parquet":
            return table_rows.parquet_rows(source, wanted)
        blocks = layout.as_lines(self._blocks(source), "line")
        lines = chain.from_iterable(layout.whole_lines(blocks))
        if source.kind == "jsonl":
            return table_rows.json_rows(source, lines, wanted)
        return table_rows.csv_rows(source, lines, wanted, self.settings)


class Items(Corpus):
    """Strings or token lists in memory. None and NaN are empty documents."""

    def __init__(
        self,
        items: Iterator[Any],
        settings: Reading,
        labels: Sequence[Any] | None = None,
        fields: Sequence[Sequence[Any]] = (),
    ):
        super().__init__(settings)
        self._labels, self._fields, leading = labels, fields, []
        for item in items:
            leading.append(item)
            if not _is_missing(item):
                self.tokenised = not isinstance(item, str)
                break
        self._items = chain(leading, items)

    def batches(self) -> Iterator[Batch]:
        first = 0
        while part := list(map(self._document, islice(self._items, _ROWS_PER_BATCH))):
            rows = slice(first, first + len(part))
            fields = [list(map(table_rows.as_text, field[rows])) for field in self._fields]
            yield Batch("", first, part, fields)
            first += len(part)

    def ids(self, batch: Batch) -> list[str]:
        if self._labels is None:
            return super().ids(batch)
        return list(map(str, self._labels[batch.first : batch.first + len(batch.documents)]))

    def _document(self, item: Any) -> str | list[str]:
        if isinstance(item, str) and not self.tokenised:
            return self._stripped(item)
        if _is_missing(item):
            return [] if self.tokenised else ""
        if (
            self.tokenised
            and isinstance(item, Iterable)
            and not isinstance(item, str | bytes | Mapping)
        ):
            return list(item)
        raise _not_a_corpus(item)


def as_block(documents: list[str]) -> str:
    block = "\n".join([*documents, ""])
    if block.count("\n") == len(documents):
        return block
    return "".join([document.replace("\n", " ") + "\n" for document in documents])


def open_corpus(corpus: Any, options: Options, fields: Sequence[str] = ()) -> Corpus:
    """`fields` names columns to read beside the text. A column from --like may go unused."""
    opened = _open(corpus, options[Reading], fields, "column" in options.given)
    unused = partial(options.warn_of_unused, Reading)
    if isinstance(opened, Files):
        kinds = {source.kind for source in opened.sources}
        if "text" not in kinds:
            unused("documents", "on a table, in which each row is a document")
        if not kinds & {"csv", "tsv"}:
            unused("separator raw_quotes", "unless a file is read as CSV or TSV")
        if kinds == {"parquet"}:
            unused("encoding encoding_errors", "on Parquet")
        return opened
    unused(
        "encoding encoding_errors documents format separator raw_quotes exclude", "without files"
    )
    if opened.tokenised:
        unused("sentences strip", "on token lists, which are taken as they are")
    return opened


def _open(corpus: Any, settings: Reading, fields: Sequence[str], typed_column: bool) -> Corpus:
    pandas = sys.modules.get("pandas")
    if pandas is not None and isinstance(corpus, pandas.Series):
        if typed_column and settings.column not in (None, corpus.name):
            warn_of_no_effect(["column"], "on a Series")
        return _of_frame(corpus.to_frame(), [None, *fields], settings)
    if pandas is not None and isinstance(corpus, pandas.DataFrame):
        return _of_frame(corpus, [settings.column, *fields], settings)
    if isinstance(corpus, str | os.PathLike):
        corpus = [Name(os.fspath(corpus))]
    if isinstance(corpus, bytes | Mapping | HasWords) or not isinstance(corpus, Iterable):
        raise _not_a_corpus(corpus)
    _refuse_file_names(corpus)
    rest = iter(corpus)
    first = next(rest, _END)
    items = chain([] if first is _END else [first], rest)
    columns = [*fields, *([settings.column] if typed_column and settings.column else [])]
    if not isinstance(first, os.PathLike):
        if columns:
            raise SettingError(f"Only a table or a data frame has a column {columns[0]!r}.")
        return Items(items, settings)
    files = Files(list(map(_name, items)), settings, fields)
    if columns:
        files.need_tables(columns[0])
    return files


def _of_frame(frame: Any, wanted: table_rows.Wanted, settings: Reading) -> Items:
    places = table_rows.find_columns("The data frame", list(map(str, frame.columns)), wanted)
    texts, *others = (frame.iloc[:, at].to_numpy(object, na_value=None) for at in places)
    cells = (str(cell) if isinstance(cell, int | float) else cell for cell in texts)
    return Items(cells, settings, list(frame.index), others)


def _name(path: object) -> str:
    if not isinstance(path, os.PathLike):
        raise _not_a_corpus(path)
    return os.fsdecode(path)


def _is_missing(item: Any) -> bool:
    return item is None or (isinstance(item, float) and item != item)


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
