"""Number the distinct runs of bytes between white space. The tokeniser then sees each run once."""

from typing import NamedTuple

import numpy as np

from firth.arrays import Array
from firth.kernels import interning

_FIRST_TABLE = 1 << 18


def byte_kinds(spaces: bytes, marks: bytes) -> Array:
    kinds = np.full(256, interning.PART, np.uint8)
    kinds[list(spaces)] = interning.SPACE
    kinds[list(marks)] = interning.MARK
    return kinds


LINES = byte_kinds(spaces=b" \t\r\v\f", marks=b"\n")


class Pieces(NamedTuple):
    """`ids` counts pieces from 1, with 0 for a mark. `distinct` spells them, a space after each."""

    ids: Array
    distinct: bytes
    size: int


def find_pieces(text: bytes, kinds: Array = LINES, expected: int = 0) -> Pieces:
    """`expected` is a guess at the number of distinct pieces, to save growing the hash table."""
    padded = np.frombuffer(text + interning.PADDING, np.uint8)
    ids = np.empty(len(padded), np.int32)
    distinct = np.empty(len(padded), np.uint8)
    table = max(min(_FIRST_TABLE, 1 << len(padded).bit_length()), 1 << expected.bit_length())
    while True:
        slots, entries = np.zeros(table, np.int32), np.empty((table // 2, 3), np.uint64)
        written, size, used = interning.intern(padded, kinds, slots, entries, ids, distinct)
        if written >= 0:
            return Pieces(ids[:written].copy(), distinct[:used].tobytes(), size)
        table *= 4
