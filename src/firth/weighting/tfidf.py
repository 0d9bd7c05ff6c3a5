"""Weights of words in documents: a function of the count, times a weight for the word.

It needs only NumPy, so a query is weighted by the same code as the collection.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.settings import TermWeighting

# Arora, Liang and Ma (2017): a word that is this share of the text weighs a half.
_HALF_WEIGHT = 1e-3


def bm25_weights(df: Array, documents: int) -> Array:
    return np.asarray(np.log1p((documents - df + 0.5) / (df + 0.5)))


@dataclass(frozen=True)
class TermWeights:
    """The weight of each word under a scheme. With `mean`, a document's weights add up to 1."""

    settings: TermWeighting
    of_words: Array
    usual_length: float = 1.0
    mean: bool = False

    @classmethod
    def fit(cls, cells: SparseRows, settings: TermWeighting, workers: Workers) -> Self:
        n, df = cells.shape[1], cells.row_lengths()
        totals = np.concatenate([block.row_sums(block.data) for block in cells.blocks])
        if settings.scheme == "log-entropy":
            sums = workers.each(lambda b: b.row_sums(b.data * np.log(b.data)), cells.blocks)
            safe = np.where(totals > 0, totals, 1)
            entropy = np.log(safe) - np.concatenate(sums) / safe
            weights = 1 - entropy / np.log(max(n, 2))
            weights[weights < 1e-12] = 0
        elif settings.scheme == "sklearn":
            weights = np.log((1 + n) / (1 + df)) + 1
        elif settings.scheme == "bm25":
            weights = bm25_weights(df, n)
        else:
            weights = np.ones(len(df)) if settings.scheme == "count" else np.log(n / df.clip(1))
        return cls(settings, weights * (df > 0), float(totals.sum()) / n)

    @classmethod
    def for_averaging(cls, vocabulary: Vocabulary, usable: Array) -> Self:
        """Common words weigh less. Without frequencies, Zipf's law gives them from the order."""
        frequencies = vocabulary.frequencies
        if frequencies is None:
            frequencies = 1 / np.arange(1, len(vocabulary) + 1)
        shares = frequencies / max(frequencies.sum(), 1)
        weights = usable * _HALF_WEIGHT / (_HALF_WEIGHT + shares)
        return cls(TermWeighting(scheme="count"), weights, mean=True)

    def of_document(self, rows: Array, counts: Array) -> Array:
        values: Array = self.local(counts, counts.sum()) * self.of_words[rows]
        if self.mean or self.settings.unit_length:
            values /= (values.sum() if self.mean else np.linalg.norm(values)) or 1
        return values

    def table(self, cells: SparseRows, workers: Workers) -> SparseRows:
        """In float32, without the cells that weigh nothing."""
        bm25, lengths = self.settings.scheme == "bm25", np.zeros(cells.shape[1])
        for block in cells.blocks if bm25 else ():
            np.add.at(lengths, block.indices, block.data)

        def raw(block: RowBlock) -> Array:
            local = self.local(block.data, lengths.take(block.indices) if bm25 else 0)
            values: Array = local * block.per_cell(self.of_words)
            return values

        sizes = None
        if self.mean or self.settings.unit_length:
            sizes = np.zeros(cells.shape[1])
            for block, values in zip(cells.blocks, workers.stream(raw, cells.blocks), strict=True):
                np.add.at(sizes, block.indices, values if self.mean else np.square(values))
            sizes = np.where(sizes > 0, sizes if self.mean else np.sqrt(sizes), 1)

        def weighted(block: RowBlock) -> RowBlock:
            values = raw(block) if sizes is None else raw(block) / sizes.take(block.indices)
            if values.all():
                return block.holding(values.astype(np.float32))
            kept = np.flatnonzero(values)
            return block.where(kept, values[kept].astype(np.float32))

        blocks = workers.stream(weighted, cells.blocks)
        reported = workers.reported("Reweighting", blocks, len(cells.blocks))
        return SparseRows.spooled(cells.shape, reported, workers.budget)

    def local(self, counts: Array, lengths: Array | float) -> Array:
        """The weight of a count by itself, in documents of these lengths."""
        scheme, k1, b = self.settings.scheme, self.settings.k1, self.settings.b
        if scheme == "bm25":
            damping = k1 * (1 - b + b * lengths / self.usual_length)
            return np.asarray(counts * (k1 + 1) / (counts + damping))
        if scheme == "sublinear":
            return np.asarray(1 + np.log(counts))
        return np.log1p(counts) if scheme == "log-entropy" else counts
