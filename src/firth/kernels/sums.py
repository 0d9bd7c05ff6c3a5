"""Add sparse matrices whose rows and columns come in different orders."""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import kernel
from firth.kernels.windows import emit_marked, mark


@kernel
def append_rows(
    indptr: Array,
    indices: Array,
    data: Array,
    rows: Array,
    targets: Array,
    columns: Array,
    scale: float,
    cursors: Array,
    to_indices: Array,
    to_data: Array,
) -> None:
    """Append each of `rows` at the cursor of its target, with its columns renumbered.

    Unless `scale` is 0, each value is multiplied by it, and rounded to a whole number.
    """
    for i in range(len(rows)):
        start, stop = indptr[rows[i]], indptr[rows[i] + 1]
        to = cursors[targets[i]] - start
        for at in range(start, stop):
            to_indices[np.uint64(to + at)] = columns[np.uint32(indices[np.uint64(at)])]
            value = np.float64(data[np.uint64(at)])
            to_data[np.uint64(to + at)] = np.rint(value * scale) if scale else value
        cursors[targets[i]] = to + stop


@kernel
def sum_repeats(
    starts: Array, columns: Array, values: Array, row: Array, seen: Array, indptr: Array
) -> None:
    """In place, sort each row's cells and add those in one column. It needs one spare cell."""
    cells = np.uint64(0)
    indptr[0] = 0
    for word in range(len(starts) - 1):
        for at in range(starts[word], starts[word + 1]):
            column = np.uint64(columns[np.uint64(at)])
            row[column] += values[np.uint64(at)]
            mark(seen, column)
        cells = emit_marked(row, seen, columns, values, cells)
        indptr[word + 1] = cells
