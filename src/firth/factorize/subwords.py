"""Fit a vector to each character n-gram, so that a word's n-grams add up to its own vector.

It is a ridge regression on G, the matrix of which words hold which n-grams. Unlike an average over
the words that hold it, a regression credits an n-gram only with what the others do not explain, so
an ending learns the difference that it makes.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.data.subwords import Subwords, marked
from firth.engines.arrays import Array, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.factorize.multiplier import Multiplier
from firth.factorize.operator import LinearMap
from firth.kernels import gradients
from firth.kernels.products import PANEL
from firth.settings import Spelling

STAGE = "Subwords"

# An n-gram's vector is shrunk as if this many more words held it and said nothing.
_RIDGE = 10.0
# More steps change the scores by less than their noise.
_STEPS = 5
_CHUNK = 4096
_LETTER_BITS = 21
# The bytes that finding n-grams takes for each letter of the vocabulary, and for each size of them.
_PER_LETTER, _PER_NGRAM = 40, 20


def fit_subwords(
    words: list[str], left: Array, lengths: Array, settings: Spelling, multiplier: Multiplier
) -> Subwords:
    """`lengths` are those of the words' vectors, which take part at unit length."""
    workers = multiplier.workers
    grams, holders, cells = _shared_ngrams(words, settings, workers)
    matrix, used = multiplier.matrix(cells), lengths > 0
    scales = np.divide(1, lengths, out=np.zeros(len(words)), where=used).astype(np.float32)[:, None]
    mixed = large_zeros(workers.budget, np.float32, *left.shape)
    parts = large_zeros(workers.budget, np.float32, len(grams) + 1, left.shape[1])
    targets, panels = matrix.panel(len(words)), spans(left.shape[1], PANEL)
    chunks, ridge = spans(len(words), _CHUNK), _Ridge(matrix, holders)

    def scale(rows: slice) -> Array:
        own = np.multiply(left[rows], scales[rows], out=mixed[rows])
        return np.asarray(own.sum(axis=0, dtype=np.float64))

    def centre(columns: slice, rows: slice) -> None:
        width = columns.stop - columns.start
        targets[rows, :width] = (mixed[rows, columns] - parts[-1, columns]) * used[rows, None]
        targets[rows, width:] = 0

    def mix(columns: slice, rows: slice) -> None:
        predicted = targets[rows, : columns.stop - columns.start]
        mixed[rows, columns] += np.float32(settings.subword_weight) * predicted

    parts[-1] = np.sum(workers.each(scale, chunks), axis=0) / used.sum()
    for columns in workers.reported(STAGE, panels, len(panels)) if grams else ():
        workers.each(partial(centre, columns), chunks)
        solution = ridge.solve(targets)
        matrix.times_panel(solution, targets)
        parts[:-1, columns] = solution[:, : columns.stop - columns.start]
        workers.each(partial(mix, columns), chunks)
    return Subwords(lambda: mixed, lambda: grams, parts)


def _shared_ngrams(
    words: list[str], settings: Spelling, workers: Workers
) -> tuple[dict[str, int], Array, SparseRows]:
    """The n-grams that two words or more hold, how many hold each, and G."""
    texts = list(map(marked, words))
    text, lengths = "".join(texts), np.fromiter(map(len, texts), np.int64)
    workers.budget.require(
        len(text) * (_PER_LETTER + _PER_NGRAM * (settings.max_n - settings.min_n + 1)),
        "Finding subwords",
        "raise --min-count",
    )
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    owners, ends = np.repeat(np.arange(len(words), dtype=np.int32), lengths), np.cumsum(lengths)
    starts, numbers = np.arange(len(text), dtype=np.int32), np.zeros(len(text), np.int64)
    grams: list[str] = []
    cells = [np.zeros(0, np.int64)]
    # An n-gram is a shorter one and a letter. It can be shared only if that shorter one is.
    for n in range(1, settings.max_n + 1):
        fits = starts + n <= ends[owners[starts]]
        starts, keys = starts[fits], numbers[fits] << _LETTER_BITS | letters[starts[fits] + n - 1]
        order = np.argsort(keys)
        starts, new = starts[order], np.diff(keys[order], prepend=-1) > 0
        del keys, order
        runs, numbers, own = np.flatnonzero(new), np.cumsum(new) - 1, owners[starts]
        shared = np.minimum.reduceat(own, runs) < np.maximum.reduceat(own, runs)
        kept = shared[numbers]
        firsts, starts = starts[runs[shared]], starts[kept]
        numbers = (np.cumsum(shared) - 1)[numbers[kept]]
        if n >= settings.min_n:
            cells.append(own[kept].astype(np.int64) << 32 | numbers + len(grams))
            grams += [text[at : at + n] for at in firsts.tolist()]
    pairs = np.concatenate(cells)
    cells.clear()
    pairs.sort()
    pairs = np.delete(pairs, np.flatnonzero(pairs[1:] == pairs[:-1]))
    indptr, columns = (
        np.searchsorted(pairs, np.arange(len(words) + 1) << 32),
        pairs.astype(np.int32),
    )
    block = RowBlock(0, indptr, columns, np.ones(len(columns), np.float32))
    return (
        dict(zip(grams, range(len(grams)), strict=True)),
        np.bincount(columns, minlength=len(grams)),
        SparseRows((len(words), len(grams)), block.split()),
    )


class _Ridge:
    """Conjugate gradients on (Gt G + ridge) x = Gt y for each column, scaled by the diagonal."""

    def __init__(self, matrix: LinearMap, holders: Array):
        self._matrix, self._chunks = matrix, spans(len(holders), _CHUNK)
        self._panels = [matrix.panel(len(holders)) for _ in range(4)]
        self._inverse = (1 / (holders + _RIDGE)).astype(np.float32)

    def solve(self, targets: Array) -> Array:
        """`targets` is overwritten, and so is the result by the next call."""
        matrix, inverse, (x, residual, step, image) = self._matrix, self._inverse, self._panels
        ridge, before = np.full(PANEL, _RIDGE, np.float32), np.zeros(PANEL)
        moving = x, residual, step, image, inverse
        x[:] = 0
        matrix.T.times_panel(targets, residual)
        now = self._sums(gradients.advance, moving, np.zeros(PANEL, np.float32))
        for _ in range(_STEPS):
            matrix.workers.each(partial(self._turn, _ratio(now, before)), self._chunks)
            matrix.times_panel(step, targets)
            matrix.T.times_panel(targets, image)
            length = _ratio(now, self._sums(gradients.add_ridge, (step, image), ridge))
            now, before = self._sums(gradients.advance, moving, length), now
        return x

    def _turn(self, ratio: Array, rows: slice) -> None:
        _, residual, step, _ = self._panels
        gradients.turn(step[rows], residual[rows], self._inverse[rows], ratio)

    def _sums(self, kernel: Callable[..., None], arrays: Sequence[Array], factors: Array) -> Array:
        def part(rows: slice) -> Array:
            kernel(*(each[rows] for each in arrays), factors, sums := np.zeros(PANEL, np.float32))
            return sums

        return np.asarray(np.sum(self._matrix.workers.each(part, self._chunks), 0, np.float64))


def _ratio(a: Array, b: Array) -> Array:
    return np.asarray(np.divide(a, b, out=np.zeros(PANEL), where=b > 1e-30), np.float32)
