"""Turn a word's uses into vectors, and shuffle them among groups.

Rows are float32, and a multiple of LANES wide.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.draws import draw
from firth.kernels.jit import Integer, inline, kernel
from firth.kernels.simd import LANES, fma, load, prefetch, splat, store, total

_AHEAD = 4


@inline
def _sum_rows(table: Array, rows: Array, start: Integer, stop: Integer, out: Array) -> float:
    """Put the sum of `table[rows[start:stop]]` in `out`, and return its squared length."""
    width, squares = table.shape[1], splat(np.float32(0))
    for lane in range(0, width, LANES):
        even = odd = splat(np.float32(0))
        for at in range(start, stop - 1, 2):
            even = even + load(table, rows[np.uint64(at)] * width + lane)
            odd = odd + load(table, rows[np.uint64(at + 1)] * width + lane)
        if (stop - start) % 2:
            even = even + load(table, rows[np.uint64(stop - 1)] * width + lane)
        even = even + odd
        store(out, lane, even)
        squares = fma(even, even, squares)
    return float(total(squares))


@kernel
def add_uses(
    stream: Array,
    positions: Array,
    slots: Array,
    window: int,
    reach: Array,
    table: Array,
    sums: Array,
    tallies: Array,
) -> None:
    """Add each use to its slot, as the sum of its contexts' rows at unit length.

    The word is not its own context, or else its frequency would show. A use with none is left out.
    Unless `reach` is empty, it replaces `window` with a limit for each place and side.
    """
    width = table.shape[1]
    contexts, use = np.empty(2 * window, np.int64), np.empty(width, np.float32)
    for i in range(len(positions)):
        prefetch(stream, np.int64(positions[min(i + _AHEAD, len(positions) - 1)]))
        here, found = np.int64(positions[i]), 0
        for side, step in enumerate((-1, 1)):
            for distance in range(1, (np.int64(reach[here, side]) if len(reach) else window) + 1):
                context = stream[here + step * distance]
                if context < 0:
                    break
                if context < len(table) and context != stream[here]:
                    contexts[found] = context
                    found += 1
        squared = _sum_rows(table, contexts, 0, found, use)
        if squared > 1e-20:
            scale, base = splat(np.float32(1 / np.sqrt(squared))), slots[i] * width
            for lane in range(0, width, LANES):
                store(sums, base + lane, fma(scale, load(use, lane), load(sums, base + lane)))
            tallies[slots[i]] += 1


@kernel
def limit_reach(starts: Array, lengths: Array, targets: Array, reach: Array) -> None:
    """Lower `reach`, so that the places of each line see as far as those of a shorter one would.

    A line is cut into equal pieces of at least the target length, and a word takes the place in a
    line of that length which answers to its place in the piece.
    """
    for line in range(len(starts)):
        length, target = lengths[line], targets[line]
        pieces = length // target
        for piece in range(pieces):
            first, stop = piece * length // pieces, (piece + 1) * length // pieces
            for at in range(first, stop):
                place, here = (
                    (2 * (at - first) + 1) * target // (2 * (stop - first)),
                    starts[line] + at,
                )
                reach[here, 0] = min(np.int64(reach[here, 0]), place)
                reach[here, 1] = min(np.int64(reach[here, 1]), target - 1 - place)


@inline
def _between(rows: Array, order: Array, sizes: Array, part: Array, rest: Array) -> float:
    """The sum over groups of |their rows' sum|^2 / size. The last group's is minus the others'."""
    value, start = 0.0, 0
    for k in range(len(rest)):
        rest[k] = 0
    for group in range(len(sizes) - 1):
        value += _sum_rows(rows, order, start, start + sizes[group], part) / sizes[group]
        start += sizes[group]
        for lane in range(0, len(rest), LANES):
            store(rest, lane, load(rest, lane) + load(part, lane))
    squares = splat(np.float32(0))
    for lane in range(0, len(rest), LANES):
        squares = fma(load(rest, lane), load(rest, lane), squares)
    return value + float(total(squares)) / float(sizes[-1])


@kernel
def permute_groups(
    rows: Array, sizes: Array, state: np.uint64, enough: int, drawn: Array
) -> tuple[float, int, int]:
    """Permute the rows, which add up to zero, among groups of these sizes again and again.

    `drawn` takes the spread between the groups each time, until `enough` have reached the observed
    one. Returns the observed spread, the number of permutations, and how many reached it.
    """
    order = np.arange(len(rows))
    part, rest = np.empty(rows.shape[1], np.float32), np.empty(rows.shape[1], np.float32)
    observed, reached = _between(rows, order, sizes, part, rest), 0
    for permutation in range(len(drawn)):
        for at in range(len(rows) - sizes[-1]):
            state, step = draw(state, len(rows) - at)
            other = at + np.int64(step)
            order[at], order[other] = order[other], order[at]
        drawn[permutation] = _between(rows, order, sizes, part, rest)
        # The same groups in another order round differently, and must still count as a tie.
        reached += drawn[permutation] >= observed * (1 - 1e-4)
        if reached == enough:
            return observed, permutation + 1, reached
    return observed, len(drawn), reached
