"""The truncated SVD: choose a solver, and give its result one form whichever it was."""

from dataclasses import replace

import numpy as np

from firth.data.factors import Factors
from firth.engines.arrays import Array, spans
from firth.engines.budget import Budget
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers, serial_blas
from firth.errors import InputError, SettingError, plural, warn
from firth.factorize import lanczos
from firth.factorize.operator import LinearMap
from firth.factorize.randomized import clear_strays, randomized
from firth.settings import Truncation

MAX_DENSE_CELLS = 1 << 27
# A dense SVD of this many operations takes about half a second.
_SMALL_WORK = 1 << 30
_SMALL_CELLS = 1 << 22
# The loose tolerance keeps 99% of exact neighbours. On a small table the tight one costs little.
_LOOSE, _TIGHT, _FEW_CELLS = 1e-2, 1e-4, 1 << 20
# A word of which the kept dimensions hold less than this share is only the solver's noise.
ITERATIVE_NOISE, _DENSE_NOISE = 1e-3, 1e-7


def decompose(
    matrix: LinearMap, settings: Truncation, *, at_most: bool = False, guess: Array | None = None
) -> Factors:
    """With `at_most`, the dimension was not asked for, and a lower rank needs no warning.

    `guess` is an earlier U, from which Lanczos starts.
    """
    workers, settings = matrix.workers, for_device(settings) if matrix.on_device else settings
    solver = check_size(matrix.shape, settings, workers.budget)
    row_squares = matrix.row_squares()
    total = float(row_squares.sum())
    if not total:
        raise empty_table()
    with serial_blas:
        if solver == "dense":
            left, values = workers.call(lambda: _dense(matrix))
        else:
            left, values = _iterative(matrix, solver, settings, total**0.5, guess)
    workers.report(lanczos.STAGE, 1, 1)

    # Rounding the cells to float32 alone gives a null direction about 1e-8 of the norm.
    floor = 2e-7 * total**0.5 if solver == "dense" else lanczos.RANK_TOLERANCE * values[0]
    values[values <= floor] = 0
    rank = min(settings.dim, int(np.count_nonzero(values)))
    if rank < settings.dim and not at_most:
        _warn_of_rank(rank, settings.dim, matrix.shape, solver)
    dropped = float(np.square(values[rank:]).sum())
    if solver != "dense" and values[-1] and len(values) < min(matrix.shape):
        dropped = max(dropped, total - float(np.square(values[:rank]).sum()))
    if solver == "randomized":
        clear_strays(matrix, left[:, :rank])
    noise = _DENSE_NOISE if solver == "dense" else ITERATIVE_NOISE
    left = _tidy(left[:, :rank], values[:rank], noise**2 * row_squares, workers)
    return Factors(lambda: left, np.append(values, 0)[: rank + 1], dropped)


def empty_table() -> InputError:
    return InputError(
        "The reweighted table is empty: no pair occurs more often than chance. "
        "Use more text, or lower --shift."
    )


def for_device(settings: Truncation) -> Truncation:
    if settings.solver == "dense":
        raise SettingError("--solver=dense does not run on --device. Leave one of them out.")
    return replace(settings, solver="lanczos") if settings.solver == "auto" else settings


def check_size(shape: tuple[int, int], settings: Truncation, budget: Budget) -> str:
    """Choose the solver, and refuse a table whose dense workspace does not fit."""
    solver, rank = _choose_solver(shape, settings.solver), min(settings.dim + 1, *shape)
    if solver == "dense":
        size = 8 * (3 * shape[0] * shape[1] + 5 * min(shape) ** 2)
    elif solver == "lanczos":
        size = 40 * lanczos.capacity(min(shape), rank) ** 2
    else:
        width = min(rank + settings.oversample, *shape)
        size = 8 * width * (shape[1] + 5 * width)
    what = f"Compressing {plural(shape[0], 'word')} to {plural(settings.dim, 'dimension')}"
    budget.require(size + 100 * sum(shape), what, "lower --dim or raise --min-count")
    return solver


def _choose_solver(shape: tuple[int, int], solver: str) -> str:
    size = shape[0] * shape[1]
    if solver == "dense" and size > MAX_DENSE_CELLS:
        raise SettingError(
            f"A table of {shape[0]:,} x {shape[1]:,} is too large for --solver=dense, which takes "
            f"{MAX_DENSE_CELLS:,} cells at most. Use --solver=lanczos."
        )
    if solver != "auto":
        return solver
    return "dense" if size <= _SMALL_CELLS and size * min(shape) <= _SMALL_WORK else "lanczos"


def _dense(matrix: LinearMap) -> tuple[Array, Array]:
    dense = np.zeros(matrix.shape)
    for block in matrix.blocks():
        dense[block.per_cell(np.arange(len(dense))), block.indices] = block.data
    left, values, _ = np.linalg.svd(dense, full_matrices=False)
    return left, values


def _iterative(
    matrix: LinearMap, solver: str, settings: Truncation, norm: float, guess: Array | None
) -> tuple[Array, Array]:
    if solver == "randomized":
        return randomized(matrix, settings, norm)
    wanted = min(settings.dim + 1, *matrix.shape)
    tolerance = settings.tolerance or (_TIGHT if matrix.nnz < _FEW_CELLS else _LOOSE)
    random = np.random.default_rng(settings.seed)
    if matrix.shape[0] <= matrix.shape[1]:
        return lanczos.lanczos(matrix, wanted, tolerance, norm, random, guess)
    # The basis is the larger cost, so it lives on the shorter side.
    right, values = lanczos.lanczos(matrix.T, wanted, tolerance, norm, random)
    right /= np.maximum(values, lanczos.RANK_TOLERANCE * values[0]).astype(np.float32)
    return matrix.times(right), values


def _tidy(left: Array, values: Array, least: Array, workers: Workers) -> Array:
    """U in float32, each column's largest entry positive, and zeros in rows that are only noise."""
    chunks = spans(len(left), 2048)
    extremes = np.array(workers.each(lambda rows: (left[rows].max(0), left[rows].min(0)), chunks))
    signs = np.where(extremes[:, 0].max(axis=0) >= -extremes[:, 1].min(axis=0), 1, -1)
    out = large_zeros(workers.budget, np.float32, *left.shape)
    shares, scale = np.square(values / values[0]).astype(np.float32), values[0] ** 2

    def finish(rows: slice) -> None:
        part = np.multiply(left[rows], signs.astype(np.float32), out=out[rows])
        held = np.einsum("ij,ij,j->i", part, part, shares) * scale
        part[(held <= least[rows]) | (least[rows] == 0)] = 0

    workers.each(finish, chunks)
    return out


def _warn_of_rank(rank: int, dim: int, shape: tuple[int, int], solver: str) -> None:
    precision = (
        ""
        if solver == "dense" or rank == min(shape)
        else f" Singular values under {lanczos.RANK_TOLERANCE:g} of the largest count as zero."
    )
    warn(
        f"The table has rank {rank:,}, so the vectors have {plural(rank, 'dimension')} and not "
        f"{dim:,}.{precision}"
    )
