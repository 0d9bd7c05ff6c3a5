"""Read one file at a time, in its format, as text or as rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Self

from firth.errors import InputError, listed, warn
from firth.settings import Reading
from firth.text import annotated, file_types, layout, smart, subtitles, tabular
from firth.text.decoding import Decoder
from firth.text.inputs import InputFile
from firth.text.markup.rows import NothingSelectedError, element_rows
from firth.text.office import pdf, printed, word, workbooks
from firth.text.splitting import Splitter, columns_after_text

_ANNOTATED = {"conll": annotated.conll, "vertical": annotated.vertical, "tagged": annotated.tagged}
_XML_BLOCK = 1 << 18


def _watch_nothing(size: int) -> None:
    pass


class FileReader:
    """`watch` is told the size of each block that is read. `finish` says what was amiss."""

    def __init__(self, settings: Reading, watch: Callable[[int], object] = int):
        self._settings, self._watch = settings, watch
        self._matched: set[str] = set()
        self.decoder, self._annotations = Decoder(settings), annotated.Annotations(settings)
        self._unselected: dict[str, str] = {}
        self._scanned: list[str] = []
        self._heads: dict[str, list[str]] = {}
        self._read = self._warned = 0
        self._splitter = None if settings.split_at is None else Splitter(settings.split_at)
        self._unsplit: list[str] = []

    def has_rows(self, source: InputFile, fields: bool = False) -> bool:
        """Whether the format or --split-at says where documents end, and may give them fields.

        Subtitles are read so only if `fields` are wanted.
        """
        voiced = fields and source.kind == "subtitles"
        return self._has_own_rows(source) or self._splitter is not None or voiced

    def _has_own_rows(self, source: InputFile) -> bool:
        selected = source.kind in ("xml", "html") and bool(self._settings.select)
        return source.is_table or source.kind == "smart" or selected

    def splits(self, source: InputFile) -> bool:
        return self._splitter is not None and not self._has_own_rows(source)

    def split_rows(self, name: str, text: str, wanted: tabular.Wanted) -> Iterator[tabular.Row]:
        assert self._splitter is not None
        if text.strip() and not self._splitter.matches(text):
            self._unsplit.append(name)
        return self._splitter.rows(name, text, wanted)

    def text(self, source: InputFile, mend: Callable[[str], str]) -> Iterator[str]:
        """Blocks of plain text. `mend` sees a paragraph while it has its line breaks."""
        self._read += 1
        if source.kind == "text":
            return self._blocks(source)
        lines: Iterable[str]
        if source.kind in _ANNOTATED:
            lines = _ANNOTATED[source.kind](source.name, self._lines(source), self._annotations)
        elif source.kind == "subtitles":
            lines = subtitles.cues(source.name, self._lines(source))
        else:
            flat = (" ".join(mend(each).split()) for each in self._paragraphs(source))
            lines = chain.from_iterable((paragraph, "") for paragraph in flat)
        return layout.in_blocks(lines, paragraphs=self._settings.documents == "paragraph")

    def pages(self, source: InputFile, mend: Callable[[str], str]) -> str:
        """A PDF with a line for every page, so that a document's number is its page's."""
        return "".join(" ".join(page.split()) + "\n" for page in self.printed_pages(source, mend))

    def printed_pages(self, source: InputFile, mend: Callable[[str], str]) -> list[str]:
        """A PDF's pages with their line breaks, and without their running heads."""
        self._read += 1
        if not any(pages := pdf.pages(source)):
            self._scanned.append(source.name)
        pages, heads = printed.without_running_heads(list(map(mend, pages)))
        if heads:
            self._heads[source.name] = heads
        return printed.with_whole_words(pages)

    def rows(self, source: InputFile, wanted: tabular.Wanted) -> Iterator[tabular.Row]:
        self._read += 1
        if source.kind == "parquet":
            return tabular.parquet_rows(source, wanted)
        if source.kind == "workbook":
            return workbooks.sheet_rows(source, wanted, self._settings.sheet)
        if source.kind in ("xml", "html"):
            return self._elements(source, [str(name) for name in wanted[1:]])
        if source.kind == "jsonl":
            return tabular.json_rows(source, self._lines(source), wanted)
        if source.kind == "subtitles":
            places = columns_after_text(source.name, [subtitles.VOICE], wanted)
            spoken = subtitles.voices(source.name, self._lines(source))
            return ([text, *[voice] * len(places)] for text, voice in spoken)
        if source.kind == "smart":
            rows = [["id", "text"], *map(list, smart.records(self._lines(source)))]
            return tabular.cell_rows(source.name, rows, ["text", *wanted[1:]])
        return tabular.csv_rows(source, self._lines(source), wanted, self._settings)

    def warn_of_other_format(self, source: InputFile, start: str) -> bool:
        """Say so, once, if plain text looks like a format that Firth reads."""
        settings = self._settings
        if source.kind != "text" or self._warned or settings.strip or settings.format == "text":
            return False
        if self._read > 20 or not (seen := file_types.looks_like(start)):
            return False
        self._warned = 1
        dump = (
            " A Wikipedia dump also holds wiki markup, so run WikiExtractor on it first."
            if "<mediawiki" in start[:500]
            else ""
        )
        warn(
            f"{source.name} looks like {file_types.NAMES[seen]}, and its markup is being counted "
            f"as words. Pass --format={seen}, or --format=text if that is meant.{dump}"
        )
        return True

    def unwatched(self) -> Self:
        """Without its tie to a corpus, so that it can be sent to another machine."""
        self._watch = _watch_nothing
        return self

    def absorb(self, other: "FileReader") -> None:
        """Take in what another reader found in other files."""
        self._read += other._read
        self._matched |= other._matched
        self._heads |= other._heads
        self._unselected |= other._unselected
        self._scanned += other._scanned
        self._unsplit += other._unsplit
        self.decoder.mended |= other.decoder.mended
        self._annotations.absorb(other._annotations)

    def finish(self) -> None:
        if self._matched and (
            idle := [s for s in self._settings.select or () if s not in self._matched]
        ):
            warn(f"--select finds no element as {listed(map(repr, idle))}.")
        self.decoder.warn_of_mended()
        if self._heads:
            warn(
                f"Left out the running heads and page numbers of {listed(self._heads, 3)}, such "
                f"as {listed(map(repr, next(iter(self._heads.values()))), 3)}."
            )
        if self._scanned:
            fact = (
                f"There is no text in {listed(self._scanned)}: a scanned PDF holds only pictures."
            )
            self._complain(f"{fact} Run OCR on it first.", len(self._scanned) == self._read)
        if self._unsplit:
            self._complain(
                f"--split-at matches nothing in {listed(self._unsplit)}. In it, ^ is the start of "
                "a line.",
                len(self._unsplit) == self._read,
            )
        if self._unselected:
            self._complain(
                f"--select matches nothing in {listed(self._unselected)}. The elements are: "
                f"{next(iter(self._unselected.values()))}.",
                len(self._unselected) == self._read,
            )
        self._annotations.check()

    @staticmethod
    def _complain(message: str, fatal: bool) -> None:
        if fatal:
            raise InputError(message)
        warn(message)

    def _blocks(self, source: InputFile) -> Iterator[str]:
        for block in self.decoder.blocks(source):
            self._watch(len(block))
            yield block

    def _lines(self, source: InputFile) -> Iterator[str]:
        return chain.from_iterable(
            layout.whole_lines(layout.as_lines(self._blocks(source), "line"))
        )

    def _bytes(self, source: InputFile) -> Iterator[bytes]:
        with source.open() as file:
            while block := file.read(_XML_BLOCK):
                self._watch(len(block))
                yield block

    def _paragraphs(self, source: InputFile) -> Iterator[str]:
        if source.kind == "docx":
            yield from word.paragraphs(source)
        else:
            yield from (row[0] for row in self._elements(source, ()))

    def _elements(self, source: InputFile, fields: Sequence[str]) -> Iterator[tabular.Row]:
        """XML declares its own encoding."""
        html, select = source.kind == "html", self._settings.select or ()
        blocks = self._blocks(source) if html else self._bytes(source)
        try:
            yield from element_rows(
                source.name,
                blocks,
                self._annotations,
                html=html,
                select=select,
                fields=fields,
                matched=self._matched,
            )
        except NothingSelectedError as error:
            self._unselected[source.name] = error.args[1]
