"""Cut a corpus into parts that other machines can read by themselves."""

import codecs
import copy
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import pairwise
from typing import Any, BinaryIO

from firth.errors import InputError
from firth.settings import Options, Reading
from firth.storage.compression import suffixes
from firth.text import books, file_types, tabular
from firth.text.corpus import Corpus
from firth.text.decoding import Decoder
from firth.text.files import Files
from firth.text.inputs import InputFile, Opener, Part
from firth.text.opening import Items

# Less text than this is not worth a task of its own.
SMALLEST_SHARD = 1 << 20
_BYTES_PER_TOKEN = 6
_BLOCK = 1 << 22


def can_be_named(files: Files) -> bool:
    return all(source.label != "stdin" for source in files.sources)


def named_shards(files: Files, threads: int, largest: int, *, split: bool) -> list[Files]:
    """As many for each thread, of at most about `largest` bytes. `split` allows cutting a file."""
    total = sum(source.size for source in files.sources)
    size = max(-(-total // (threads * (total // (threads * largest) + 1))), SMALLEST_SHARD)
    shards: dict[int, list[InputFile]] = {}
    start = 0
    for source in files.sources:
        for part in _parts(source, start, size, files) if split else [source]:
            shards.setdefault((start + part.size // 2) // size, []).append(part)
            start += part.size
    return [_with_only(files, sources) for sources in shards.values()]


def sent_shards(corpus: Corpus, size: int) -> Iterator[Callable[[], Corpus]]:
    """Functions that can be pickled, and that each hold a run of whole documents."""
    settings = Options({"sentences": corpus.settings.sentences})
    held: list[Any] = []
    filled = 0
    for batch in corpus.batches():
        held += batch.documents
        filled += sum(map(len, batch.documents)) * (_BYTES_PER_TOKEN if corpus.tokenised else 1)
        if filled >= size:
            yield partial(Items, held, settings)
            held, filled = [], 0
    if held:
        yield partial(Items, held, settings)


def _parts(source: InputFile, start: int, size: int, files: Files) -> list[InputFile]:
    """A file that starts so far into the corpus, cut near each multiple of `size`."""
    near, settings = range(size - start % size, source.size, size), files.settings
    if not near or source.size < SMALLEST_SHARD or suffixes(source.name)[1]:
        return [source]
    try:
        if source.kind == "parquet":
            return _of_parquet(source, near)
        if codecs.lookup(settings.encoding).name not in ("utf-8", "utf-8-sig"):
            return [source]
        top = books.with_start(Decoder(settings).blocks(source))[0]
    except (UnicodeError, InputError):
        # The worker that reads the file says what is wrong with it.
        return [source]
    if source.kind == "jsonl":
        return _cut(source, near, _end_of_line, Part("line"))
    if source.kind in ("csv", "tsv") and tabular.starts_with_header(top, source.kind, settings):
        end = _end_of_line if settings.raw_quotes else _end_of_record
        return _cut(source, near, end, Part("line"), header=True)
    if source.kind != "text" or settings.strip or settings.split_at or files.dehyphenate:
        return [source]
    documents = _documents_in(top, settings)
    ends = {"line": _end_of_line, "paragraph": _end_of_paragraph}
    return _cut(source, near, ends[documents], Part(documents)) if documents in ends else [source]


def _documents_in(top: str, settings: Reading) -> str:
    """What a document is in plain text that starts so. It is "file" if a part could not tell."""
    if books.has_licence(top) and not settings.keep_licence:
        return "file"
    if settings.documents != "auto":
        return settings.documents
    if not books.is_wrapped(top):
        return "line"
    return "file" if books.lacks_paragraphs(top) or file_types.looks_like(top) else "paragraph"


def _cut(
    source: InputFile,
    near: range,
    end: Callable[[BinaryIO, int], object],
    part: Part,
    *,
    header: bool = False,
) -> list[InputFile]:
    """`end` moves on to the end of the document in which a place lies."""
    with source.open() as file:
        # A line feed first, so that no line is mistaken for the signature of another kind of file.
        first, cuts = b"\n", [0]
        if header:
            end(file, 0)
            first = _between(source.raw, 0, file.tell(), b"").getvalue()
        for place in near:
            if place >= file.tell():
                end(file, place)
                cuts.append(file.tell())
    return [
        source._replace(
            size=stop - start,
            raw=partial(_between, source.raw, start, stop, first if start else b""),
            part=part,
        )
        for start, stop in pairwise([*cuts, source.size])
        if start < stop
    ]


def _end_of_line(file: BinaryIO, place: int) -> None:
    file.seek(place)
    file.readline()


def _end_of_paragraph(file: BinaryIO, place: int) -> None:
    _end_of_line(file, place)
    while file.readline().strip():
        pass


def _end_of_record(file: BinaryIO, place: int) -> None:
    """From the start of a record, a line ends one if an even number of quotes precede it."""
    quotes = 0
    while block := file.read(min(place - file.tell(), _BLOCK)):
        quotes += block.count(b'"')
    while (line := file.readline()) and (quotes := quotes + line.count(b'"')) % 2:
        pass


def _between(raw: Opener, start: int, stop: int, first: bytes) -> BytesIO:
    with raw() as file:
        file.seek(start)
        return BytesIO(first + file.read(stop - start))


def _of_parquet(source: InputFile, near: range) -> list[InputFile]:
    rows, bounds = tabular.parquet_length(source), [0, *near, source.size]
    return [
        source._replace(
            size=stop - start,
            part=Part("line", range(rows * start // source.size, rows * stop // source.size)),
        )
        for start, stop in pairwise(bounds)
    ]


def _with_only(files: Files, sources: list[InputFile]) -> Files:
    shard = copy.copy(files)
    shard.listing = copy.copy(files.listing)
    shard.sources = shard.listing.sources = sources
    shard.listing.skipped, shard.is_shard = {}, True
    return shard
