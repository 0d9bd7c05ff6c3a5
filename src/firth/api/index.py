"""Make an index of documents."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from firth.api.documents import Read, folded_table, pruned_counts, read_collection
from firth.api.keywords import CorpusLike, takes
from firth.api.load import as_model
from firth.api.pipeline import Pipeline
from firth.data.collection import Collection
from firth.data.fields import Fields
from firth.data.sparse import SparseRows
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, listed, plural
from firth.factorize.operator import Operator
from firth.factorize.svd import decompose
from firth.models.base import Model, imported
from firth.models.folding import Folding
from firth.models.index import Index
from firth.models.svd import SvdModel
from firth.settings import (
    DocumentCounting,
    Given,
    Lsa,
    Options,
    PathLike,
    Placement,
    Reading,
    Running,
    Searching,
    TermWeighting,
    flag,
    keywords,
    warn_of_no_effect,
)
from firth.settings.recipes import INDEX_RECIPE
from firth.weighting.tfidf import TermWeights

_MOST_DIMENSIONS = 300


@takes(keywords.INDEX)
def index(
    corpus: CorpusLike, *, using: Model | Index | PathLike | None = None, given: Given
) -> Index:
    """Make documents searchable, by their exact words and by latent semantic analysis (LSA).

    Args:
        corpus: Text in any form that `train` takes.
        using: A word model, or its path, whose vectors are averaged in place of LSA.

    Returns:
        An `Index`.

    Example:
        >>> hits = firth.index("answers.csv", column="text", id_column="id").search("coffee")
    """
    sparse_bm25 = given.get("dim") == 0 and given.get("scheme") == "bm25"
    options = given.resolve(INDEX_RECIPE, {"unit_length": not sparse_bm25})
    if given.get("dim") == 0 and given.get("ranking") in ("hybrid", "lsa"):
        warn_of_no_effect([f"--ranking={given['ranking']}"], "with --dim=0")
    with Pipeline(options) as pipeline:
        workers, folding = pipeline.workers, None
        if pipeline.device is not None and (using is not None or options[Lsa].dim == 0):
            raise SettingError("--device runs the SVD, and this index has none. Leave it out.")
        if using is not None:
            folding = Folding.mean_of(as_model(using, "--using"))
            options = _decided_by(folding, options)
        read, reading = read_collection(corpus, options, workers, keep_text=True)
        settings = reading.as_dict() | read.postings.vocabulary().tokenizer.as_dict()
        settings |= options[Searching].as_dict()
        if folding is None:
            settings |= options[DocumentCounting].as_dict() | options[TermWeighting].as_dict()
            return solved_index(read, {"method": "svd"} | settings, options[Lsa], pipeline)
        settings |= folding.vocabulary.tokenizer.as_dict() | folding.weights.settings.as_dict()
        settings["id_column"] = options[DocumentCounting].id_column
        return averaged_index(read, {"method": "mean"} | settings, folding, workers)


def weighted_table(
    read: Read, settings: dict[str, Any], workers: Workers
) -> tuple[Vocabulary, TermWeights, SparseRows]:
    vocabulary, counts = pruned_counts(read.postings, DocumentCounting.pick(settings), workers)
    weights = TermWeights.fit(counts, TermWeighting.pick(settings), workers)
    if not (cells := weights.table(counts, workers)).nnz:
        raise InputError(
            f"Every word is spread evenly over the {plural(len(read.ids), 'document')}, so none "
            "tells them apart. Index more documents, or use --scheme=bm25."
        )
    return vocabulary, weights, cells


def solved_index(read: Read, settings: dict[str, Any], lsa: Lsa, pipeline: Pipeline) -> Index:
    vocabulary, weights, cells = weighted_table(read, settings, pipeline.workers)
    if lsa.dim == 0:
        settings = settings | {"method": "sparse", "dim": 0}
        collection = collection_of(read, settings, cells, None)
        return Index(vocabulary, weights, None, collection, settings, read.statistics())
    chosen = replace(lsa, dim=lsa.dim or usual_dim(len(read.ids)))
    factors = decompose(pipeline.matrix(cells), chosen, at_most=lsa.dim is None)
    settings = settings | chosen.as_dict()
    model = SvdModel(vocabulary, factors, settings, read.statistics(), None)
    collection = collection_of(
        read, settings, cells, folded(cells, factors.left(), pipeline.workers)
    )
    made = Index(vocabulary, weights, model, collection, settings, read.statistics())
    made._usual_dim = lsa.dim is None
    return made


def averaged_index(
    read: Read, settings: dict[str, Any], folding: Folding, workers: Workers
) -> Index:
    cells, vocabulary = folded_table(folding, read.postings, workers), folding.vocabulary
    collection = collection_of(read, settings, cells, folded(cells, folding.rows, workers))
    model = imported(vocabulary, folding.rows)
    return Index(vocabulary, folding.weights, model, collection, settings, read.statistics())


def usual_dim(documents: int) -> int:
    return min(_MOST_DIMENSIONS, round(3 * math.sqrt(documents)))


def folded(cells: SparseRows, rows: Array, workers: Workers) -> Array:
    """Each document's vector."""
    workers.report("Folding in", 0, None)
    return Operator.of(cells, workers).T.times(rows)


def collection_of(
    read: Read, settings: dict[str, Any], cells: SparseRows, vectors: Array | None
) -> Collection:
    ids, texts, fields = (
        read.ids,
        read.texts,
        Fields.of(settings.get("keep_columns") or (), read.cells),
    )
    assert texts is not None
    lengths = cells.column_norms() if vectors is None else np.sqrt(squared_lengths(vectors))
    postings, origins = read.postings, read.origins
    return Collection(
        lambda: ids, texts, fields, postings, cells, vectors, lengths, lambda: origins
    )


def squared_lengths(vectors: Array) -> Array:
    parts = (vectors[part] for part in spans(len(vectors), 1 << 14))
    return np.concatenate([np.einsum("ij,ij->i", part, part) for part in parts], dtype=np.float64)


def _decided_by(folding: Folding, options: Options) -> Options:
    free = {name for group in (Reading, Running, Placement, Searching) for name in group.options()}
    if idle := listed(map(flag, sorted(options.given - free - {"id_column"}))):
        raise SettingError(f"With --using, the model decides {idle}. Leave that out.")
    return options.changed(**folding.vocabulary.tokenizer.as_dict())
