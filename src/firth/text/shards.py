"""Cut a corpus into parts that other machines can read by themselves. The data fixes the cuts."""

import codecs
import copy
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any

from firth.engines.arrays import spans
from firth.settings import Options, Reading
from firth.storage.compression import suffixes
from firth.text import books
from firth.text.corpus import Corpus
from firth.text.decoding import Decoder
from firth.text.files import Files
from firth.text.inputs import InputFile, Opener
from firth.text.opening import Items

# Shards repeat each other's cells, which must then travel and be added, so they are large.
SHARD_BYTES = 1 << 26
# Every shard sends cells to every band of rows, so a large corpus gets larger shards.
_USUAL_SHARDS = 256
_BYTES_PER_TOKEN = 6


def shards_of(corpus: Corpus) -> Iterator[Callable[[], Corpus]]:
    """Functions that can be pickled, and that each open a run of whole documents."""
    if not isinstance(corpus, Files) or any(source.label == "stdin" for source in corpus.sources):
        return _sent(corpus)
    corpus.listing.warn_of_skipped()
    return _named(corpus)


def _named(files: Files) -> Iterator[Callable[[], Corpus]]:
    total = sum(source.size for source in files.sources)
    size = 1 + total // min(1 + total // SHARD_BYTES, _USUAL_SHARDS)
    held: list[InputFile] = []
    filled = 0
    for source in files.sources:
        for part in [source] if files.dehyphenate else _parts(source, files.settings, size):
            held.append(part)
            if (filled := filled + part.size) >= size:
                yield partial(_itself, _with_only(files, held))
                held, filled = [], 0
    if held:
        yield partial(_itself, _with_only(files, held))


def _sent(corpus: Corpus) -> Iterator[Callable[[], Corpus]]:
    """Documents that only this process can read travel with their task."""
    settings = Options({"sentences": corpus.settings.sentences})
    held: list[Any] = []
    filled = 0
    for batch in corpus.batches():
        held += batch.documents
        filled += sum(map(len, batch.documents)) * (_BYTES_PER_TOKEN if corpus.tokenised else 1)
        if filled >= SHARD_BYTES:
            yield partial(Items, held, settings)
            held, filled = [], 0
    if held:
        yield partial(Items, held, settings)


def _parts(source: InputFile, settings: Reading, size: int) -> list[InputFile]:
    plain = (
        source.kind == "text"
        and not suffixes(source.name)[1]
        and not (settings.strip or settings.split_at)
    )
    if not plain or codecs.lookup(settings.encoding).name != "utf-8" or source.size <= size:
        return [source]
    try:
        start = books.with_start(Decoder(settings).blocks(source))[0]
    except UnicodeError:
        # The worker that reads the file says what is wrong with it.
        return [source]
    by_line = settings.documents == "line" or (
        settings.documents == "auto" and not books.is_wrapped(start)
    )
    if not by_line or (books.has_licence(start) and not settings.keep_licence):
        return [source]
    return [
        source._replace(
            size=part.stop - part.start, raw=partial(_lines_in, source.raw, part), is_part=True
        )
        for part in spans(source.size, size)
    ]


def _lines_in(raw: Opener, part: slice) -> BytesIO:
    """The lines that start within these bytes."""
    with raw() as file:
        if part.start:
            file.seek(part.start - 1)
            file.readline()
        text = file.read(max(part.stop - file.tell(), 0))
        if text and not text.endswith(b"\n"):
            text += file.readline()
    # A line feed first, so that no line is mistaken for the signature of another kind of file.
    return BytesIO((b"\n" if part.start else b"") + text)


def _with_only(files: Files, sources: list[InputFile]) -> Files:
    shard = copy.copy(files)
    shard.listing = copy.copy(files.listing)
    shard.sources = shard.listing.sources = sources
    shard.listing.skipped, shard.is_shard = {}, True
    return shard


def _itself(files: Files) -> Files:
    return files
