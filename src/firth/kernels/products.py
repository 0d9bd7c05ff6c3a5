"""Products with panels: dense float32 arrays that are PANEL columns wide.

Each kernel keeps its running sums in vector registers, enough of them that no addition waits for
the one before it. BLAS spends half its time repacking operands as thin as these.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import Integer, helper, inline, kernel
from firth.kernels.simd import LANES, Vector, fma, in_order, load_two, prefetch, splat, store

# Two cache lines of each row. A narrower panel rereads the matrix and the basis too often, and
# with a wider one Lanczos needs more columns in all.
PANEL = 2 * LANES
# This many rows of two panels fit in the first-level cache together.
_STRIP = 96
# A large panel outgrows the second-level cache, so rows are asked for this many cells early.
_AHEAD = 32

PanelRow = tuple[Vector, Vector]


@inline
def _zeros() -> PanelRow:
    return splat(np.float32(0)), splat(np.float32(0))


@helper
def _get(panel: Array, row: Integer) -> PanelRow:
    values: PanelRow = load_two(panel, row * PANEL)
    return values


@inline
def _fetch(flat: Array, row: Integer) -> None:
    prefetch(flat, np.int64(row) * PANEL)
    if flat.itemsize == 4:
        prefetch(flat, np.int64(row) * PANEL + LANES)


@helper
def _put(panel: Array, row: int, values: PanelRow) -> None:
    store(panel, row * PANEL, values[0])
    store(panel, row * PANEL + LANES, values[1])


@helper
def _add(total: PanelRow, factors: Array, at: int, values: PanelRow) -> PanelRow:
    factor = splat(factors[np.uint64(at)])
    return fma(factor, values[0], total[0]), fma(factor, values[1], total[1])


@kernel
def times_panel(indptr: Array, indices: Array, data: Array, panel: Array, out: Array) -> None:
    """out = sparse rows @ panel. A rounded panel is half as large, and nearly twice as fast."""
    flat, last = panel.reshape(-1), len(indices) - 2
    for row in range(len(indptr) - 1):
        even = odd = _zeros()
        at, stop = indptr[row], indptr[row + 1]
        while at + 1 < stop:
            coming = at + _AHEAD if at + _AHEAD < last else last
            _fetch(flat, indices[np.uint64(coming)])
            _fetch(flat, indices[np.uint64(coming + 1)])
            even = _add(even, data, at, _get(panel, np.int64(indices[np.uint64(at)])))
            odd = _add(odd, data, at + 1, _get(panel, np.int64(indices[np.uint64(at + 1)])))
            at += 2
        if at < stop:
            even = _add(even, data, at, _get(panel, np.int64(indices[np.uint64(at)])))
        _put(out, row, in_order(flat, even[0] + odd[0], even[1] + odd[1]))


@kernel
def round_panel(bits: Array, out: Array) -> None:
    """Round float32, given as uint32, to their upper halves: bfloat16, of 8 binary digits."""
    for at in range(len(bits)):
        out[at] = np.uint32(bits[at] + np.uint32(0x8000)) >> np.uint32(16)


@kernel
def add_inner_products(panels: Array, start: int, other: Array, out: Array) -> None:
    """out += Qt @ other, where Q is `panels` side by side, in as many rows from `start`."""
    flat = panels.reshape(-1)
    for number in range(len(panels)):
        base = (number * panels.shape[1] + start) * PANEL
        for first in range(0, len(other), _STRIP):
            last = first + _STRIP if first + _STRIP < len(other) else len(other)
            ahead = base + last * PANEL
            for column in range(0, PANEL, 4):
                to = number * PANEL + column
                a, b, c, d = _get(out, to), _get(out, to + 1), _get(out, to + 2), _get(out, to + 3)
                for row in range(first, last):
                    # The eight passes over this strip fetch the next one between them.
                    prefetch(flat, ahead)
                    ahead += 4
                    values, at = _get(other, row), base + row * PANEL + column
                    a = _add(a, flat, at, values)
                    b = _add(b, flat, at + 1, values)
                    c = _add(c, flat, at + 2, values)
                    d = _add(d, flat, at + 3, values)
                _put(out, to, a)
                _put(out, to + 1, b)
                _put(out, to + 2, c)
                _put(out, to + 3, d)


@kernel
def add_combinations(panels: Array, start: int, weights: Array, out: Array) -> None:
    """out += Q @ weights, with Q as above. The rows of `out` are a multiple of four."""
    flat = panels.reshape(-1)
    for number in range(len(panels)):
        for row in range(0, len(out), 4):
            base = (number * panels.shape[1] + start + row) * PANEL
            a, b, c, d = _get(out, row), _get(out, row + 1), _get(out, row + 2), _get(out, row + 3)
            for column in range(PANEL):
                prefetch(flat, base + 32 * PANEL + 4 * column)
                values, at = _get(weights, number * PANEL + column), base + column
                a = _add(a, flat, at, values)
                b = _add(b, flat, at + PANEL, values)
                c = _add(c, flat, at + 2 * PANEL, values)
                d = _add(d, flat, at + 3 * PANEL, values)
            _put(out, row, a)
            _put(out, row + 1, b)
            _put(out, row + 2, c)
            _put(out, row + 3, d)
