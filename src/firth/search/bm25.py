"""Score documents by the query's exact words, with BM25."""

from functools import lru_cache

import numpy as np

from firth.engines.arrays import Array
from firth.search.postings import Postings
from firth.settings import TermWeighting
from firth.weighting.tfidf import TermWeights, bm25_weights

# The weights of this many words are kept, since the commonest are in most queries of a batch.
_REMEMBERED = 4096


class Bm25:
    """`pruned` words are not matched, and with `presence` a word counts once in a document."""

    def __init__(
        self, postings: Postings, settings: TermWeighting, pruned: set[str], presence: bool
    ):
        self._postings, self._pruned, self._presence = postings, pruned, presence
        own = settings if settings.scheme == "bm25" else TermWeighting(scheme="bm25")
        df, lengths = postings.counts.row_lengths(), postings.lengths
        self._weights = TermWeights(own, bm25_weights(df, len(lengths)), float(lengths.mean()))
        self._cells = lru_cache(_REMEMBERED)(self._weighted)

    def find(self, token: str) -> int | None:
        row = (vocabulary := self._postings.vocabulary()).find(token)
        return None if row is None or vocabulary.keys[row] in self._pruned else row

    def weight(self, token: str) -> float:
        row = self.find(token)
        return 0.0 if row is None else float(self._weights.of_words[row])

    def scores(self, tokens: list[str]) -> Array | None:
        """Each document's share of the largest score that the query allows, unless none matches."""
        if not (found := [row for row in map(self.find, tokens) if row is not None]):
            return None
        rows, times = np.unique(found, return_counts=True)
        weights = self._weights.of_words[rows] * (1 if self._presence else times)
        weights /= weights.sum() * (self._weights.settings.k1 + 1)
        scores = np.zeros(len(self._postings.lengths), np.float32)
        for row, weight in zip(rows.tolist(), weights.tolist(), strict=True):
            documents, values = self._cells(row)
            if documents is None:
                scores += weight * values
            else:
                np.add.at(scores, documents, weight * values)
        return scores

    def coverage(self, tokens: list[str], documents: Array) -> Array:
        """The share of the query's distinct words, by their weight, that each of these has."""
        rows = sorted({row for row in map(self.find, tokens) if row is not None})
        weights, shares = self._weights.of_words[rows], np.zeros(len(documents))
        order = np.argsort(documents)
        wanted = documents[order].astype(np.int32)
        for row, weight in zip(rows, weights / weights.sum(), strict=True):
            holders, values = self._cells(row)
            if holders is None:
                shares += weight * (values[documents] > 0)
            else:
                nearest = holders.take(holders.searchsorted(wanted), mode="clip")
                shares[order] += weight * (nearest == wanted)
        return shares

    def _weighted(self, row: int) -> tuple[Array | None, Array]:
        """A word's documents and weights. A common word's are dense, which is quicker to add."""
        cells, lengths = self._postings.counts.row(row), self._postings.lengths
        counts = cells.data.clip(max=1) if self._presence else cells.data
        values = self._weights.local(counts.astype(np.float64), lengths[cells.indices])
        if 16 * len(values) < len(lengths):
            return cells.indices, values.astype(np.float32)
        dense = np.zeros(len(lengths), np.float32)
        dense[cells.indices] = values
        return None, dense
