"""Solve the SVD on a core of common words, and project every word onto it.

Most of a table's rows and columns belong to rare words, whose cells are too noisy to shape the
space. So the solver sees only the core's larger cells, and gives their right singular vectors V.
Each word's vector is then its own row times V, turned onto the principal axes of all such rows.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from firth.data.core_basis import CoreBasis
from firth.data.factors import Factors
from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, every_so_many, spans
from firth.engines.spool import large_zeros
from firth.engines.threads import serial_blas
from firth.errors import warn
from firth.factorize import bands, lanczos
from firth.factorize.bands import Banded
from firth.factorize.lanczos import RANK_TOLERANCE
from firth.factorize.multiplier import Multiplier
from firth.factorize.operator import LinearMap, rounded
from firth.factorize.svd import ITERATIVE_NOISE, decompose
from firth.kernels.products import PANEL
from firth.settings import Truncation

STAGE = "Projecting"
# A word joins the core if less than this share of its row's squares lies in the core's columns.
# Under a third of that, its contexts join too.
_COVERED = 0.3
# The solver does not see cells under this share of the core's root mean square. The share rises
# between these numbers of cells, since a larger core loses less by it.
_SMALL, _FOR_CELLS = (0.8, 1.0), (12e6, 36e6)
# Projecting mends most of what a rough basis lacks.
_TOLERANCE = 0.15
# From this tolerance up, rounding the vectors to bfloat16 is lost in it. With fewer columns than
# this, they fit in cache as they are.
_ROUGH, _MANY_COLUMNS = 0.05, 8192
_MUCH_LARGER = 2
# The root mean square is that of about this many of the core's rows.
_SAMPLE = 500


class CoreSolver:
    """Every block of the table's columns has a column for each word, in the order of the rows."""

    def __init__(self, table: Banded, multiplier: Multiplier):
        self._table, self._size = table, table.shape[0]
        self._multiplier, self._workers = multiplier, multiplier.workers

    def solve(
        self,
        size: int,
        settings: Truncation,
        tokens: int,
        *,
        at_most: bool = False,
    ) -> Factors:
        self._workers.report(lanczos.STAGE, 0, None)
        words, least = self._choose(size)
        if len(words) > _MUCH_LARGER * size:
            warn(
                f"The {size:,} commonest words describe many others too poorly, so the core grew "
                f"to {len(words):,} words. A larger --core may be faster."
            )
        selected = self._table.map(bands.select, self._places(words), least, rows=least < np.inf)
        shape = len(words), len(words) * self._table.shape[1] // self._size
        cells = SparseRows.spooled(shape, _rows_of(words, selected), self._workers.budget)
        tolerance = settings.tolerance or _TOLERANCE
        rough = settings.solver == "lanczos" and tolerance >= _ROUGH and shape[1] >= _MANY_COLUMNS
        matrix = self._multiplier.matrix(cells)
        matrix = matrix.rough() if rough else matrix
        settings = replace(settings, tolerance=tolerance)
        core = decompose(matrix, settings, at_most=at_most)
        left = np.divide(core.left(), core.spectrum[:-1].astype(np.float32), out=core.left())
        panels, width = self._panels(matrix.T, left, rough), left.shape[1]
        del cells, matrix, core, left
        return self._project(CoreBasis(words, lambda: panels, np.eye(width), tokens))

    def reuse(self, size: int, basis: CoreBasis, judged: Array) -> Factors | None:
        """Project onto an earlier basis, unless it misses one of the `judged` words entirely."""
        squares, inside, _ = self._measure(basis.words, size, judged)
        if (judged & _poorly_covered(size, squares, inside)[1]).any():
            return None
        return self._project(basis)

    def _panels(self, matrix: LinearMap, dense: Array, rough: bool) -> Array:
        """`matrix @ dense`, as the panels of a basis."""
        shape = len(spans(dense.shape[1], PANEL)), matrix.shape[0], PANEL
        panels = large_zeros(self._workers.budget, np.uint16 if rough else np.float32, *shape)
        for panel, product in zip(panels, matrix.products(dense), strict=True):
            if rough:
                rounded(product, panel, self._workers)
            else:
                panel[:] = product
        return panels

    def _places(self, words: Array) -> Array:
        places = np.full((self._table.shape[1] // self._size, self._size), -1, np.int32)
        places[:, words] = np.arange(len(places) * len(words)).reshape(len(places), -1)
        return places.ravel()

    def _measure(self, words: Array, size: int, wanted: Array) -> Array:
        """Of the `wanted` rows, and of those by which `_poorly_covered` judges them."""
        rows = wanted.copy()
        rows[_last_words(size)] = True
        parts = self._table.map(bands.measure, self._places(words), rows=rows)
        return np.concatenate(list(parts), axis=1)

    def _choose(self, size: int) -> tuple[Array, Array]:
        """The core's words, and the size that a cell of each row must exceed.

        The common words do not describe a cluster of rare words that keep each other's company,
        such as a little text in another language. Those words join the core with their contexts.
        """
        rare, sampled = np.arange(self._size) >= size, every_so_many(size, _SAMPLE)
        wanted = rare.copy()
        wanted[sampled] = True
        squares, inside, cells = self._measure(np.arange(size), size, wanted)
        apart, lost = (rare & poor for poor in _poorly_covered(size, squares, inside))
        chosen = apart | ~rare
        for columns in self._table.map(bands.contexts_of, rows=lost) if lost.any() else ():
            chosen[columns % self._size] = True
        typical = np.sqrt(inside[sampled].sum() / max(cells[sampled].sum(), 1))
        small = np.interp(cells[sampled].mean() * size, _FOR_CELLS, _SMALL)
        least = np.where(chosen, np.where(apart, 0, small * typical), np.inf)
        return np.flatnonzero(chosen), least.astype(np.float32)

    def _project(self, basis: CoreBasis) -> Factors:
        """The basis's own axes give way to the principal axes of the projected rows."""
        workers, dot, width = self._workers, self._multiplier.dot, len(basis.axes)
        with serial_blas:
            rows, squares = self._rows_times(self._places(basis.words), basis.panels(), width)
            chunks, gram = spans(len(rows), self._multiplier.chunk), np.zeros((width, width))
            for part in workers.stream(lambda at: dot(rows[at].T, rows[at]), chunks):
                gram += part
            variances, axes = (each[..., ::-1] for each in np.linalg.eigh(gram))
            rank = int(np.count_nonzero(variances > RANK_TOLERANCE**2 * variances[0]))
            rank = min(rank, basis.axes.shape[1])
            values, axes = np.sqrt(variances[:rank]), axes[:, :rank]
            left, signs = self._turned(rows, axes / values)
            self._tidy(left, signs, values, squares)
        basis = basis._replace(axes=(axes * signs).astype(np.float32))
        remainder = max(float(squares.sum() - variances[:rank].sum()), 0.0)
        # The spectral norm takes several more passes, so it waits until somebody asks for it.
        spectrum = np.append(values, remainder**0.5)
        return Factors(lambda: left, spectrum, remainder, projected=True, basis=basis, bounded=True)

    def _rows_times(self, places: Array, panels: Array, width: int) -> tuple[Array, Array]:
        rows = large_zeros(self._workers.budget, np.float32, self._size, width)
        squares, done, projector = (
            np.empty(self._size),
            0,
            self._multiplier.projector(panels, width),
        )
        self._workers.report(STAGE, 0, self._size)
        for band, of_band in self._table.map(bands.project, places, projector):
            rows[done : done + len(band)], squares[done : done + len(band)] = band, of_band
            done += len(band)
            self._workers.report(STAGE, done, self._size)
        return rows, squares

    def _turned(self, tall: Array, axes: Array) -> tuple[Array, Array]:
        """`tall @ axes`, written over `tall`, and the sign of each column's largest entry."""
        single, out = axes.astype(np.float32), tall[:, : axes.shape[1]]

        def turn(at: slice) -> tuple[Array, Array]:
            out[at] = part = self._multiplier.dot(tall[at], single)
            return part.max(axis=0), part.min(axis=0)

        extremes = np.array(self._workers.each(turn, spans(len(tall), self._multiplier.chunk)))
        return out, np.where(extremes[:, 0].max(axis=0) >= -extremes[:, 1].min(axis=0), 1, -1)

    def _tidy(self, left: Array, signs: Array, values: Array, squares: Array) -> None:
        """Make each column's largest entry positive, and zero the rows that are only noise."""
        weights = np.square(values).astype(np.float32)

        def finish(at: slice) -> None:
            part = np.multiply(left[at], signs.astype(np.float32), out=left[at])
            held = self._multiplier.dot(np.square(part), weights)
            part[held <= ITERATIVE_NOISE**2 * squares[at]] = 0

        self._workers.each(finish, spans(len(left), self._multiplier.chunk))


def _last_words(size: int) -> Array:
    """Some of the rarest quarter of the core."""
    return np.asarray(size - 1 - every_so_many(-(-size // 4), _SAMPLE))


def _poorly_covered(size: int, squares: Array, inside: Array) -> tuple[Array, Array]:
    """The words that the core's columns describe poorly, and those that they miss.

    In a large text every word has many rare contexts. So a word must also be covered less than half
    as well as the core's own last words are.
    """
    last = _last_words(size)
    share = min(_COVERED, np.median(inside[last] / squares[last].clip(1e-30)) / 2) or _COVERED
    return inside < share * squares, inside < share / 3 * squares


def _rows_of(words: Array, selected: Iterable[list[RowBlock]]) -> Iterator[RowBlock]:
    """Only the rows of these words, which are all that have cells."""
    for block in (block for band in selected for block in band):
        first, stop = np.searchsorted(words, [block.start, block.stop]).tolist()
        if first < stop:
            indptr = np.append(block.indptr[words[first:stop] - block.start], block.indptr[-1])
            yield RowBlock.of(first, indptr, block.indices, block.data)
