"""Split bytes into pieces at separators, and give each distinct piece a number."""

import numpy as np

from firth.engines.arrays import Array, frozen
from firth.kernels.jit import Integer, inline, kernel
from firth.kernels.simd import load_eight, prefetch, trailing_zeros

# What a byte is, in the table that `intern` takes. Separators are at most 0x20.
PART, SPACE, MARK = 0, 1, 2
# `intern` reads eight bytes at a time, so its text must end in this padding.
PADDING = b" " * 8

_ONES = np.uint64(0x0101010101010101)
_HIGH_BITS = np.uint64(0x8080808080808080)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ONE = np.uint64(1)
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)
# The shape of the scratch array in which `intern` queues pieces.
QUEUE = 64, 5


@inline
def _piece_end(text: Array, at: Integer, kinds: Array) -> Integer:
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
def _same_tail(known: Array, a: Integer, text: Array, b: Integer, length: int) -> bool:
    for at in range(8, length - 8, 8):
        if load_eight(known, a + at) != load_eight(text, b + at):
            return False
    return bool(load_eight(known, a + length - 8) == load_eight(text, b + length - 8))


@kernel
def intern(
    text: Array,
    kinds: Array,
    slots: Array,
    places: Array,
    ids: Array,
    distinct: Array,
    queue: Array,
    known: int,
    used: Integer,
) -> tuple[int, int, int]:
    """Number the pieces of `text` in order of first appearance; a mark is number 0.

    `slots` is a hash table of pieces 1 to `known`, a power of two long. A slot has a piece's first
    eight bytes, then its length and its number. `distinct` spells the pieces in its first `used`
    bytes, a space after each, and `places` says where. Writes the numbers to `ids`. Returns how
    many, or -1 when `places` is too short, and the new `known` and `used`.
    """
    shift = np.uint64(64) - trailing_zeros(np.uint64(len(slots)))
    wrap, flat = np.uint64(len(slots) - 1), slots.reshape(-1)
    end = len(text) - 8
    at: Integer = 0
    written = 0
    while at < end:
        # Find several pieces before looking up any, so that their slots are fetched together.
        queued = 0
        while at < end and queued < len(queue):
            kind = kinds[text[np.uint64(at)]]
            if kind != PART:
                ids[np.uint64(written)] = 0
                written += kind == MARK
                at += 1
                continue
            start: Integer = at
            at = _piece_end(text, at, kinds)
            length: Integer = at - start
            head = load_eight(text, start) & (
                ~np.uint64(0) >> np.uint64(64 - 8 * (length if length < 8 else 8))
            )
            slot = _hash(text, start, length, head) >> shift
            prefetch(flat, np.int64(slot) * 2)
            row = np.uint64(queued)
            queue[row, 0], queue[row, 1], queue[row, 2] = head, slot, start
            queue[row, 3], queue[row, 4] = length, written
            queued += 1
            written += 1
            # Most pieces end in one space; stepping over it here saves a mispredicted branch.
            at += text[np.uint64(at)] == 32
        for item in range(queued):
            head, slot = queue[item, 0], queue[item, 1]
            start, length = np.int64(queue[item, 2]), np.int64(queue[item, 3])
            while True:
                number = slots[slot, 1] & _LOW_HALF
                if (slots[slot, 0] == head) & (slots[slot, 1] >> _HALF == np.uint64(length)):
                    if length <= 8 or _same_tail(distinct, places[number], text, start, length):
                        break
                elif number == 0:
                    if known + 1 == len(places):
                        return -1, known, used
                    known += 1
                    number = np.uint64(known)
                    slots[slot, 0], slots[slot, 1] = head, np.uint64(length) << _HALF | number
                    places[number] = used
                    for offset in range(length):
                        distinct[used + offset] = text[start + offset]
                    distinct[used + length] = 32
                    used += length + 1
                    break
                slot = (slot + _ONE) & wrap
            ids[queue[item, 4]] = number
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


def tally(ids: Array, totals: Array) -> None:
    """Add each id's occurrences to its total. An id that has no total is passed over."""
    _tally(frozen(ids), totals)


@kernel
def _tally(ids: Array, totals: Array) -> None:
    for i in range(len(ids)):
        if np.uint32(ids[i]) < len(totals):
            totals[np.uint32(ids[i])] += 1
