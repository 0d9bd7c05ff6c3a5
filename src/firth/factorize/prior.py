"""Carry what a text says of its words into the space of pretrained vectors."""

import numpy as np

from firth.data.sparse import SparseRows
from firth.engines.arrays import Array, spans, unit_rows
from firth.engines.spool import large_zeros
from firth.engines.threads import serial_blas
from firth.factorize.multiplier import Multiplier

# The penalty, as a share of the features' mean square.
_RIDGE = 0.1


def predict_prior(
    table: SparseRows, own: Array, prior: Array, frequencies: Array, multiplier: Multiplier
) -> tuple[Array, Array]:
    """Each word's unit vector as its uses suggest it, or zeros, and the map that gave those.

    A ridge regression over the words that `prior` has gives a word's vector there from its `own`
    and from the mean of its contexts' vectors there, weighted by its row of `table`. Both arrays
    hold unit vectors, or zeros.
    """
    workers, dot, contexts = (
        multiplier.workers,
        multiplier.dot,
        multiplier.matrix(table).times(prior),
    )
    weights = (frequencies**0.25 * prior.any(axis=1)).astype(np.float32)[:, None]
    # A word is not its own context, or else the prior would predict itself.
    diagonal, numbers = np.zeros((len(own), 1), np.float32), np.arange(len(own))
    for block in table.blocks:
        cells = np.flatnonzero(block.indices == block.per_cell(numbers))
        diagonal[block.indices[cells], 0] = block.data[cells]

    def features(rows: slice) -> Array:
        return np.hstack([unit_rows(contexts[rows] - diagonal[rows] * prior[rows]), own[rows]])

    def products(rows: slice) -> Array:
        weighted = features(rows) * weights[rows]
        return dot(weighted.T, np.hstack([weighted, prior[rows] * weights[rows]]))

    chunks, size = spans(len(own), multiplier.chunk), prior.shape[1] + own.shape[1]
    out = large_zeros(workers.budget, np.float32, *prior.shape)
    with serial_blas:
        sums = sum(workers.stream(products, chunks), np.zeros((size, size + prior.shape[1])))
        gram = sums[:, :size] + (_RIDGE * np.trace(sums) / size + 1e-12) * np.eye(size)
        mapping = np.linalg.solve(gram, sums[:, size:]).astype(np.float32)
        workers.each(
            lambda rows: np.copyto(out[rows], unit_rows(dot(features(rows), mapping))), chunks
        )
    return out, mapping
