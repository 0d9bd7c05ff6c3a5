"""The randomized SVD of Halko, Martinsson and Tropp (2011)."""

import numpy as np

from firth.engines.arrays import Array, spans
from firth.factorize.basis import whole_panels
from firth.factorize.lanczos import STAGE
from firth.factorize.operator import LinearMap
from firth.kernels.cells import join_rows
from firth.kernels.products import PANEL
from firth.settings import Truncation


def clear_strays(matrix: LinearMap, left: Array) -> None:
    """Zero the rows that share no context with those that the dimensions describe.

    A connected part of the table holds a whole number of exact singular vectors. The sketch leaves
    noise in a part that holds none.
    """
    parts, owners = np.arange(matrix.shape[0]), np.full(matrix.shape[1], -1)
    for block in matrix.blocks():
        join_rows(block.start, block.indptr, block.indices, owners, parts)
    while (parts[parts] != parts).any():
        parts = parts[parts]
    held = np.bincount(parts, np.einsum("ij,ij->i", left, left))
    # Many equal parts may share the dimensions among them, and then none is a stray.
    if held[held < 0.5].sum() < left.shape[1] / 2:
        left[held[parts] < 0.5] = 0


def randomized(matrix: LinearMap, settings: Truncation, norm: float) -> tuple[Array, Array]:
    """Left singular vectors and values, for every column of the sketch."""
    workers, rounds = matrix.workers, settings.n_iter
    width = min(settings.dim + settings.oversample, *matrix.shape)
    random = np.random.default_rng(settings.seed)

    def orthonormal(tall: Array) -> Array:
        # Gram-Schmidt by panels. The last one is padded, and its factor sorts the padding out.
        basis = matrix.basis(len(tall), whole_panels(width), random)
        weights = np.eye(whole_panels(width), width)
        for columns in spans(width, PANEL):
            used = columns.stop - columns.start
            basis.put(tall[:, columns] / np.float32(norm))
            basis.project_out()
            factor = basis.accept(basis.project_out())
            weights[columns.start : basis.size, columns] = np.linalg.qr(factor[:, :used]).Q
        return basis.combine(weights)[: len(tall)]

    sketch = workers.call(lambda: random.standard_normal((matrix.shape[1], width)))
    Q = orthonormal(matrix.times(sketch))
    for done in range(rounds):
        workers.report(STAGE, done + 1, rounds + 2)
        Q = orthonormal(matrix.times(orthonormal(matrix.T.times(Q))))

    # The SVD of B = Qt M, from the eigenvectors of B Bt in float64.
    Bt = matrix.T.times(Q)
    gram = np.zeros((width, width))
    doubles = (Bt[rows].astype(np.float64) for rows in spans(len(Bt), 4096))
    for part in workers.stream(lambda rows: matrix.dot(rows.T, rows), doubles):
        gram += part
    squares, axes = workers.call(lambda: np.linalg.eigh(gram))
    rotation = axes[:, ::-1].astype(np.float32)
    workers.each(
        lambda rows: np.copyto(Q[rows], matrix.dot(Q[rows], rotation)), spans(len(Q), 4096)
    )
    return Q, np.sqrt(np.maximum(squares[::-1], 0))
