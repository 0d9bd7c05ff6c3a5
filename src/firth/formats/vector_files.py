"""Open word2vec's text and binary files, GloVe's text, fastText's .vec, and tables."""

import codecs
import re
import zipfile
from collections.abc import Callable, Iterator, Set
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np

from firth.engines.arrays import Array
from firth.engines.budget import Budget
from firth.errors import InputError, listed, plural, warn
from firth.formats.vector_rows import ParsedRows, binary_rows, count_numbers, fields_of, text_rows
from firth.formats.vector_tables import table_reader
from firth.settings import Decoding
from firth.settings.vectors import MAX_DIM
from firth.storage.compression import unpacked
from firth.storage.files import reading

K = TypeVar("K", str, bytes)

MAX_ROWS = 100_000_000

CHUNK = 1 << 22
_HEADER = re.compile(rb"[ \t]*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_OTHERS = {
    b"\xba\x16\x4f\x2f": "a whole fastText model. Use its .vec file",
    b"\x93NUMPY": "a NumPy array, which has no words. In Python, load it with "
    "firth.Model.from_vectors(words, numpy.load(path))",
    b"\x80": "a pickle, which Firth never opens. In gensim, use save_word2vec_format",
    b"\xff\xfe": "UTF-16. Pass --encoding=utf-16",
    b"\xfe\xff": "UTF-16. Pass --encoding=utf-16",
    b"\x1f\x8b": "compressed. Give it the suffix .gz",
}


def read_vectors(
    path: Path, decoding: Decoding, max_words: int | None, wanted: Set[str] | None = None
) -> tuple[list[str], Array]:
    """With `max_words`, the rest of the file is not read.

    With `wanted`, only the rows are kept whose words, in lower case, are among those.
    """
    with _opened(path) as file:
        start = file.read(CHUNK)
        if (read := table_reader(path, start, decoding)) is not None:
            with _opened(path) as table:
                return _without_repeats(path, *_gathered(path, read(table), str, max_words, wanted))
        chunks: Iterator[bytes] = chain([start], iter(lambda: file.read(CHUNK), b""))
        if b"\0" in "a".encode(decoding.encoding):
            chunks = _narrowed(path, chunks, decoding)
            decoding = Decoding()
        blocks = _blocks(str(path), chunks, len(wanted) if wanted else max_words)
        spell = partial(bytes.decode, encoding=decoding.encoding, errors="replace")
        keys, vectors = _gathered(path, blocks, spell, max_words, wanted)
    if b" " in keys:
        warn(f"{path} has a row with no word, which is kept under a space.")
    return _without_repeats(path, _decoded(path, keys, decoding), vectors)


def _gathered(
    path: Path,
    blocks: Iterator[tuple[list[K], Array]],
    spell: Callable[[K], str],
    max_words: int | None,
    wanted: Set[str] | None,
) -> tuple[list[K], Array]:
    keys, values, dim = list[K](), bytearray(), 0
    for block_keys, block in blocks:
        dim = block.shape[1] if block_keys else dim
        if wanted is not None:
            kept = [at for at, key in enumerate(block_keys) if spell(key).lower() in wanted]
            block_keys, block = [block_keys[at] for at in kept], block[kept]
        keys += block_keys
        values += block.tobytes()
        if max_words is not None and len(keys) >= max_words:
            break
    if not dim:
        raise InputError(f"{path} holds no vectors.")
    return keys[:max_words], np.frombuffer(values, np.float32).reshape(-1, dim)[:max_words]


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    with reading(path), ExitStack() as stack:
        file: Any = stack.enter_context(unpacked(stack.enter_context(path.open("rb")), str(path)))
        if path.suffix.lower() == ".zip":
            try:
                archive = stack.enter_context(zipfile.ZipFile(file))
                names = [n for n in archive.namelist() if n[-1:] != "/" and "__MACOSX" not in n]
                if len(names) != 1:
                    raise InputError(f"{path} holds {listed(names) or 'nothing'}. Unpack one file.")
                file = stack.enter_context(archive.open(names[0]))
            except (RuntimeError, UnicodeError) as error:
                raise InputError(f"Cannot read {path}: {error}. Unpack it first.") from error
        yield file


