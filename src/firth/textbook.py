"""The whole method in five short functions of plain NumPy.

They hold every matrix dense, so they suit a few thousand words. Read them to learn the method;
the tests hold Firth's fast paths to them.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["cooccurrence", "ppmi", "ppmi_svd_embeddings", "randomized_svd", "svd_embeddings"]

Matrix = NDArray[np.floating[Any]]


def cooccurrence(tokens: Sequence[str], vocab: Sequence[str], window: int) -> Matrix:
    """Count: C[i, j] is how often vocab[j] stands within `window` tokens of vocab[i].

    A token that is not in `vocab` is skipped, but keeps its position.
    """
    index = {word: i for i, word in enumerate(vocab)}
    ids = np.array([index.get(token, -1) for token in tokens], dtype=np.int64)
    C = np.zeros((len(vocab), len(vocab)))
    for offset in range(1, min(window, len(ids)) + 1):
        earlier, later = ids[:-offset], ids[offset:]
        known = (earlier >= 0) & (later >= 0)
        np.add.at(C, (earlier[known], later[known]), 1)
    return C + C.T


def ppmi(C: ArrayLike, alpha: float = 1.0) -> Matrix:
    """Reweight: max(0, log(p(w, c) / (p(w) p(c)))), and 0 where the count is 0.

    An `alpha` below 1 makes rare contexts look more likely, which lowers their PMI.
    """
    C = np.asarray(C, dtype=np.float64)
    w, c = np.nonzero(C)
    columns = C.sum(axis=0)
    smoothed = np.where(columns > 0, columns**alpha, 0)
    p_c_given_w = C[w, c] / C.sum(axis=1)[w]
    p_c = smoothed[c] / smoothed.sum()
    M = np.zeros_like(C)
    M[w, c] = np.maximum(np.log(p_c_given_w / p_c), 0)
    return M


def svd_embeddings(M: ArrayLike, r: int, p: float = 1.0) -> tuple[Matrix, Matrix]:
    """Compress: the word vectors U_r S_r^p, and the best approximation of M that has rank r."""
    U, s, Vt = np.linalg.svd(np.asarray(M, dtype=np.float64), full_matrices=False)
    if not 1 <= r <= len(s):
        raise ValueError(f"r must be from 1 to {len(s)}; it is {r}.")
    U, s, Vt = U[:, :r], s[:r], Vt[:r]
    return U * s**p, (U * s) @ Vt


def ppmi_svd_embeddings(
    tokens: Sequence[str], window: int, r: int, alpha: float = 0.75, p: float = 0.5
) -> tuple[list[str], Matrix]:
    """All three steps: the distinct tokens, sorted, and a vector of unit length for each.

    A word with no contexts gets zeros.
    """
    vocab = sorted(set(tokens))
    M = ppmi(cooccurrence(tokens, vocab, window), alpha)
    W, _ = svd_embeddings(M, r, p)
    lengths = np.linalg.norm(W, axis=1, keepdims=True)
    usable = M.any(axis=1, keepdims=True) & (lengths > 1e-12)
    return vocab, np.divide(W, lengths, out=np.zeros_like(W), where=usable)


def randomized_svd(
    M: ArrayLike, r: int, oversample: int = 10, n_iter: int = 2, seed: int = 0
) -> tuple[Matrix, Matrix, Matrix]:
    """Approximate U, s and Vt of rank r (Halko, Martinsson and Tropp 2011).

    M times random columns nearly spans M's leading directions. Each round through Mt and M
    shrinks the others further, and QR stops the largest from swamping the rest.
    """
    M = np.asarray(M, dtype=np.float64)
    if not 1 <= r <= min(M.shape):
        raise ValueError(f"r must be from 1 to {min(M.shape)}; it is {r}.")
    random = np.random.default_rng(seed).standard_normal((M.shape[1], r + oversample))
    Q = np.linalg.qr(M @ random).Q
    for _ in range(n_iter):
        Q = np.linalg.qr(M @ np.linalg.qr(M.T @ Q).Q).Q
    U, s, Vt = np.linalg.svd(Q.T @ M, full_matrices=False)
    return (Q @ U)[:, :r], s[:r], Vt[:r]
