"""Number the distinct runs of bytes between white space. The tokeniser then sees each run once."""

import numpy as np

from firth.engines.arrays import Array, with_room
from firth.kernels import interning

_FIRST_TABLE = 1 << 18


def byte_kinds(spaces: bytes, marks: bytes) -> Array:
    kinds = np.full(256, interning.PART, np.uint8)
    kinds[list(spaces)] = interning.SPACE
    kinds[list(marks)] = interning.MARK
    return kinds


LINES = byte_kinds(spaces=b" \t\r\v\f", marks=b"\n")


class PieceTable:
    """Numbers pieces from 1 in order of first appearance, over any number of texts."""

    def __init__(self, kinds: Array = LINES, slots: int = _FIRST_TABLE):
        self._kinds = kinds
        self._reset(slots)

    def add(self, text: bytes) -> tuple[Array, bytes]:
        """Each piece's number, with 0 for a mark; and the new pieces, a space after each."""
        before = self._used
        while (ids := self._intern(text)) is None:
            known = self._distinct[: self._used].tobytes()
            self._reset(4 * len(self._slots))
            self._intern(known)
        return ids, self._distinct[before : self._used].tobytes()

    def _reset(self, slots: int) -> None:
        self._slots = np.zeros((slots, 2), np.uint64)
        self._places = np.empty(slots // 2, np.int64)
        self._distinct = np.empty(0, np.uint8)
        self._known = self._used = 0

    def _intern(self, text: bytes) -> Array | None:
        padded = np.frombuffer(text + interning.PADDING, np.uint8)
        self._distinct = with_room(self._distinct, self._used, len(padded))
        ids = np.empty(len(padded), np.int32)
        table, queue = (
            (self._kinds, self._slots, self._places),
            np.empty(interning.QUEUE, np.uint64),
        )
        written, self._known, self._used = interning.intern(
            padded, *table, ids, self._distinct, queue, self._known, self._used
        )
        if written < 0:
            return None
        ids.resize(written, refcheck=False)
        return ids


def find_pieces(text: bytes, kinds: Array = LINES) -> tuple[Array, bytes]:
    """Number one text by itself. Its table is small enough to stay in cache."""
    return PieceTable(kinds, min(_FIRST_TABLE, 4 << len(text).bit_length())).add(text)
