"""GloVe's parameters, as they pass between the trainer, a model and Stanford's files."""

from typing import NamedTuple, Self

import numpy as np

from firth.engines.arrays import Array


class GloveSide(NamedTuple):
    """The words' or the contexts' float32 parameters, and their AdaGrad accumulators.

    `squares` has a number for each vector or, under Stanford's rule, for each component.
    """

    vectors: Array
    biases: Array
    squares: Array
    bias_squares: Array

    @classmethod
    def fresh(cls, size: int, dim: int, random: np.random.Generator) -> Self:
        values = (random.random((size, dim + 1), np.float32) - 0.5) / dim
        ones = np.ones(size, np.float32)
        return cls(values[:, :dim], values[:, dim], ones, ones)
