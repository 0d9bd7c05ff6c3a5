"""The randomized SVD of Halko, Martinsson and Tropp (2011)."""

import numpy as np

from firth.arrays import Array, spans
from firth.factorize.basis import gram_of, whole_panels
from firth.factorize.lanczos import STAGE
from firth.factorize.operator import Matrix
from firth.kernels.products import PANEL
from firth.settings import Truncation


def randomized(matrix: Matrix, settings: Truncation, norm: float) -> tuple[Array, Array]:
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
    for part in workers.stream(lambda rows: gram_of(Bt[rows]), spans(len(Bt), 4096)):
        gram += part
    squares, axes = workers.call(lambda: np.linalg.eigh(gram))
    rotation = axes[:, ::-1].astype(np.float32)
    workers.each(lambda rows: np.copyto(Q[rows], Q[rows] @ rotation), spans(len(Q), 4096))
    return Q, np.sqrt(np.maximum(squares[::-1], 0))
