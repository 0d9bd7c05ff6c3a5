"""Passes over the stored cells of a block of rows: sums, and transposing."""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import Integer, inline, kernel
from firth.kernels.simd import prefetch


@kernel
def add_marginals(
    indptr: Array,
    indices: Array,
    data: Array,
    keep_rows: Array,
    keep_columns: Array,
    row_sums: Array,
    column_sums: Array,
) -> None:
    """Sum the cells by row, and by column if there are `column_sums`, each times its weights."""
    for row in range(len(indptr) - 1):
        total = 0.0
        for at in range(indptr[row], indptr[row + 1]):
            column = np.uint32(indices[np.uint64(at)])
            weighted = data[np.uint64(at)] * keep_rows[row] * keep_columns[column]
            total += weighted
            if len(column_sums):
                column_sums[column] += weighted
        row_sums[row] = total


@kernel
def scatter_columns(
    start: int,
    indptr: Array,
    indices: Array,
    data: Array,
    first: int,
    cursors: Array,
    rows: Array,
    out: Array,
) -> None:
    """The placing pass of a counting sort by column: append each cell at its column's cursor.

    `cursors` are those of the columns from `first` on. Other columns are passed over.
    """
    for row in range(len(indptr) - 1):
        low, high = indptr[row], indptr[row + 1]
        while first and low < high:
            middle = (low + high) >> 1
            if indices[np.uint64(middle)] < first:
                low = middle + 1
            else:
                high = middle
        for at in range(low, indptr[row + 1]):
            column = np.uint32(indices[np.uint64(at)] - first)
            if column >= len(cursors):
                break
            to = cursors[column]
            cursors[column] = to + 1
            prefetch(rows, to + 16)
            prefetch(out, to + 16)
            rows[np.uint64(to)] = start + row
            out[np.uint64(to)] = data[np.uint64(at)]


@inline
def _root(parents: Array, node: Integer) -> Integer:
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@kernel
def join_rows(start: int, indptr: Array, indices: Array, owners: Array, parents: Array) -> None:
    """Union-find over rows: join each to the first row, in `owners`, of each of its columns.

    `owners` starts at -1. A row's parent never comes after it.
    """
    for row in range(len(indptr) - 1):
        own = _root(parents, np.int64(start + row))
        for at in range(indptr[row], indptr[row + 1]):
            if owners[indices[at]] < 0:
                owners[indices[at]] = own
            other = owners[indices[at]] = _root(parents, owners[indices[at]])
            own, other = min(own, other), max(own, other)
            parents[other] = own
