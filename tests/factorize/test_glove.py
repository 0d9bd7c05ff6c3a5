import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import samples
from firth.data.glove_parameters import GloveSide
from firth.data.sparse import SparseRows
from firth.engines.threads import Workers
from firth.factorize.glove import Descent, StanfordRule, diagonals
from firth.factorize.glove_tiles import block_count, tile_counts, tile_in_order

X_MAX, POWER = 20, 0.75
RULES = pytest.mark.parametrize("rule", [None, StanfordRule(0.3)], ids=["default", "stanford"])


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as workers:
        yield workers


def tiled(counts, blocks, workers):
    cells = SparseRows.from_matrix(counts, signed=False)
    return tile_counts(cells, blocks, X_MAX, POWER, 0, workers)


def visit(tiles, order):
    """Each cell's row, column, log count and weight."""
    for i, j in order:
        for (row, column, log), weight in zip(*tiles.of(i, j), strict=True):
            yield int(row) * tiles.blocks + i, int(column) * tiles.blocks + j, log, weight


def start(shape, dim, rule, squares=1.0):
    random = np.random.default_rng(1)
    return [
        GloveSide(
            random.normal(0, dim**-0.5, (size, dim)),
            random.normal(0, 0.3, size),
            np.full((size, dim) if rule else size, squares),
            np.full(size, squares),
        )
        for size in shape
    ]


def objective(counts, words, contexts):
    i, j = np.nonzero(counts)
    fitted = (words.vectors @ contexts.vectors.T)[i, j] + words.biases[i] + contexts.biases[j]
    weights = np.minimum(1, (counts[i, j] / X_MAX) ** POWER)
    return 0.5 * (weights * (fitted - np.log(counts[i, j])) ** 2).sum()


def plain_epoch(counts, order, words, contexts, rate, rule):
    cost = 0
    for i, j in order:
        w, c = words.vectors[i].copy(), contexts.vectors[j].copy()
        error = w @ c + words.biases[i] + contexts.biases[j] - np.log(counts[i, j])
        slope = min(1, (counts[i, j] / X_MAX) ** POWER) * error
        cost += 0.5 * slope * error
        for side, at, other in ((words, i, c), (contexts, j, w)):
            if rule:
                step = rate * np.clip(slope * other, -rule.limit, rule.limit)
                side.vectors[at] -= step / np.sqrt(side.squares[at])
                side.squares[at] += step**2
                side.biases[at] -= slope / np.sqrt(side.bias_squares[at])
                side.bias_squares[at] += slope**2
            else:
                side.squares[at] += np.mean((slope * other) ** 2)
                side.vectors[at] -= rate * slope * other / np.sqrt(side.squares[at])
                side.bias_squares[at] += slope**2
                side.biases[at] -= slope / np.sqrt(side.bias_squares[at])
    return cost / len(order)


@given(samples.count_tables(largest=300), st.sampled_from([1, 2, 8]))
def test_tiles_hold_every_cell_once_with_its_weight(workers, counts, blocks):
    counts[:, 6:] = 0
    tiles = tiled(counts, blocks, workers)
    order = [tile for diagonal in diagonals(blocks, 0, 1) for tile in diagonal]
    rows, columns, logs, weights = map(np.array, zip(*sorted(visit(tiles, order)), strict=True))
    assert_allclose([rows, columns], np.nonzero(counts))
    assert_allclose(logs, np.log(counts[rows, columns]), rtol=1e-6)
    assert_allclose(weights, np.minimum(1, (counts[rows, columns] / X_MAX) ** POWER), rtol=1e-5)


def test_counts_are_shuffled_and_records_keep_their_order(workers):
    rows = [row for row, *_ in visit(tiled(np.ones((60, 60)), 1, workers), [(0, 0)])]
    assert abs(np.corrcoef(rows, np.arange(3600))[0, 1]) < 0.1
    records = np.array([5, 2, 1, 3], np.int32), np.array([1, 0, 3, 1], np.int32), np.ones(4)
    tiles = tile_in_order(records, 2, X_MAX, POWER, workers)
    assert [cell[:2] for cell in visit(tiles, [(1, 1)])] == [(5, 1), (1, 3), (3, 1)]


def test_the_tiles_of_a_diagonal_share_no_row_or_column():
    for diagonal in diagonals(8, seed=3, epoch=2):
        assert [sorted(side) for side in zip(*diagonal, strict=True)] == [list(range(8))] * 2
    assert diagonals(8, 3, 1) != diagonals(8, 3, 2)


@pytest.mark.parametrize("rows", [1, 512, 75_000, 2**22 + 1, 2**31 - 1])
def test_a_blocks_rows_fit_in_sixteen_bits(rows):
    assert rows <= block_count((rows, 10), 1) * 2**16


@pytest.mark.parametrize("rule", [None, StanfordRule(100)], ids=["default", "stanford"])
def test_gradients_agree_with_finite_differences(workers, rule):
    # No two cells share a parameter, so each moves once, by its gradient at the start.
    counts = np.diag([0.4, 3, 19, 700])[[2, 0, 3, 1]]
    sides, rate = start(counts.shape, 5, rule, squares=1e4), 10.0
    descent = Descent(tiled(counts, 2, workers), *sides, rate, 0, workers, rule)
    assert descent.epoch(1) == pytest.approx(objective(counts, *sides) / 4, rel=1e-5)
    for before, after in zip(sides, descent.sides(), strict=True):
        for old, new, step in zip(before[:2], after[:2], (rate / 100, 1 / 100), strict=True):
            slopes = np.zeros_like(old)
            for at in np.ndindex(old.shape):
                for sign in (1, -1):
                    old[at] += sign * 1e-5
                    slopes[at] += sign * objective(counts, *sides) / 2e-5
                    old[at] -= sign * 1e-5
            assert_allclose((old - new) / step, slopes, rtol=5e-3, atol=2e-5)


@RULES
@pytest.mark.parametrize("dim", [3, 100, 330])
@given(counts=samples.count_tables(), blocks=st.sampled_from([1, 2, 4]))
def test_an_epoch_agrees_with_a_plain_loop(workers, rule, dim, counts, blocks):
    tiles, sides = tiled(counts, blocks, workers), start(counts.shape, dim, rule)
    descent = Descent(tiles, *sides, 0.05, 7, workers, rule)
    order = [cell[:2] for each in diagonals(blocks, 7, 1) for cell in visit(tiles, each)]
    cost = descent.epoch(1)
    assert cost == pytest.approx(plain_epoch(counts, order, *sides, 0.05, rule), rel=1e-4)
    for found, expected in zip(descent.sides(), sides, strict=True):
        for a, b in zip(found, expected, strict=True):
            assert_allclose(a, b, rtol=1e-3, atol=1e-4)
