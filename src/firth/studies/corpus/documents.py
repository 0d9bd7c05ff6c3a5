"""Whole documents in place of a word's uses, which suits short answers."""

import numpy as np
from scipy.sparse import csr_array

from firth.engines.arrays import Array, spans, unit_rows
from firth.results.rows import Line
from firth.studies.corpus.uses import Uses

_DOCUMENTS_AT_ONCE = 1 << 14


class WholeDocuments(Uses):
    """The row past the vocabulary's last has one use for each document, at the mark that ends it.

    Every word of the document is a context of that use.
    """

    def __init__(self, uses: Uses):
        vars(self).update(vars(uses), quoter=uses.quoter)
        self._bags = self.by_document(len(self.vocabulary)).astype(np.float32)

    def positions(self, row: int) -> Array:
        return super().positions(row) if row < len(self.vocabulary) else np.asarray(self._ends)

    def add(self, positions: Array, slots: Array, size: int) -> tuple[Array, Array]:
        sums, uses = np.zeros((size, self._table.shape[1]), np.float32), np.zeros(size, np.int64)
        for part in spans(len(slots), _DOCUMENTS_AT_ONCE):
            vectors = unit_rows(self._bags[self.documents_of(positions[part])] @ self._table)
            own, places = np.unique(slots[part], return_inverse=True)
            cells = np.ones(len(places), np.float32), (places, np.arange(len(places)))
            sums[own] += csr_array(cells) @ vectors
            uses[own] += np.bincount(places[vectors.any(axis=1)], minlength=len(own))
        return sums, uses

    def contexts(self, positions: Array) -> tuple[Array, Array]:
        bags = self._bags[self.documents_of(positions)]
        return np.repeat(np.arange(len(positions)), np.diff(bags.indptr)), bags.indices

    def line(self, position: int) -> Line:
        return self.quoter.opening(int(self.documents_of(np.array(position))))
