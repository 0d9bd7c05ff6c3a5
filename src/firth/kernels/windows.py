"""Count co-occurrences one row at a time, with no hashing and no sorting of pairs.

A stream holds word numbers below V, V itself for a token outside the vocabulary, and a negative
mark where windows stop. It begins and ends with a mark.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import Integer, helper, inline, kernel
from firth.kernels.simd import prefetch, trailing_zeros

# Text is fetched about this many pairs before it is counted.
_AHEAD = 128
_ONE = np.uint64(1)
_SIX = np.uint64(6)
_LOW_SIX = np.uint64(63)


@kernel
def renumber(ids: Array, numbers: Array, skip: int, out: Array) -> None:
    """Write `numbers[id]` for each id, leaving out those that become `skip`."""
    written = np.uint64(0)
    for i in range(len(ids)):
        number = numbers[np.uint32(ids[i])]
        if number != skip:
            out[written] = number
            written += _ONE


@kernel
def place_positions(stream: Array, first: int, cursors: Array, positions: Array) -> None:
    """The placing pass of a counting sort: file each position, from `first`, under its word."""
    for i in range(len(stream)):
        word = np.uint32(stream[i])
        if word < len(cursors):
            at = cursors[word]
            prefetch(positions, at + 16)
            positions[np.uint64(at)] = first + i
            cursors[word] = at + 1


@helper
def _add_side(
    stream: Array, at: Integer, step: Integer, weights: Array, row: Array, seen: Array, sparse: bool
) -> None:
    for distance in range(len(weights)):
        at += step
        context = stream[np.uint64(at)]
        if context < 0:
            break
        column = np.uint64(context)
        row[column] += weights[distance]
        if sparse:
            mark(seen, column)


@inline
def emit_marked(row: Array, seen: Array, indices: Array, data: Array, cells: Integer) -> Integer:
    """Append the marked columns in order, all but the spare last one, and clear the scratch."""
    row[len(row) - 1] = 0
    for group in range(0, len(seen), 64):
        # A second level of the bitmap, built without branches, skips the empty words.
        occupied = np.uint64(0)
        for j in range(64):
            occupied |= np.uint64(seen[np.uint64(group + j)] != 0) << np.uint64(j)
        while occupied:
            at = np.uint64(group) + trailing_zeros(occupied)
            occupied &= occupied - _ONE
            bits = seen[at]
            seen[at] = 0
            while bits:
                column = (at << _SIX) + trailing_zeros(bits)
                bits &= bits - _ONE
                indices[cells] = column
                data[cells] = row[column]
                cells += np.uint64(row[column] != 0)
                row[column] = 0
    return cells


@inline
def mark(seen: Array, column: Integer) -> None:
    seen[column >> _SIX] |= _ONE << (column & _LOW_SIX)


def scratch_row(columns: int) -> tuple[Array, Array]:
    """A dense row with one spare column, and a bit for each."""
    return np.zeros(columns + 1), np.zeros((columns // 4096 + 1) * 64, np.uint64)


@kernel
def count_rows(
    stream: Array,
    positions: Array,
    starts: Array,
    pairs: Array,
    left: Array,
    right: Array,
    row: Array,
    seen: Array,
    indptr: Array,
    indices: Array,
    data: Array,
) -> None:
    """Fill a CSR block for the words whose positions lie between consecutive `starts`.

    `pairs` bounds each word's pairs, and with 0 skips it. `left` and `right` give the weight at
    each distance. `row` and `seen` come from `scratch_row`. `indices` and `data` need a spare cell.
    """
    columns, last = len(row) - 1, len(positions) - 1
    before, after = (len(left) if len(left) < 16 else 16), (len(right) if len(right) < 16 else 16)
    cells, ahead = np.uint64(0), 8 + _AHEAD // (before + after + 2)
    indptr[0] = 0
    for word in range(len(starts) - 1):
        if not pairs[word]:
            indptr[word + 1] = cells
            continue
        # A common word touches so many columns that scanning all of them beats marking.
        sparse = pairs[word] <= 2 * columns
        for i in range(starts[word], starts[word + 1]):
            coming = np.int64(positions[np.uint64(i + ahead if i + ahead < last else last)])
            prefetch(stream, coming - before)
            prefetch(stream, coming + after)
            at = np.int64(positions[np.uint64(i)])
            _add_side(stream, at, np.int64(-1), left, row, seen, sparse)
            _add_side(stream, at, np.int64(1), right, row, seen, sparse)
        if not sparse:
            for j in range(columns):
                indices[cells] = j
                data[cells] = row[j]
                cells += np.uint64(row[j] != 0)
                row[j] = 0
        else:
            cells = emit_marked(row, seen, indices, data, cells)
        indptr[word + 1] = cells
