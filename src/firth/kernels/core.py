"""Passes over a block of the table, for solving on a core of its words.

`places` gives each column its number in the core, or -1.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import kernel
from firth.kernels.simd import LANES, fma, load, splat, total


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
def scale_runs(ends: Array, scales: Array, values: Array) -> None:
    """Multiply each run of `values`, which lie between consecutive `ends`, by its scale."""
    for run in range(len(scales)):
        scale = scales[run]
        for at in range(np.uint64(ends[run]), np.uint64(ends[run + 1])):
            values[at] *= scale


@kernel
def row_squares(indptr: Array, data: Array, out: Array) -> None:
    """Each row's sum of squares."""
    for row in range(len(out)):
        lanes, at = splat(np.float32(0)), indptr[row]
        while at + LANES <= indptr[row + 1]:
            values = load(data, at)
            lanes, at = fma(values, values, lanes), at + LANES
        squares = np.float64(total(lanes))
        for last in range(at, indptr[row + 1]):
            squares += np.float64(data[np.uint64(last)]) * data[np.uint64(last)]
        out[row] = squares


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
        for at in range(indptr[row], indptr[row + 1]):
            place, value = places[np.uint32(indices[np.uint64(at)])], data[np.uint64(at)]
            to_indices[kept], to_data[kept] = place, value
            kept += np.uint64((place >= 0) & (abs(value) > floor))
        to_indptr[row + 1] = kept
