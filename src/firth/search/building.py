"""Make an index of documents that have been read: weight them, and give each a vector."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from firth.data.sparse import SparseRows
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.factorize.operator import LinearMap, Operator
from firth.factorize.svd import decompose
from firth.models.base import Model, imported
from firth.models.folding import Folding
from firth.models.svd import SvdModel
from firth.search.collection import Collection
from firth.search.fields import Fields
from firth.search.index import Index
from firth.search.reading import CountedDocuments, folded_table, pruned_counts
from firth.settings import DocumentCounting, Lsa, TermWeighting
from firth.weighting.tfidf import TermWeights

_MOST_DIMENSIONS = 300

# It puts a table where its products are computed.
AsMatrix = Callable[[SparseRows], LinearMap]


def weighted_table(
    read: CountedDocuments, settings: dict[str, Any], workers: Workers
) -> tuple[Vocabulary, TermWeights, SparseRows]:
    vocabulary, counts = pruned_counts(read.postings, DocumentCounting.pick(settings), workers)
    weights = TermWeights.fit(counts, TermWeighting.pick(settings), workers)
    if not (cells := weights.table(counts, workers)).nnz:
        raise InputError(
            f"Every word is spread evenly over the {plural(len(read.ids), 'document')}, so none "
            "tells them apart. Index more documents, or use --scheme=bm25."
        )
    return vocabulary, weights, cells


def solved_index(
    read: CountedDocuments, settings: dict[str, Any], lsa: Lsa, workers: Workers, matrix: AsMatrix
) -> Index:
    vocabulary, weights, cells = weighted_table(read, settings, workers)
    if lsa.dim == 0:
        settings = settings | {"method": "sparse", "dim": 0}
        return assembled(read, settings, vocabulary, weights, cells)
    chosen = replace(lsa, dim=lsa.dim or usual_dim(len(read.ids)))
    factors = decompose(matrix(cells), chosen, at_most=lsa.dim is None)
    settings, vectors = settings | chosen.as_dict(), folded(cells, factors.left(), workers)
    model = SvdModel(vocabulary, factors, settings, read.statistics(), None)
    made = assembled(read, settings, vocabulary, weights, cells, model, vectors)
    made.stored.usual_dim = lsa.dim is None
    return made


def averaged_index(
    read: CountedDocuments, settings: dict[str, Any], folding: Folding, workers: Workers
) -> Index:
    cells, vocabulary = folded_table(folding, read.postings, workers), folding.vocabulary
    model, vectors = imported(vocabulary, folding.rows), folded(cells, folding.rows, workers)
    return assembled(read, settings, vocabulary, folding.weights, cells, model, vectors)


def usual_dim(documents: int) -> int:
    return min(_MOST_DIMENSIONS, round(3 * math.sqrt(documents)))


def folded(cells: SparseRows, rows: Array, workers: Workers) -> Array:
    """Each document's vector."""
    workers.report("Folding in", 0, None)
    return Operator.of(cells, workers).T.times(rows)


def assembled(
    read: CountedDocuments,
    settings: dict[str, Any],
    vocabulary: Vocabulary,
    weights: TermWeights,
    cells: SparseRows,
    model: Model | None = None,
    vectors: Array | None = None,
) -> Index:
    ids, texts, kept, postings, provenance = read
    assert texts is not None
    fields = Fields.of(settings.get("keep_columns") or (), kept)
    lengths = cells.column_norms() if vectors is None else np.sqrt(squared_lengths(vectors))
    held = Collection(
        lambda: ids, lambda: provenance, texts, fields, postings, cells, vectors, lengths
    )
    return Index(vocabulary, weights, model, held, settings, read.statistics())


def squared_lengths(vectors: Array) -> Array:
    parts = (vectors[part] for part in spans(len(vectors), 1 << 14))
    return np.concatenate([np.einsum("ij,ij->i", part, part) for part in parts], dtype=np.float64)
