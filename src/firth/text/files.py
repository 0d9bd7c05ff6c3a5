"""A corpus of files, read in order."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, compress, islice, zip_longest
from typing import NamedTuple, TypeVar

from firth.data.document_store import UNKNOWN_FILE, WHOLE_FILE
from firth.errors import InputError, listed, warn
from firth.settings import Options, Reading
from firth.storage.replacing import place_of
from firth.text import books, layout
from firth.text.conditions import Conditions
from firth.text.corpus import ROWS_PER_BATCH, Batch, Corpus, as_block, joined_cells
from firth.text.file_reader import FileReader
from firth.text.inputs import InputFile, Listing
from firth.text.metadata import FileFields
from firth.text.tabular import MissingColumnError, Row, WithOthers

T = TypeVar("T")


class Findings(NamedTuple):
    """What reading some files showed. `tally` is of the documents that --where judged."""

    reader: FileReader
    licensed: list[str]
    wrapped: list[str]
    tally: tuple[int, int, list[str]]


class Files(Corpus):
    def __init__(
        self, names: list[str], options: Options, fields: Sequence[str], others: bool = False
    ):
        super().__init__(options, fields)
        self._others = others
        self.listing = Listing(names, self.settings)
        self.sources = self.listing.sources
        self._held = 0
        if not self.sources:
            skipped = self.listing.describe_skipped()
            why = f"Skipped: {skipped}." if skipped else "It is empty."
            raise InputError(f"There is no file to read in {', '.join(names)}. {why}")
        self._repeats = len({source.label for source in self.sources}) < len(self.sources)
        self.left_out: list[InputFile] = []
        if not (self._fields or others):
            options.warn_of_unused(Reading, "metadata fields", "unless an option names a field")
        table = _metadata(self.settings) if self._fields or others else []
        self.file_fields = FileFields(self.sources, self.settings, table)
        self._columns = [name for name in self._fields if name not in self.file_fields]
        for name in self._columns[:1]:
            self.need_rows(name)
        self._choose_files()
        # A name that does not fit the pattern is refused before any text is read.
        for source in self.sources:
            self._constants(source)

    def need_rows(self, column: str) -> None:
        reader, known = FileReader(self.settings), self.file_fields.names
        for source in (source for source in self.sources if not reader.has_rows(source, True)):
            if known:
                fact = f"The files have no {column!r}, only {listed(known, 30)}."
                raise MissingColumnError(fact, column)
            advice = (
                "To use an attribute, name its element with --select"
                if source.kind in ("xml", "html")
                else "If it is a table, pass --format csv, tsv, jsonl or parquet"
            )
            raise MissingColumnError(
                f"{source.name} is read as plain text, so it has no column {column!r}. {advice}. "
                "For what is known of whole files, pass --metadata or --fields.",
                column,
            )

    def lines(self) -> Iterator[str]:
        return super().lines() if self._fields[self._asked :] else self._each(self._lines_of)

    def ids(self, batch: Batch) -> list[str]:
        """Only a file that was named alone gives its documents bare numbers."""
        if self._reads_whole_file():
            return [batch.source]
        numbers = super().ids(batch)
        return [f"{batch.source}:{n}" for n in numbers] if self.listing.collected else numbers

    def provenance(self, batch: Batch) -> tuple[str, Sequence[int]]:
        whole = [WHOLE_FILE] * len(batch.numbers)
        return file_key(self._reading), whole if self._reads_whole_file() else batch.numbers

    def _reads_whole_file(self) -> bool:
        return self.settings.documents == "file" and not self._has_rows(self._reading)

    def _has_rows(self, source: InputFile) -> bool:
        by_cue = self._others and self.settings.documents in ("auto", "line")
        return self._reader.has_rows(source, bool(self._columns) or by_cue)

    def _choose_files(self) -> None:
        """A file that fails --where on its own fields is not read at all."""
        names = [name for name in self._fields[self._asked :] if name in self.file_fields]
        if not names:
            return
        cells = {name: [self.file_fields.value(name, s) for s in self.sources] for name in names}
        met = Conditions(self.settings.where or (), self.settings.date_format).met(cells)
        self._report_chosen(sum(met), len(met), "file", names[0], [*dict.fromkeys(cells[names[0]])])
        self.left_out = [each for each, kept in zip(self.sources, met, strict=True) if not kept]
        self.sources[:] = compress(self.sources, met)
        self._fields[self._asked :] = [n for n in self._fields[self._asked :] if n not in names]

    def _constants(self, source: InputFile) -> dict[str, str]:
        own = (name for name in self._fields if name not in self._columns)
        return {name: self.file_fields.value(name, source) for name in own}

    def _all(self) -> Iterator[Batch]:
        return self._each(self._batches_of)

    def _each(self, read: Callable[[InputFile], Iterator[T]]) -> Iterator[T]:
        self.listing.warn_of_skipped()
        self._reader = FileReader(self.settings, self._watch)
        self._licensed, self._wrapped = list[str](), list[str]()
        self._total, end = sum(source.size for source in self.sources), 0
        for number, source in enumerate(self.sources):
            self._reading, self._done, self._end = source, end, (end := end + source.size)
            try:
                for item in read(source):
                    yield item
                    self._held = 0
            except UnicodeError as error:
                others = self.sources[number + 1 :]
                raise self._reader.decoder.undecodable(source, others) from error
        if not self.is_shard:
            self._reader.finish()
            self._tell_of_books()

    def findings(self) -> Findings:
        """What a shard that has been read can add to `conclude`."""
        return Findings(self._reader.unwatched(), self._licensed, self._wrapped, self._tally)

    def conclude(self, shards: list[Findings]) -> None:
        """Say of text that others have read in shards what reading it here would have said."""
        reader = FileReader(self.settings)
        for shard in shards:
            reader.absorb(shard.reader)
        reader.finish()
        self._licensed = [name for shard in shards for name in shard.licensed]
        self._wrapped = list(dict.fromkeys(name for shard in shards for name in shard.wrapped))
        self._tell_of_books()
        if names := self._fields[self._asked :]:
            kept, total, seen = zip(*(shard.tally for shard in shards), strict=True)
            values = list(dict.fromkeys(chain.from_iterable(seen)))
            self._report_chosen(sum(kept), sum(total), "document", names[0], values)

    def _watch(self, size: int) -> None:
        if self.check_size is not None:
            self.check_size(self._held)
        self._held, self._done = self._held + size, min(self._done + size, self._end)
        self.share = self._done / self._total if self._total else None

    def _lines_of(self, source: InputFile) -> Iterator[str]:
        if self._has_rows(source):
            return (as_block(batch.documents) for batch in self._batches_of(source))
        if source.kind == "pdf":
            pages = self._reader.pages(source, self._cleaned)
            return layout.as_lines([pages], "file" if self.settings.documents == "file" else "line")
        blocks = self._reader.text(source, self._cleaned if self.dehyphenate else str)
        documents = self.settings.documents
        if source.part:
            if (documents := source.part.documents) == "paragraph" != self.settings.documents:
                self._wrapped.append(source.name)
        elif source.kind == "text":
            blocks, documents = self._as_a_book(source, blocks)
        if self._strips:
            # A pattern may span any number of lines.
            blocks = iter([self._cleaned("".join(blocks))])
        elif self.dehyphenate:
            blocks = filter(None, layout.dehyphenated(blocks))
        return layout.as_lines(blocks, documents)

    def _as_a_book(self, source: InputFile, blocks: Iterator[str]) -> tuple[Iterator[str], str]:
        """The text without any licence, and what counts as a document in it."""
        start, blocks = books.with_start(blocks)
        documents = self.settings.documents
        other_format = self._reader.warn_of_other_format(source, start)
        start, blocks = self._without_licence(source, start, blocks)
        if documents == "auto" and not other_format and books.is_wrapped(start):
            self._wrapped.append(source.name)
            documents = "paragraph"
            if books.lacks_paragraphs(start):
                blocks = books.with_paragraphs(blocks)
        return blocks, documents

    def _without_licence(
        self, source: InputFile, start: str, blocks: Iterator[str]
    ) -> tuple[str, Iterator[str]]:
        if self.settings.keep_licence or not books.has_licence(start):
            return start, blocks
        self._licensed.append(source.name)
        return books.with_start(books.without_licence(blocks))

    def _rows_of(self, source: InputFile, wanted: list[str | None]) -> Iterator[Row]:
        if not self._reader.splits(source):
            return self._reader.rows(source, wanted)
        if source.kind == "pdf":
            blocks = iter(["\n".join(self._reader.printed_pages(source, str))])
        else:
            blocks = self._without_licence(
                source, *books.with_start(self._reader.text(source, str))
            )[1]
        return self._reader.split_rows(source.name, "".join(blocks), wanted)

    def _tell_of_books(self) -> None:
        if self._licensed:
            warn(
                "Only the text between Project Gutenberg's START and END lines was read in "
                f"{listed(self._licensed, 3)}. To read all of it, pass --keep-licence."
            )
        if self._wrapped:
            warn(
                f"Lines are wrapped in {listed(self._wrapped, 3)}, so each paragraph there is a "
                "document. If each line is one, pass --documents=line."
            )

    def _batches_of(self, source: InputFile) -> Iterator[Batch]:
        label, first = source.name if self._repeats else source.label, 1
        constants = self._constants(source)
        named: list[str | None] = [*self.settings.columns] or [None]
        parts = len(named) if source.is_table else 1
        wanted = (WithOthers if self._others else list)([*named[:parts], *self._columns])
        known = self.file_fields.every(source) if self._others else {}
        for texts, *cells in self._columns_of(source, wanted, parts):
            own = iter(cells)
            fields = [
                [constants[name]] * len(texts) if name in constants else next(own)
                for name in self._fields
            ]
            others = {name: [value] * len(texts) for name, value in known.items()}
            others |= zip(getattr(wanted, "others", ()), own, strict=True)
            yield Batch(label, range(first, first + len(texts)), texts, fields, others)
            first += len(texts)

    def _columns_of(
        self, source: InputFile, wanted: list[str | None], parts: int
    ) -> Iterator[list[list[str]]]:
        """Some documents at a time, and then their cells in each column.

        The first `parts` of the wanted columns hold the text.
        """
        if not self._has_rows(source):
            yield from ([texts] for texts in layout.whole_lines(self._lines_of(source)))
            return
        rows = self._rows_of(source, wanted)
        while part := self._some(rows):
            cells = list(map(list, zip_longest(*part, fillvalue="")))
            texts, cells = joined_cells(cells[:parts]), cells[parts:]
            yield [
                [*map(self._cleaned, texts)] if self._strips or self.dehyphenate else texts,
                *cells,
            ]

    def _some(self, rows: Iterator[Row]) -> list[Row]:
        """A batch, which ends early if its rows are long."""
        part = []
        for row in islice(rows, ROWS_PER_BATCH):
            part.append(row)
            if self._held > layout.BATCH:
                break
        return part


def file_key(source: InputFile) -> str:
    """The same for every name of one file. It is a digest, so a saved index shows no path."""
    if source.name == "standard input":
        return UNKNOWN_FILE
    return hashlib.sha256(os.fsencode(place_of(source.name))).hexdigest()[:16]


def _metadata(settings: Reading) -> list[Row]:
    """The header and the rows. The table is read in the corpus's encoding."""
    if settings.metadata is None:
        return []
    how = Reading(encoding=settings.encoding, encoding_errors=settings.encoding_errors)
    sources, reader = Listing([settings.metadata], how).sources, FileReader(how)
    if len(sources) != 1:
        raise InputError(f"--metadata needs one table, and {settings.metadata} is not one.")
    source = sources[0] if sources[0].is_table else sources[0]._replace(kind="tsv")
    try:
        table = list(reader.rows(source, ()))
    except UnicodeError as error:
        raise reader.decoder.undecodable(source, []) from error
    reader.finish()
    if len(table) < 2:
        raise InputError(f"{source.name} needs a header, and then a row for each file.")
    return table
