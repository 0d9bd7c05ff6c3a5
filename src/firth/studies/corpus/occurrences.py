"""Where every word occurs, and in which document. Frequencies need no more than this."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from firth.counting.positions import build_stream, sort_positions
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.studies.corpus.labels import Labelled
from firth.text.quoting import Quoter


class Occurrences:
    """Those of the words of `vocabulary`. Positions count from 1: the stream starts with a mark.

    Attributes:
        totals: Each word's frequency in the whole text.
    """

    def __init__(self, text: Labelled, vocabulary: Vocabulary, workers: Workers):
        tokens, self.documents = text.documents.tokens, text.documents
        self.vocabulary, self.totals = vocabulary, vocabulary.known_frequencies("compare")
        rows = vocabulary.places(tokens.words)
        self.stream = build_stream(tokens, rows, len(vocabulary), False, workers)
        self._text = sort_positions(self.stream, len(vocabulary), workers)
        self._ends = np.cumsum(text.lengths)

    @cached_property
    def quoter(self) -> Quoter:
        return Quoter(self.documents)

    def positions(self, row: int) -> Array:
        """Every use of a word, in the order of the text."""
        return self._text.positions[self._text.starts[row] : self._text.starts[row + 1]]

    def documents_of(self, positions: Array) -> Array:
        return np.searchsorted(self._ends, positions)

    def words_in(self, document: int) -> Array:
        """The rows of those of a document's tokens that the vocabulary has."""
        rows = self.stream[self._ends[document - 1] if document else 0 : self._ends[document]]
        return np.asarray(rows[(rows >= 0) & (rows < len(self.vocabulary))])

    def tallies(self, blocks: Array, words: int) -> Array:
        """How often each block has each of the commonest words. A document is in `blocks` or -1."""
        owners, size = self._at_each_position(blocks), int(blocks.max()) + 2
        found = (owners[self.positions(row)] for row in range(min(words, len(self.vocabulary))))
        return np.transpose([np.bincount(each + 1, minlength=size)[1:] for each in found])

    def by_document(self, words: int) -> "csr_array[Any]":
        """How often each document has each of the commonest words."""
        starts = self._text.starts[: words + 1]
        documents = self._at_each_position(np.arange(len(self._ends)))
        owners = documents[self._text.positions[: starts[-1]]]
        cells = np.ones(len(owners)), owners, starts.copy()
        table = csr_array(cells, (len(starts) - 1, len(self._ends)))
        table.sum_duplicates()
        return csr_array(table.T)

    def _at_each_position(self, numbers: Array) -> Array:
        """Each document's number, for every position in it. The stream's first mark has -1."""
        lengths = np.diff(self._ends, prepend=[-1, 0])
        return np.repeat(np.append(-1, numbers).astype(np.int32), lengths)
