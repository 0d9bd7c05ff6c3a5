"""Block Lanczos on A = M Mt, with full re-orthogonalisation and thick restarts.

Q is the basis and T = Qt A Q. An eigenpair (theta, y) of T gives the Ritz vector Q y, whose
residual is the norm of R times y's last rows, R being the factor of the panel that comes next.
"""

from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import warn
from firth.factorize.basis import whole_panels
from firth.factorize.operator import LinearMap
from firth.kernels.products import PANEL

# A's eigenvalues are squares, so float32 cannot tell apart singular values far below the largest.
RANK_TOLERANCE = 5e-4
# A null direction can show up nearly this large in T. Such values are measured on M itself.
_FAINT = 3e-3
STAGE = "Compressing"

_MOST_RESTARTS = 100
_LONG = 1 << 18
_EQUAL = 1e-5
_ROUGH = 0.1
# The share of noise in a warm start, from which directions that the guess lacks can grow.
_SURPRISE = 0.05


class _Ritz(NamedTuple):
    values: Array
    vectors: Array
    converged: int


def lanczos(
    matrix: LinearMap,
    wanted: int,
    tolerance: float,
    norm: float,
    random: np.random.Generator,
    guess: Array | None = None,
) -> tuple[Array, Array]:
    """The leading left singular vectors and values. `norm` is the matrix's Frobenius norm.

    `guess` holds vectors that roughly span the answer.
    """
    run = _Run(matrix, wanted, tolerance, norm, random)
    run.start(guess, random)
    ritz, copies = run.converge(), 0
    # A random panel holds only PANEL copies of a repeated value. If there are that many, look
    # for more from a fresh one.
    while (tie := _longest_tie(ritz.values[:wanted], run.floor(ritz.values)))[0] >= copies + PANEL:
        copies, stop = tie
        if run.done == run.basis.length:
            break
        run.restart(ritz, whole_panels(stop), fresh=True)
        ritz = run.converge()
    left = run.basis.combine(ritz.vectors[:, :wanted])[: matrix.shape[0]]
    values = norm * np.sqrt(np.maximum(ritz.values[:wanted], 0))
    if (faint := values < _FAINT * values[0]).any():
        values[faint] = np.linalg.norm(matrix.T.times(left[:, faint]).astype(np.float64), axis=0)
        order = np.argsort(-values, kind="stable")
        return left[:, order], values[order]
    return left, values


def capacity(length: int, wanted: int) -> int:
    """Basis vectors held before a restart: enough to need none, unless they are very long."""
    columns = 4 * wanted + 16 * PANEL if length < _LONG else 2 * wanted + 8 * PANEL
    return min(whole_panels(columns), whole_panels(length))


class _Run:
    def __init__(
        self,
        matrix: LinearMap,
        wanted: int,
        tolerance: float,
        norm: float,
        random: np.random.Generator,
    ):
        self.matrix, self.wanted, self.tolerance = matrix, wanted, tolerance
        self.scale = float(np.float32(norm**-2))
        self.capacity = capacity(matrix.shape[0], wanted)
        self.basis = matrix.basis(matrix.shape[0], self.capacity, random)
        self.between = matrix.inner_panel(matrix.shape[1])
        self.T = np.zeros((self.capacity, self.capacity))
        self.R = np.zeros((PANEL, PANEL))
        self.done = self.coupled = self.steps = 0

    def start(self, guess: Array | None, random: np.random.Generator) -> None:
        """A panel mixed from the guess has little of what is not wanted, so it converges sooner."""
        if guess is None:
            self.basis.add_random()
            return
        mixed = self.matrix.dot(guess, random.standard_normal((guess.shape[1], PANEL), np.float32))
        size = np.float32(_SURPRISE * (guess.shape[1] / len(guess)) ** 0.5)
        self.basis.put(mixed + size * random.standard_normal(mixed.shape, np.float32))
        self.basis.accept(self.basis.project_out())

    def floor(self, values: Array) -> float:
        return float(RANK_TOLERANCE**2 * values[0])

    def converge(self) -> _Ritz:
        # A rough answer needs about this many vectors, and a first look any sooner would be wasted.
        first = 2.2 if self.tolerance > _ROUGH else 2
        goal = max(self.done + 4 * PANEL, int(first * self.wanted))
        # Spectra of word tables take about this long; it only paces the progress bar.
        expected = self.steps + (3 * self.wanted + 10 * PANEL) // PANEL
        restarts = 0
        while True:
            while self.done < min(goal, self.capacity):
                self.step()
                self.matrix.workers.report(STAGE, self.steps, max(expected, self.steps + 1))
            ritz = self.matrix.workers.call(self.ritz)
            if ritz.converged == self.wanted:
                return ritz
            # T's eigenvectors cost as much as several steps, so guess when to look again.
            more = 0.9 * self.done * (self.wanted / max(ritz.converged, 1) - 1)
            more = min(max(more, self.done / 24), self.done)
            if self.done == self.capacity:
                if (restarts := restarts + 1) > _MOST_RESTARTS:
                    warn("The SVD stopped short of --tolerance; its last dimensions are rough.")
                    return ritz
                self.restart(ritz, whole_panels((2 * self.wanted + self.capacity) // 3))
            goal = self.done + max(int(more), PANEL)

    def step(self) -> None:
        """Multiply the last panel by A. That gives its columns of T, and the next panel."""
        basis, size = self.basis, self.basis.size
        self.matrix.T.times_panel(basis.last, self.between)
        basis.next[self.matrix.shape[0] :] = 0
        self.matrix.times_panel(self.between, basis.next)
        basis.next[:] *= self.scale
        columns = self.T[:size, self.done : size]
        # In exact arithmetic the first projection is all there is. The second removes rounding.
        columns[self.coupled :] = basis.project_out(self.coupled)
        removed = basis.project_out()
        columns += removed
        self.R = basis.accept(removed) if size < basis.length else np.zeros_like(self.R)
        self.coupled, self.done = self.done, size
        self.steps += 1

    def ritz(self) -> _Ritz:
        values, vectors = np.linalg.eigh(self.T[: self.done, : self.done], UPLO="U")
        values, vectors = values[::-1], vectors[:, ::-1]
        residuals = np.linalg.norm(self.R @ vectors[-PANEL:, : self.wanted], axis=0)
        allowed = np.maximum(self.tolerance * values[: self.wanted], 0.01 * self.floor(values))
        return _Ritz(values, vectors, int(np.count_nonzero(residuals <= allowed)))

    def restart(self, ritz: _Ritz, keep: int, *, fresh: bool = False) -> None:
        """Shrink the basis to its best Ritz vectors, then the next panel or a random one."""
        self.basis.shrink(ritz.vectors[:, :keep], keep_last=not fresh)
        if fresh:
            self.basis.add_random()
        self.T[:] = 0
        np.fill_diagonal(self.T[:keep, :keep], ritz.values[:keep])
        self.coupled, self.done = 0, keep


def _longest_tie(values: Array, floor: float) -> tuple[int, int]:
    """The length and end of the longest run of equal values that a smaller one follows."""
    ends = 1 + np.flatnonzero(
        (values[:-1] - values[1:] > _EQUAL * values[:-1]) & (values[:-1] > floor)
    )
    lengths = np.diff(ends, prepend=0)
    return (int(lengths.max()), int(ends[lengths.argmax()])) if len(ends) else (0, 0)
