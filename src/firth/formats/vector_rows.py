"""The rows of a text or binary vector file, a block of keys and values at a time."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from firth.data.tokenizer import MAX_TOKEN_LENGTH
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.settings.vectors import MAX_DIM

ParsedRows = tuple[list[bytes], Array]

MAX_KEY_BYTES = 4 * MAX_TOKEN_LENGTH
_MAX_LINE = MAX_KEY_BYTES + 64 * MAX_DIM
# Less than this is parsed sooner than the compiled parser is loaded.
COMPILED_FROM = 1 << 21
_NUMBER = re.compile(
    rb"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)", re.IGNORECASE
)


def fields_of(line: bytes) -> list[bytes]:
    """Split at spaces and tabs only: published keys hold every other kind of white space."""
    return list(filter(None, line.rstrip(b" \t\r").replace(b"\t", b" ").split(b" ")))


def count_numbers(fields: list[bytes]) -> int:
    """How many fields at the end are numbers, the first being a key whatever it looks like."""
    words = (at for at in range(len(fields) - 1, 0, -1) if not _NUMBER.fullmatch(fields[at]))
    return max(0, len(fields) - 1 - next(words, 0))


def text_rows(name: str, chunks: Iterable[bytes], dim: int, line: int) -> Iterator[ParsedRows]:
    """`line` is the number of the first line."""

    def parse(block: tuple[int, bytes]) -> ParsedRows:
        first, text = block
        # Each value takes two bytes, so short lines must not be given a whole row each.
        if len(text) < COMPILED_FROM or 2 * dim * text.count(b"\n") > len(text):
            numbered = enumerate(text.split(b"\n"), first)
            rows = [_row(name, at, row, dim, at == line) for at, row in numbered if row.strip()]
            return [key for key, _ in rows], np.array([v for _, v in rows], np.float32)
        return _compiled(name, first, text, dim, line)

    with Workers() as workers:
        yield from workers.stream(parse, _whole_lines(name, chunks, line))


def binary_rows(name: str, chunks: Iterable[bytes], dim: int, rows: int) -> Iterator[ParsedRows]:
    rest, done, width = b"", 0, 4 * dim
    for chunk in chunks:
        text, at, keys, values = rest + chunk, 0, [], []
        while 0 <= (space := text.find(b" ", at, at + MAX_KEY_BYTES + 2)) < len(text) - width:
            keys.append(text[at:space].removeprefix(b"\n"))
            values.append(text[space + 1 : (at := space + 1 + width)])
        block = np.frombuffer(b"".join(values), "<f4").reshape(-1, dim)
        finite = np.isfinite(block).all(axis=1)
        if not finite.all():
            raise InputError(f"{name}, row {done + finite.argmin() + 1:,}: a value is not finite.")
        yield keys, block
        rest, done = text[at:], done + len(keys)
        if len(rest) > MAX_KEY_BYTES + 2 + width:
            raise InputError(
                f"{name}, row {done + 1:,}: no key ends within {MAX_KEY_BYTES:,} bytes."
            )
    if rest.strip():
        raise InputError(
            f"{name} is cut off in row {done + 1:,}: the header says {plural(rows, 'row')} of "
            f"{plural(dim, 'value')}, and {done:,} are whole."
        )


def _whole_lines(name: str, chunks: Iterable[bytes], line: int) -> Iterator[tuple[int, bytes]]:
    rest = b""
    for chunk in chunks:
        if cut := chunk.rfind(b"\n") + 1:
            yield line, b"".join([rest, memoryview(chunk)[:cut]])
            line, rest = line + chunk.count(b"\n"), b""
        rest += chunk[cut:]
        if len(rest) > _MAX_LINE:
            raise InputError(f"{name}, line {line:,}: longer than {_MAX_LINE:,} bytes.")
    yield line, rest + b"\n"


def _compiled(name: str, first: int, text: bytes, dim: int, top: int) -> ParsedRows:
    from firth.kernels.decimals import parse_rows

    raw = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(raw == ord("\n"))
    key_ends, values = np.empty(len(ends), np.int64), np.empty((len(ends), dim), np.float32)
    parse_rows(raw, ends, key_ends, values)
    keys, kept, start = [], [], 0
    for row, (key_end, end) in enumerate(zip(key_ends.tolist(), ends.tolist(), strict=True)):
        if 0 < key_end <= start + MAX_KEY_BYTES:
            keys.append(text[start:key_end])
            kept.append(row)
        elif text[start:end].strip():
            key, values[row] = _row(name, first + row, text[start:end], dim, first + row == top)
            keys.append(key)
            kept.append(row)
        start = end + 1
    return keys, values if len(kept) == len(values) else values[kept]


def _row(name: str, number: int, line: bytes, dim: int, is_first: bool) -> tuple[bytes, Array]:
    """The last `dim` fields are the values, so a key may hold spaces, as "route 66" does."""
    fields = fields_of(line)
    if not is_first and line[:1] == b" " and len(fields) == dim:
        fields.insert(0, b" ")
    found, where = count_numbers(fields), f"{name}, line {number:,}"
    if found < dim or (found > dim and (is_first or not fields[-dim - 1].isdigit())):
        stray = fields[-found - 1].decode(errors="replace")
        after = f" after {stray!r:.40}" if fields else ""
        raise InputError(f"{where}: expected {plural(dim, 'number')}, and found {found:,}{after}.")
    key = b" ".join(fields[:-dim])
    if len(key) > MAX_KEY_BYTES or b"\r" in key:
        raise InputError(
            f"{where}: the key is over {MAX_KEY_BYTES:,} bytes, or holds a carriage return. "
            "Lines must end in a line feed."
        )
    with np.errstate(over="ignore"):
        values = np.array(list(map(float, fields[-dim:]))).astype(np.float32)
    if not np.isfinite(values).all():
        raise InputError(f"{where}: a value is not finite in single precision.")
    return key, values
