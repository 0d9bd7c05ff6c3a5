"""Split bytes into pieces at separators, and give each distinct piece a number."""

import numpy as np

from firth.arrays import Array
from firth.kernels.jit import Index, inline, kernel
from firth.kernels.simd import load_eight, trailing_zeros

# What a byte is, in the table that `intern` takes. Separators are at most 0x20.
PART, SPACE, MARK = 0, 1, 2
# `intern` reads eight bytes at a time, so its text must end in this padding.
PADDING = b" " * 8

_ONES = np.uint64(0x0101010101010101)
_HIGH_BITS = np.uint64(0x8080808080808080)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ONE = np.uint64(1)


@inline
def _piece_end(text: Array, at: Index, kinds: Array) -> Index:
    while True:
        eight = load_eight(text, at)
        # The lowest set bit belongs to the first byte below 0x21.
        low = (eight - _ONES * np.uint64(0x21)) & ~eight & _HIGH_BITS
        if low == 0:
            at += 8
            continue
        at += np.int64(trailing_zeros(low) >> np.uint64(3))
        if kinds[text[np.uint64(at)]] != PART:
            return at
        at += 1


@inline
def _hash(text: Array, start: int, length: int, head: np.uint64) -> np.uint64:
    mixed = head * _MIXER
    if length > 8:
        for at in range(start + 8, start + length - 8, 8):
            mixed = (mixed ^ (mixed >> np.uint64(32)) ^ load_eight(text, at)) * _MIXER
        mixed = (mixed ^ (mixed >> np.uint64(32)) ^ load_eight(text, start + length - 8)) * _MIXER
    return mixed


@inline
def _same_tail(text: Array, a: Index, b: Index, length: int) -> bool:
    for at in range(8, length - 8, 8):
        if load_eight(text, a + at) != load_eight(text, b + at):
            return False
    return bool(load_eight(text, a + length - 8) == load_eight(text, b + length - 8))


@kernel
def intern(
    text: Array, kinds: Array, slots: Array, entries: Array, ids: Array, distinct: Array
) -> tuple[int, int, int]:
    """Number the pieces of `text` from 1 in order of first appearance; a mark is number 0.

    `slots` is a zeroed hash table, a power of two long. `entries` has a row of scratch for each
    distinct piece and is at most half as long. Writes the numbers to `ids`, and the distinct
    pieces, each followed by a space, to `distinct`. Returns how many ids, distinct pieces and
    bytes were written, or -1 ids when `entries` is too short.
    """
    shift = np.uint64(64) - trailing_zeros(np.uint64(len(slots)))
    wrap = np.uint64(len(slots) - 1)
    end = len(text) - 8
    at = written = known = used = 0
    while at < end:
        kind = kinds[text[np.uint64(at)]]
        if kind != PART:
            if kind == MARK:
                ids[written] = 0
                written += 1
            at += 1
            continue
        start = at
        at = _piece_end(text, at, kinds)
        length = at - start
        head = load_eight(text, start) & (~np.uint64(0) >> np.uint64(64 - 8 * min(length, 8)))
        slot = _hash(text, start, length, head) >> shift
        while True:
            number = slots[slot]
            if number == 0:
                known += 1
                if known == len(entries):
                    return -1, 0, 0
                number = slots[slot] = known
                entries[known, 0] = head
                entries[known, 1] = length
                entries[known, 2] = start
                for offset in range(length):
                    distinct[used + offset] = text[start + offset]
                distinct[used + length] = 32
                used += length + 1
                break
            if (
                entries[number, 0] == head
                and entries[number, 1] == np.uint64(length)
                and (length <= 8 or _same_tail(text, np.int64(entries[number, 2]), start, length))
            ):
                break
            slot = (slot + _ONE) & wrap
        ids[np.uint64(written)] = number
        written += 1
        # Most pieces end in one space; stepping over it here saves a mispredicted branch.
        at += text[np.uint64(at)] == 32
    return written, known, used


@kernel
def expand(ids: Array, starts: Array, stops: Array, tokens: Array, out: Array) -> None:
    """Replace each id by its run of `tokens`."""
    written = np.uint64(0)
    for i in range(len(ids)):
        piece = np.uint32(ids[i])
        for at in range(starts[piece], stops[piece]):
            out[written] = tokens[np.uint64(at)]
            written += _ONE


@kernel
def tally(ids: Array, totals: Array) -> None:
    """Add each id's occurrences to its total."""
    for i in range(len(ids)):
        totals[np.uint32(ids[i])] += 1
