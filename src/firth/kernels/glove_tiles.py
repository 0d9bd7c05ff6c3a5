"""Sort cells into tiles, and shuffle them there.

Rows and columns are dealt round-robin into P blocks: row r is number r // P of block r % P. Tile
i * P + j holds the cells of row block i and column block j.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.draws import draw
from firth.kernels.jit import Integer, inline, kernel

# Eight bytes, so that a shuffle moves a cell as one number.
CELL = np.dtype([("row", np.uint16), ("column", np.uint16), ("log", np.float32)])


@inline
def _tile(row: Integer, column: Integer, shift: Integer) -> Integer:
    mask = (1 << shift) - 1
    return np.uint64((row & mask) << shift | column & mask)


@kernel
def tally_tiles(rows: Array, columns: Array, shift: int, totals: Array) -> None:
    """Count the cells of each tile. P is 2 ** shift."""
    for at in range(len(rows)):
        totals[_tile(rows[at], columns[at], shift)] += 1


@kernel
def place_cells(
    rows: Array, columns: Array, logs: Array, shift: int, cursors: Array, cells: Array
) -> None:
    """Append each cell at its tile's cursor."""
    for at in range(len(rows)):
        tile = _tile(rows[at], columns[at], shift)
        cell = cells[np.uint64(cursors[tile])]
        cursors[tile] += 1
        cell.row = rows[at] >> shift
        cell.column = columns[at] >> shift
        cell.log = logs[at]


@kernel
def shuffle_runs(items: Array, starts: Array, stops: Array, state: np.uint64) -> None:
    """Fisher-Yates on each run."""
    for run in range(len(starts)):
        start = np.uint64(starts[run])
        for last in range(1, stops[run] - starts[run]):
            state, other = draw(state, last + 1)
            a, b = start + np.uint64(last), start + other
            items[a], items[b] = items[b], items[a]
