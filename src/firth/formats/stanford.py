"""The files of Stanford's GloVe programs.

Their words are bytes in no stated encoding. Here each byte is the Latin-1 character of its value.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from firth.data.sparse import RowBlock
from firth.engines.arrays import Array, spans
from firth.errors import InputError, plural, warn
from firth.storage.files import reading

RECORD = np.dtype([("word1", "<i4"), ("word2", "<i4"), ("value", "<f8")])
UNKNOWN = "<unk>"
ENCODING = "latin-1"

# Stanford compares C strings of signed bytes, so non-ASCII sorts first, even before a word's end.
_SIGNED = bytes(byte ^ 0x80 for byte in range(256))
_RAREST = 100


def readable(word: str) -> str:
    return repr(word.encode(ENCODING).decode(errors="replace"))[:80]


def vocabulary_lines(counts: dict[str, int], min_count: int, max_vocab: int) -> bytes:
    """vocab.txt: by falling count, and ties as Stanford breaks them."""
    entries = [(word.encode(ENCODING), n) for word, n in counts.items() if n >= min_count]
    if 0 < max_vocab < len(entries):
        last = sorted((n for _, n in entries), reverse=True)[max_vocab - 1]
        entries.sort(key=lambda entry: (-entry[1], _bucket(entry[0]) if entry[1] == last else 0))
        del entries[max_vocab:]
    entries.sort(key=lambda entry: (-entry[1], (entry[0] + b"\0").translate(_SIGNED)))
    return b"".join(b"%s %d\n" % entry for entry in entries)


def _bucket(word: bytes) -> int:
    """A word's place in Stanford's hash table, which decides who stays when a tie is cut."""
    mixed = 1159241
    for byte in word:
        mixed = (mixed ^ ((mixed << 5) + (byte ^ 0x80) - 0x80 + (mixed >> 2))) % 2**32
    return mixed % 2**20


def read_vocabulary(path: Path) -> list[str]:
    with reading(path):
        lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\t", b" ").splitlines()
    words: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        fields = [field.decode(ENCODING) for field in line.split(b" ") if field]
        if not fields:
            continue
        if len(fields) != 2 or not fields[1].isdecimal():
            found = readable(line.decode(ENCODING))
            raise InputError(f"{path}, line {number}: expected a word and its count, not {found}.")
        if (first := words.setdefault(fields[0], number)) != number:
            raise InputError(
                f"{path}, line {number}: {readable(fields[0])} is on line {first} too."
            )
    if not words:
        raise InputError(f"{path} lists no words.")
    return list(words)


def records_of(block: RowBlock) -> Array:
    records = np.empty(len(block.data), RECORD)
    records["word1"] = 1 + np.repeat(np.arange(block.start, block.stop), np.diff(block.indptr))
    records["word2"] = 1 + block.indices
    records["value"] = block.data
    return records


def as_records(content: bytes, name: object) -> Array:
    if len(content) % RECORD.itemsize:
        raise InputError(
            f"{name} is cut short, or is not a co-occurrence file: its {len(content):,} bytes are "
            f"not a whole number of {RECORD.itemsize}-byte records."
        )
    return np.frombuffer(content, RECORD)


def read_cells(path: Path, size: int) -> tuple[Array, Array, Array]:
    """Rows and columns from 0, and counts, in the file's order."""
    with reading(path):
        records = as_records(path.read_bytes(), path)
    first, second, values = (records[name] for name in RECORD.names or ())
    for wrong, problem in (
        ((first > size) | (second > size), f"a word beyond the vocabulary's {size:,}"),
        (~((values >= 0) & (values < np.inf)), "a count that is negative or no number"),
    ):
        if wrong.any():
            at = int(wrong.argmax())
            raise InputError(
                f"{path}, record {at + 1:,}: {records[at].tolist()} has {problem}. "
                "Were the two files made together?"
            )
    usable = (first > 0) & (second > 0) & (values > 0)
    if not usable.any():
        raise InputError(f"{path} holds no co-occurrences.")
    if not usable.all():
        skipped = plural(int(np.count_nonzero(~usable)), "record")
        warn(f"Skipped {skipped} of {path} with a count of 0 or a word number below 1.")
        first, second, values = first[usable], second[usable], values[usable]
    return first - 1, second - 1, values


def read_parameters(path: Path, size: int, dim: int) -> Array:
    """The binary layout: words and then contexts, each row a vector and then its bias."""
    with reading(path):
        found, wanted = path.stat().st_size, 8 * 2 * size * (dim + 1)
        if found != wanted:
            raise InputError(
                f"{path} has {found:,} bytes, but {plural(size, 'word')} at -vector-size {dim} "
                f"take {wanted:,}."
            )
        values = np.fromfile(path, "<f8").reshape(2, size, dim + 1)
    if not (values.min() > -1e30 and values.max() < 1e30):
        raise InputError(f"{path} holds values that are too large, or are not numbers.")
    return values.astype(np.float32)


def write_binary(file: BinaryIO, parameters: Array) -> None:
    for side in parameters:
        file.write(side.astype("<f8").data)


def write_text(
    file: BinaryIO, words: list[str], parameters: Array, model: int, *, unknown: bool
) -> None:
    """Model 0 has w, b, c and b'; model 1 has w; any other has w + c."""
    both = parameters.astype(np.float64)
    if model == 0:
        rows = np.hstack(list(both))
    else:
        rows = both[0, :, :-1] if model == 1 else both[0, :, :-1] + both[1, :, :-1]
    file.writelines(_lines(words, rows))
    if unknown:
        file.writelines(_lines([UNKNOWN], rows[-_RAREST:].mean(axis=0, keepdims=True)))


def _lines(words: list[str], rows: Array) -> Iterator[bytes]:
    line = b"%s" + b" %f" * rows.shape[1] + b"\n"
    for part in spans(len(words), 1000):
        for word, row in zip(words[part], rows[part].tolist(), strict=True):
            yield line % (word.encode(ENCODING), *row)
