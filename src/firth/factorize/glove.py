"""Epochs of AdaGrad over tiles, with no races: threads work along one diagonal at a time."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from firth.data.glove_parameters import GloveSide
from firth.engines.arrays import Array, aligned_zeros
from firth.engines.budget import Budget
from firth.engines.threads import Workers
from firth.errors import plural
from firth.factorize.glove_tiles import Tiles
from firth.kernels import glove as kernels
from firth.kernels.simd import LANES

_LONGEST_UNROLLED = 20
# Vectors of zeros cost under 300,000 on any counts that a float can hold, and a few on real ones.
_RUNAWAY_COST = 1e6


class StanfordRule(NamedTuple):
    """Asks for an accumulator for each component, and gradients clipped at `limit`."""

    limit: float


class Descent:
    """The parameters while they are trained, dealt into the same blocks as the tiles."""

    def __init__(
        self,
        tiles: Tiles,
        words: GloveSide,
        contexts: GloveSide,
        rate: float,
        seed: int,
        workers: Workers,
        rule: StanfordRule | None = None,
    ):
        self._tiles, self._rule, self._seed, self._workers = tiles, rule, seed, workers
        self._rate = np.float32(rate)
        self._words, self._contexts = (
            _BlockedSide(words, tiles.blocks),
            _BlockedSide(contexts, tiles.blocks),
        )

    def sides(self) -> tuple[GloveSide, GloveSide]:
        return self._words.gathered(), self._contexts.gathered()

    def epoch(self, number: int, report: Callable[[float], None] = lambda _: None) -> float:
        """Visit every cell once. Return the mean cost, or infinity if the run has diverged."""
        blocks, workers = self._tiles.blocks, self._workers
        if self._rule is None:
            workers.each(_BlockedSide.measure, [self._words, self._contexts])
        cost = 0.0
        for done, diagonal in enumerate(diagonals(blocks, self._seed, number), 1):
            cost += sum(workers.each(self._descend, diagonal))
            if not cost < _RUNAWAY_COST * len(self._tiles.cells):
                return math.inf
            report(done / blocks)
        finite = all(workers.each(_BlockedSide.is_finite, [self._words, self._contexts]))
        return cost / len(self._tiles.cells) if finite else math.inf

    def _descend(self, tile: tuple[int, int]) -> float:
        (i, j), words, contexts = tile, self._words, self._contexts
        if self._rule is None:
            return kernels.descend_by_row(
                *self._tiles.of(i, j),
                *(words.vectors[i], words.state[i], contexts.vectors[j], contexts.state[j]),
                words.unrolled,
                words.dim,
                self._rate,
            )
        return kernels.descend_by_component(
            *self._tiles.of(i, j),
            *(words.vectors[i], words.state[i], words.squares[i]),
            *(contexts.vectors[j], contexts.state[j], contexts.squares[j]),
            *(self._rate, np.float32(self._rule.limit)),
        )


def check_size(shape: tuple[int, int], dim: int, budget: Budget) -> None:
    """Both sides' vectors are held twice: as they are trained, and as they start or are saved."""
    what = f"GloVe with {plural(shape[0], 'word')} and {plural(dim, 'dimension')}"
    budget.require(10 * sum(shape) * (dim + LANES), what, "lower --dim or raise --min-count")


def diagonals(blocks: int, seed: int, epoch: int) -> list[list[tuple[int, int]]]:
    """The order of an epoch. It depends on no earlier one, so a run can resume anywhere."""
    shifts = np.random.default_rng([seed, epoch]).permutation(blocks).tolist()
    return [[(i, (i + shift) % blocks) for i in range(blocks)] for shift in shifts]


class _BlockedSide:
    def __init__(self, side: GloveSide, blocks: int):
        size, self.dim = side.vectors.shape
        lanes, rows = -(-self.dim // LANES), np.arange(size)
        shape = blocks, -(-size // blocks)
        self.unrolled = (0,) * lanes if lanes <= _LONGEST_UNROLLED else ()
        self._at = rows % blocks, rows // blocks
        self._by_component = side.squares.ndim == 2

        self.vectors = aligned_zeros(*shape, lanes * LANES)
        self.vectors[*self._at, : self.dim] = side.vectors
        self.state = aligned_zeros(*shape, kernels.STATE)
        self.state[*self._at, kernels.BIAS] = side.biases
        self.state[*self._at, kernels.BIAS_SQUARES] = side.bias_squares
        if self._by_component:
            self.squares = aligned_zeros(*self.vectors.shape)
            self.squares[:] = 1
            self.squares[*self._at, : self.dim] = side.squares
        else:
            self.state[*self._at, kernels.SQUARES] = side.squares

    def measure(self) -> None:
        """Take the lengths afresh, so that their running updates cannot drift far."""
        self.state[..., kernels.LENGTH] = np.einsum("bij,bij->bi", self.vectors, self.vectors)

    def is_finite(self) -> bool:
        held = [self.vectors, self.state, *([self.squares] if self._by_component else [])]
        return all(np.isfinite(array).all() for array in held)

    def gathered(self) -> GloveSide:
        state: Array = self.state[self._at].T.copy()
        squares = (
            self.squares[*self._at, : self.dim] if self._by_component else state[kernels.SQUARES]
        )
        vectors = self.vectors[*self._at, : self.dim]
        return GloveSide(vectors, state[kernels.BIAS], squares, state[kernels.BIAS_SQUARES])
