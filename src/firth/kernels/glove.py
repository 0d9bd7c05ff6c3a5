"""One pass of AdaGrad over the cells of a tile, by either of two rules. Each returns the cost.

A side has `vectors`, padded with zeros to whole SIMD vectors, and `state`, with the columns named
below. `unrolled` is a tuple with an item for each SIMD vector of a row. Only its length is read:
it is part of the type, so the loops over a row unroll when the kernel is compiled. It is empty
when rows are too long for that to pay.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import Integer, inline, kernel
from firth.kernels.simd import (
    LANES,
    Vector,
    clip,
    fma,
    inverse_roots,
    load,
    prefetch,
    root,
    splat,
    store,
    total,
)

# The bias and its accumulator; the default rule's accumulator for the vector, and the vector's
# squared length.
BIAS, BIAS_SQUARES, SQUARES, LENGTH = range(4)
STATE = 4

_AHEAD = 16
_ZERO = np.float32(0)


@inline
def _width(vectors: Array, unrolled: tuple[int, ...]) -> int:
    return LANES * len(unrolled) if len(unrolled) else int(vectors.shape[1])


@inline
def _dot(words: Array, row: Integer, contexts: Array, column: Integer, width: int) -> np.float32:
    w, c, products = np.int64(row) * width, np.int64(column) * width, splat(_ZERO)
    for at in range(0, width, LANES):
        products = fma(load(words, w + at), load(contexts, c + at), products)
    return np.float32(total(products))


@inline
def _step(
    words: Array,
    row: Integer,
    step_w: np.float32,
    contexts: Array,
    column: Integer,
    step_c: np.float32,
    width: int,
) -> None:
    """Add to each of the two vectors its step times the other."""
    w, c = row * width, column * width
    for at in range(0, width, LANES):
        word, context = load(words, w + at), load(contexts, c + at)
        store(words, w + at, fma(splat(step_w), context, word))
        store(contexts, c + at, fma(splat(step_c), word, context))


@inline
def _fetch(vectors: Array, row: Integer, width: int) -> None:
    for at in range(0, width, LANES):
        prefetch(vectors, np.int64(row) * width + at)


@kernel
def descend_by_row(
    cells: Array,
    weights: Array,
    words: Array,
    word_state: Array,
    contexts: Array,
    context_state: Array,
    unrolled: tuple[int, ...],
    dim: int,
    rate: np.float32,
) -> float:
    """One accumulator for each vector: the mean of its squared gradient's components.

    An accumulator grows before its step is taken, which bounds the step whatever the counts.

    A cell needs its dot product, then its steps, then its move, and each waits long for the one
    before. So the three overlap here, on three consecutive cells. The result is still that of
    taking the cells one by one: a dot product that the move before it spoils is taken again.
    """
    width, cost, per_component = _width(words, unrolled), 0.0, np.float32(1 / dim)
    left, right, last = word_state.reshape(-1), context_state.reshape(-1), len(cells) - 1
    if last < 0:
        return cost
    row, column = np.int64(cells[0].row), np.int64(cells[0].column)
    moving_row, moving_column, step_w, step_c, dot = row, column, _ZERO, _ZERO, _ZERO
    for number in range(len(cells)):
        coming = cells[np.uint64(min(number + _AHEAD, last))]
        _fetch(words, coming.row, width)
        _fetch(contexts, coming.column, width)
        prefetch(right, np.int64(coming.column) * STATE)
        _step(words, moving_row, step_w, contexts, moving_column, step_c, width)
        if row == moving_row or column == moving_column:
            dot = _dot(words, row, contexts, column, width)
        following = cells[np.uint64(min(number + 1, last))]
        next_dot = _dot(words, following.row, contexts, following.column, width)

        i, j = row * STATE, column * STATE
        error = dot + (left[i + BIAS] + right[j + BIAS] - cells[np.uint64(number)].log)
        slope = weights[np.uint64(number)] * error
        cost += slope * error
        # A gradient is the slope times the other vector, so lengths give its square. They follow
        # from the step, which saves two more dot products.
        squared, length_w, length_c = slope * slope, left[i + LENGTH], right[j + LENGTH]
        sum_w = left[i + SQUARES] + squared * per_component * length_c
        sum_c = right[j + SQUARES] + squared * per_component * length_w
        sum_b, sum_d = left[i + BIAS_SQUARES] + squared, right[j + BIAS_SQUARES] + squared
        for_w, for_c, for_b, for_d = inverse_roots(sum_w, sum_c, sum_b, sum_d)
        step_w, step_c = slope * (-rate * for_w), slope * (-rate * for_c)
        left[i + BIAS] -= slope * for_b
        left[i + BIAS_SQUARES], left[i + SQUARES] = sum_b, sum_w
        left[i + LENGTH] = length_w + step_w * (dot + dot + step_w * length_c)
        right[j + BIAS] -= slope * for_d
        right[j + BIAS_SQUARES], right[j + SQUARES] = sum_d, sum_c
        right[j + LENGTH] = length_c + step_c * (dot + dot + step_c * length_w)

        moving_row, moving_column, dot = row, column, next_dot
        row, column = np.int64(following.row), np.int64(following.column)
    _step(words, moving_row, step_w, contexts, moving_column, step_c, width)
    return 0.5 * cost


@inline
def _move(vectors: Array, squares: Array, at: Integer, old: Vector, step: Vector) -> None:
    so_far = load(squares, at)
    store(vectors, at, old - step / root(so_far))
    store(squares, at, fma(step, step, so_far))


@kernel
def descend_by_component(
    cells: Array,
    weights: Array,
    words: Array,
    word_state: Array,
    word_squares: Array,
    contexts: Array,
    context_state: Array,
    context_squares: Array,
    rate: np.float32,
    limit: np.float32,
) -> float:
    """Stanford's rule: each component accumulates its own clipped gradient, times the rate."""
    width, cost = words.shape[1], 0.0
    for number in range(len(cells)):
        coming = cells[min(number + _AHEAD // 4, len(cells) - 1)]
        _fetch(words, coming.row, width)
        _fetch(word_squares, coming.row, width)
        _fetch(contexts, coming.column, width)
        _fetch(context_squares, coming.column, width)
        i, j = cells[number].row, cells[number].column
        w, c = np.int64(i) * width, np.int64(j) * width
        biases = word_state[i, BIAS] + context_state[j, BIAS]
        error = _dot(words, i, contexts, j, width) + (biases - cells[number].log)
        slope = weights[number] * error
        cost += slope * error

        for at in range(0, width, LANES):
            word, context = load(words, w + at), load(contexts, c + at)
            step_w = splat(rate) * clip(splat(slope) * context, limit)
            step_c = splat(rate) * clip(splat(slope) * word, limit)
            _move(words, word_squares, w + at, word, step_w)
            _move(contexts, context_squares, c + at, context, step_c)
        word_state[i, BIAS] -= slope / np.sqrt(word_state[i, BIAS_SQUARES])
        word_state[i, BIAS_SQUARES] += slope * slope
        context_state[j, BIAS] -= slope / np.sqrt(context_state[j, BIAS_SQUARES])
        context_state[j, BIAS_SQUARES] += slope * slope
    return 0.5 * cost
