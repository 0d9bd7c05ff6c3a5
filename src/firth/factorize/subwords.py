"""Fit a vector to each character n-gram, so that a word's n-grams add up to its own vector.

It is a ridge regression on G, the matrix of which words hold which n-grams. Unlike an average over
the words that hold it, a regression credits an n-gram only with what the others do not explain, so
an ending learns the difference that it makes.
"""

from array import array
from collections import defaultdict
from functools import partial
from itertools import compress, count

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.data.subwords import Subwords, ngrams
from firth.engines.arrays import Array, offsets_of, spans
from firth.engines.budget import PER_WORD
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.factorize.operator import Operator
from firth.kernels.products import PANEL
from firth.settings import Spelling

STAGE = "Subwords"

# An n-gram's vector is shrunk as if this many more words held it and said nothing.
_RIDGE = 10.0
# More steps change the scores by less than their noise.
_STEPS = 5
_CHUNK = 4096


def fit_subwords(
    words: list[str], left: Array, lengths: Array, settings: Spelling, workers: Workers
) -> Subwords:
    """`lengths` are those of the words' vectors, which take part at unit length."""
    grams, holders, cells = _shared_ngrams(words, settings, workers)
    matrix, used = Operator.of(cells, workers), lengths > 0
    scales = np.divide(1, lengths, out=np.zeros(len(words)), where=used).astype(np.float32)[:, None]
    mixed = large_zeros(workers.budget, np.float32, *left.shape)
    parts = large_zeros(workers.budget, np.float32, len(grams) + 1, left.shape[1])
    targets, panels = matrix.panel(len(words)), spans(left.shape[1], PANEL)
    for columns in workers.reported(STAGE, panels, len(panels)):
        own, width = left[:, columns] * scales, columns.stop - columns.start
        parts[-1, columns] = own.sum(axis=0, dtype=np.float64) / used.sum()
        mixed[:, columns] = own
        if grams:
            targets[:] = 0
            targets[:, :width] = (own - parts[-1, columns]) * used[:, None]
            solution = _solve(matrix, targets, holders)
            matrix.times_panel(solution, targets)
            parts[:-1, columns] = solution[:, :width]
            mixed[:, columns] += np.float32(settings.subword_weight) * targets[:, :width]
    return Subwords(lambda: mixed, lambda: grams, parts)


def _shared_ngrams(
    words: list[str], settings: Spelling, workers: Workers
) -> tuple[dict[str, int], Array, SparseRows]:
    """The n-grams that two words or more hold, how many hold each, and G."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    found, lengths = array("i"), array("i")
    for part in spans(len(words), _CHUNK):
        for word in words[part]:
            found.extend(map(numbers.__getitem__, own := ngrams(word, settings)))
            lengths.append(len(own))
        size = PER_WORD // 2 * len(numbers) + 30 * len(found)
        workers.budget.require(size, "Finding subwords", "raise --min-count")
    columns = np.array(found, np.int32)
    holders = np.bincount(columns, minlength=len(numbers))
    shared = holders > 1
    places = (np.cumsum(shared) - 1).astype(np.int32)
    kept = np.flatnonzero(shared[columns])
    block = RowBlock(0, offsets_of(np.array(lengths)), places[columns], np.zeros(0))
    cells = block.where(kept, np.ones(len(kept), np.float32))
    blocks = workers.each(RowBlock.sorted, cells.split())
    grams = {gram: row for row, gram in enumerate(compress(numbers, shared.tolist()))}
    return grams, holders[shared], SparseRows((len(words), len(grams)), blocks)


def _solve(matrix: Operator, targets: Array, holders: Array) -> Array:
    """Conjugate gradients on (Gt G + ridge) x = Gt y for each column, scaled by the diagonal."""
    x, residual, step, image = (matrix.panel(len(holders)) for _ in range(4))
    chunks, each = spans(len(holders), _CHUNK), matrix.workers.each
    inverse = (1 / (holders + _RIDGE)).astype(np.float32)[:, None]
    matrix.T.times_panel(targets, residual)

    def size(rows: slice) -> Array:
        return _dots(residual[rows] * inverse[rows], residual[rows])

    def turn(ratio: Array, rows: slice) -> None:
        step[rows] *= ratio
        step[rows] += residual[rows] * inverse[rows]

    def curvature(rows: slice) -> Array:
        image[rows] += np.float32(_RIDGE) * step[rows]
        return _dots(step[rows], image[rows])

    def advance(length: Array, rows: slice) -> Array:
        x[rows] += length * step[rows]
        residual[rows] -= length * image[rows]
        return size(rows)

    now, before = np.sum(each(size, chunks), axis=0), np.zeros(PANEL)
    for _ in range(_STEPS):
        each(partial(turn, _ratio(now, before)), chunks)
        matrix.times_panel(step, targets)
        matrix.T.times_panel(targets, image)
        length = _ratio(now, np.sum(each(curvature, chunks), axis=0))
        now, before = np.sum(each(partial(advance, length), chunks), axis=0), now
    return x


def _dots(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->j", a, b), np.float64)


def _ratio(a: Array, b: Array) -> Array:
    return np.asarray(np.divide(a, b, out=np.zeros(PANEL), where=b > 1e-30), np.float32)