def _narrowed(path: Path, chunks: Iterator[bytes], decoding: Decoding) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(chunks, decoding.encoding, decoding.encoding_errors):
            yield text.encode()
    except UnicodeError as error:
        raise InputError(f"{path} is not {decoding.encoding}. Check --encoding.") from error


def _blocks(name: str, chunks: Iterator[bytes], max_words: int | None) -> Iterator[ParsedRows]:
    """The rows of a text or binary file. Once all are read, they are checked against any header."""
    top = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    for magic, what in _OTHERS.items():
        if top.startswith(magic):
            raise InputError(f"{name} is {what}.")
    # Older models have no signature, and start with small numbers of four bytes.
    if top[2:4] == top[6:8] == top[10:12] == b"\0\0":
        raise InputError(f"{name} is binary: perhaps a whole fastText model. Use its .vec file.")
    if b"\n" not in top and not _CONTROL.search(top):
        top, chunks = top.replace(b"\r", b"\n"), (chunk.replace(b"\r", b"\n") for chunk in chunks)
    body = top.lstrip(b"\r\n")
    line = 1 + top.count(b"\n", 0, len(top) - len(body))
    header = _HEADER.match(body)
    body = body[header.end() :] if header else body
    numbers = count_numbers(fields_of(body.lstrip(b"\r\n").partition(b"\n")[0]))
    rows, dim = (int(header[1]), int(header[2])) if header else (None, numbers)
    if not dim:
        raise InputError(
            f"{name} is neither a Firth folder nor a vector file, in which a line has a word and "
            f"then numbers, with spaces between. It starts {top[:40].decode(errors='replace')!r}."
        )
    if dim > MAX_DIM or (rows or 0) > MAX_ROWS:
        size = plural(dim, "dimension") if dim > MAX_DIM else plural(rows or 0, "row")
        raise InputError(
            f"{name} has {size}, and Firth takes {MAX_ROWS:,} rows of {MAX_DIM:,} at most."
        )
    if rows is None:
        yield from text_rows(name, chain([body], chunks), dim, line)
        return
    wanted = min(rows, max_words or rows)
    what = f"{name}, with {plural(wanted, 'row')} of {dim:,} by its header,"
    Budget().require(wanted * (2 * dim + 100), what, "load fewer with --max-words")
    sample = body.partition(b" ")[2][: 4 * dim]
    if numbers < dim and (
        _CONTROL.search(body, 0, 4096) or not sample.partition(b"\n")[0].isascii()
    ):
        blocks = binary_rows(name, chain([body], chunks), dim, rows)
    else:
        blocks = text_rows(name, chain([body], chunks), dim, line + 1)
    found, last = 0, b""
    for keys, block in blocks:
        found, last = found + len(keys), keys[-1] if keys else last
        yield keys, block
    # Stanford's header leaves out its last row.
    if rows not in (found, found - (last == b"<unk>")):
        raise InputError(
            f"{name}: the header on line 1 says {plural(rows, 'row')}, and there are {found:,}."
        )


def _decoded(path: Path, keys: list[bytes], decoding: Decoding) -> list[str]:
    words, mended = [], 0
    for row, key in enumerate(keys, 1):
        try:
            words.append(key.decode(decoding.encoding))
        except UnicodeError as error:
            if decoding.encoding_errors == "strict":
                raise InputError(
                    f"{path}, row {row:,}: the key {key[:40]!r} is not "
                    f"{decoding.encoding.upper()}. Name the encoding with --encoding, or go on "
                    "with --encoding-errors=replace."
                ) from error
            words.append(key.decode(decoding.encoding, decoding.encoding_errors))
            mended += 1
    if mended:
        warn(f"{plural(mended, 'key')} of {path} did not decode, and lost those bytes.")
    return words


def _without_repeats(path: Path, words: list[str], vectors: Array) -> tuple[list[str], Array]:
    first: dict[str, int] = {}
    repeats = [word for row, word in enumerate(words) if first.setdefault(word, row) != row]
    if not repeats:
        return words, vectors
    shown = listed((f"{word!r:.40}" for word in repeats), 5)
    warn(f"{path} has duplicate keys, of which the first is kept: {shown}.")
    return list(first), vectors[list(first.values())]
