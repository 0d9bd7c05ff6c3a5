"""Solve the SVD on a core of common words, and project every word onto it.

Most of a table's rows and columns belong to rare words, whose cells are too noisy to shape the
space. So the solver sees only the core's larger cells, and gives their right singular vectors V.
Each word's vector is then its own row times V, turned onto the principal axes of all such rows.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from firth.data.factors import CoreBasis, Factors
from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers, serial_blas
from firth.errors import warn
from firth.factorize import bands
from firth.factorize.bands import Banded
from firth.factorize.lanczos import RANK_TOLERANCE
from firth.factorize.operator import LinearMap
from firth.factorize.svd import ITERATIVE_NOISE, decompose, empty_table
from firth.kernels.products import PANEL
from firth.settings import Truncation

STAGE = "Projecting"
# A word joins the core if less than this share of its row's squares lies in the core's columns.
# Under a third of that, its contexts join too.
_COVERED = 0.3
# The solver does not see cells under this share of the core's root mean square.
_SMALL = 0.8
# Projecting mends most of what a rough basis lacks.
_TOLERANCE = 0.15
_MUCH_LARGER = 2
_CHUNK = 2048
# Each step of Lanczos gains far less than the one before, so the error is well under the last gain.
_MOST_STEPS, _SETTLED = 12, 0.03


class CoreSolver:
    """Every block of the table's columns has a column for each word, in the order of the rows."""

    def __init__(self, table: Banded, workers: Workers):
        self._table, self._workers, self._size = table, workers, table.shape[0]

    def solve(
        self,
        size: int,
        settings: Truncation,
        tokens: int,
        as_matrix: Callable[[SparseRows], LinearMap],
        *,
        at_most: bool = False,
    ) -> Factors:
        words, least, squares = self._choose(size)
        if len(words) > _MUCH_LARGER * size:
            warn(
                f"The {size:,} commonest words describe many others too poorly, so the core grew "
                f"to {len(words):,} words. A larger --core may be faster."
            )
        selected = self._table.map(bands.select, self._places(words), least)
        shape = len(words), len(words) * self._table.shape[1] // self._size
        cells = SparseRows.spooled(shape, _rows_of(words, selected), self._workers.budget)
        matrix = as_matrix(cells)
        settings = replace(settings, tolerance=settings.tolerance or _TOLERANCE)
        core = decompose(matrix, settings, at_most=at_most)
        right = matrix.T.times(core.left() / core.spectrum[:-1].astype(np.float32))
        del cells, matrix, core
        return self._project(CoreBasis(words, lambda: right, tokens), squares)

    def reuse(self, size: int, basis: CoreBasis, judged: Array) -> Factors | None:
        """Project onto an earlier basis, unless it misses one of the `judged` words entirely."""
        squares, inside, _ = self._measure(basis.words)
        if (judged & _poorly_covered(size, squares, inside)[1]).any():
            return None
        return self._project(basis, squares)

    def _places(self, words: Array) -> Array:
        places = np.full((self._table.shape[1] // self._size, self._size), -1, np.int32)
        places[:, words] = np.arange(len(places) * len(words)).reshape(len(places), -1)
        return places.ravel()

    def _measure(self, words: Array) -> Array:
        return np.concatenate(list(self._table.map(bands.measure, self._places(words)))).T

    def _choose(self, size: int) -> tuple[Array, Array, Array]:
        """The core's words, the size that a cell of each row must exceed, and each row's squares.

        The common words do not describe a cluster of rare words that keep each other's company,
        such as a little text in another language. Those words join the core with their contexts.
        """
        squares, inside, cells = self._measure(np.arange(size))
        if not squares.any():
            raise empty_table()
        rare = np.arange(self._size) >= size
        apart, lost = (rare & poor for poor in _poorly_covered(size, squares, inside))
        chosen = apart | ~rare
        for columns in self._table.map(bands.contexts_of, lost) if lost.any() else ():
            chosen[columns % self._size] = True
        typical = np.sqrt(inside[:size].sum() / max(cells[:size].sum(), 1))
        least = np.where(chosen, np.where(apart, 0, _SMALL * typical), np.inf)
        return np.flatnonzero(chosen), least.astype(np.float32), squares

    def _project(self, basis: CoreBasis, squares: Array) -> Factors:
        workers, right = self._workers, basis.right()
        with serial_blas:
            rows = self._rows_times(self._places(basis.words), right)
            chunks, gram = spans(len(rows), _CHUNK), np.zeros((right.shape[1],) * 2)
            for part in workers.stream(lambda at: rows[at].T @ rows[at], chunks):
                gram += part
            variances, axes = (each[..., ::-1] for each in np.linalg.eigh(gram))
            rank = int(np.count_nonzero(variances > RANK_TOLERANCE**2 * variances[0]))
            values, axes = np.sqrt(variances[:rank]), axes[:, :rank]
            left = self._turned(rows, axes / values)
            signs = self._tidy(left, values, squares)
            right = self._turned(right, axes * signs)
            basis = basis._replace(right=lambda: right)
            spectrum = np.append(values, self._spectral_error(basis))
        remainder = max(float(squares.sum() - variances[:rank].sum()), 0.0)
        return Factors(lambda: left, spectrum, remainder, projected=True, basis=basis)

    def _rows_times(self, places: Array, right: Array) -> Array:
        budget, parts = self._workers.budget, spans(right.shape[1], PANEL)
        panels = large_zeros(budget, np.float32, len(parts), len(right), PANEL)
        self._workers.each(
            lambda at: np.copyto(
                panels[at, :, : parts[at].stop - parts[at].start], right[:, parts[at]]
            ),
            range(len(parts)),
        )
        rows, done = large_zeros(budget, np.float32, self._size, right.shape[1]), 0
        for band in self._table.map(bands.project, places, panels, right.shape[1]):
            rows[done : done + len(band)] = band
            done += len(band)
            self._workers.report(STAGE, done, self._size)
        return rows

    def _turned(self, tall: Array, axes: Array) -> Array:
        """`tall @ axes`, written over `tall`."""
        single, out = axes.astype(np.float32), tall[:, : axes.shape[1]]
        self._workers.each(
            lambda at: np.copyto(out[at], tall[at] @ single), spans(len(tall), _CHUNK)
        )
        return out

    def _tidy(self, left: Array, values: Array, squares: Array) -> Array:
        """Make each column's largest entry positive, and zero the rows that are only noise."""
        chunks, each = spans(len(left), _CHUNK), self._workers.each
        extremes = np.array(each(lambda at: (left[at].max(0), left[at].min(0)), chunks))
        signs = np.where(extremes[:, 0].max(axis=0) >= -extremes[:, 1].min(axis=0), 1, -1)
        weights = np.square(values).astype(np.float32)

        def finish(at: slice) -> None:
            part = np.multiply(left[at], signs.astype(np.float32), out=left[at])
            part[
                np.einsum("ij,ij,j->i", part, part, weights) <= ITERATIVE_NOISE**2 * squares[at]
            ] = 0

        each(finish, chunks)
        return signs

    def _spectral_error(self, basis: CoreBasis) -> float:
        """The largest singular value of M (I - V Vt), by Lanczos with one vector."""
        columns, right = basis.columns(self._size), basis.right()
        vector = np.ones(self._table.shape[1], np.float32)
        known: list[Array] = []
        images, estimate = [], 0.0
        for _ in range(_MOST_STEPS):
            size = np.linalg.norm(vector)
            vector[columns] -= right @ (vector[columns] @ right)
            for earlier in known:
                vector -= (earlier @ vector) * earlier
            if (length := np.linalg.norm(vector)) <= RANK_TOLERANCE * size:
                break
            known.append(vector / length)
            vector = np.zeros_like(vector)
            for part in self._table.map(bands.normal_product, known[-1]):
                vector += part
            images.append(vector.copy())
            small = np.array(known) @ np.array(images).T
            before, estimate = estimate, float(np.sqrt(max(np.linalg.eigvalsh(small)[-1], 0)))
            if estimate - before <= _SETTLED * estimate:
                break
        return estimate


def _poorly_covered(size: int, squares: Array, inside: Array) -> tuple[Array, Array]:
    """The words that the core's columns describe poorly, and those that they miss.

    In a large text every word has many rare contexts. So a word must also be covered less than half
    as well as the core's own last words are.
    """
    last = slice(3 * size // 4, size)
    share = min(_COVERED, np.median(inside[last] / squares[last].clip(1e-30)) / 2) or _COVERED
    return inside < share * squares, inside < share / 3 * squares


def _rows_of(words: Array, selected: Iterable[list[RowBlock]]) -> Iterator[RowBlock]:
    """Only the rows of these words, which are all that have cells."""
    for block in (block for band in selected for block in band):
        first, stop = np.searchsorted(words, [block.start, block.stop]).tolist()
        if first < stop:
            indptr = np.append(block.indptr[words[first:stop] - block.start], block.indptr[-1])
            yield RowBlock.of(first, indptr, block.indices, block.data)
