"""Passes over a block of the table, for solving on a core of its words.

`places` gives each column its number in the core, or -1.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import kernel


@kernel
def place_ratios(
    indptr: Array,
    indices: Array,
    data: Array,
    by_row: Array,
    by_column: Array,
    first: int,
    cursors: Array,
    columns: Array,
    values: Array,
) -> None:
    """Append at each row's cursor 1 plus its scaled counts, in the columns from `first` on."""
    for row in range(len(indptr) - 1):
        shift, factor = cursors[row] - indptr[row], by_row[row]
        for at in range(indptr[row], indptr[row + 1]):
            column = indices[np.uint64(at)]
            columns[np.uint64(at + shift)] = first + column
            values[np.uint64(at + shift)] = (
                1 + data[np.uint64(at)] * factor * by_column[np.uint32(column)]
            )
        cursors[row] = indptr[row + 1] + shift


@kernel
def measure_rows(indptr: Array, indices: Array, data: Array, places: Array, out: Array) -> None:
    """For each row: its sum of squares, that sum within the core, and its cells within the core."""
    for row in range(len(indptr) - 1):
        whole = inside = cells = 0.0
        for at in range(indptr[row], indptr[row + 1]):
            square = np.float64(data[np.uint64(at)]) * data[np.uint64(at)]
            within = np.float64(places[np.uint32(indices[np.uint64(at)])] >= 0)
            whole, inside, cells = whole + square, inside + within * square, cells + within
        out[row, 0], out[row, 1], out[row, 2] = whole, inside, cells


@kernel
def select_cells(
    indptr: Array,
    indices: Array,
    data: Array,
    places: Array,
    least: Array,
    to_indptr: Array,
    to_indices: Array,
    to_data: Array,
) -> None:
    """Keep the cells in the core's columns that exceed their row's `least` in size.

    The output needs one spare cell.
    """
    kept = np.uint64(0)
    to_indptr[0] = 0
    for row in range(len(indptr) - 1):
        floor = least[row]
        for at in range(indptr[row], indptr[row + 1] if floor < np.inf else 0):
            place, value = places[np.uint32(indices[np.uint64(at)])], data[np.uint64(at)]
            to_indices[kept], to_data[kept] = place, value
            kept += np.uint64((place >= 0) & (abs(value) > floor))
        to_indptr[row + 1] = kept


@kernel
def add_normal_product(indptr: Array, indices: Array, data: Array, x: Array, out: Array) -> None:
    """out += Mt M x. Each row is used twice while it is in cache."""
    for row in range(len(indptr) - 1):
        even = odd = np.float32(0)
        for at in range(indptr[row], indptr[row + 1]):
            # Two sums take turns, so that no addition waits for the one before it.
            even, odd = odd, even + data[np.uint64(at)] * x[np.uint32(indices[np.uint64(at)])]
        dot = even + odd
        for at in range(indptr[row], indptr[row + 1]):
            out[np.uint32(indices[np.uint64(at)])] += dot * data[np.uint64(at)]
