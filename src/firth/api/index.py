"""Documents as contexts: count, weight and compress them, or turn them into vectors."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from firth.api.keywords import CorpusLike, takes
from firth.api.load import as_model, opened
from firth.api.pipeline import Pipeline
from firth.api.stages import as_counts
from firth.counting.documents import choose_terms, count_terms, rows_in
from firth.data.answers import DocumentVectors
from firth.data.counts import DOCUMENTS, Block, Counts
from firth.data.sparse import SparseRows
from firth.data.table import Table
from firth.data.tokenizer import Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, listed, plural, warn
from firth.factorize.operator import Operator
from firth.factorize.svd import decompose
from firth.models.base import Model, imported
from firth.models.folding import Folding
from firth.models.index import Collection, Index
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
    TermWeighting,
    flag,
    keywords,
)
from firth.settings.recipes import INDEX_RECIPE
from firth.text.corpora import open_corpus
from firth.text.documents import Documents, distinct_ids, read_documents
from firth.text.files import Files
from firth.weighting.tfidf import TermWeights

_MOST_DIMENSIONS = 300


@takes(keywords.COUNT_DOCUMENTS)
def count_documents(corpus: CorpusLike, *, given: Given) -> Counts:
    """Count each word in each document.

    Args:
        corpus: Text in any form that `train` takes.

    Returns:
        `Counts` whose `contexts` are the documents' ids.

    Example:
        >>> counts = firth.count_documents(["coffee and tea", "tea for two"])
    """
    options = given.resolve()
    with Workers.of(options[Running]) as workers:
        return _count(corpus, options, workers)[0]


@takes(keywords.TFIDF)
def tfidf(counts: Counts | Any, *, given: Given) -> Table:
    """Reweight counts of words in documents, by default as tf log(n / df).

    Args:
        counts: The result of `count_documents`, or a matrix with a column for each document.

    Returns:
        A `Table`.

    Example:
        >>> table = firth.tfidf(firth.count_documents("corpus.txt"), scheme="bm25")
    """
    options = given.resolve()
    with Workers.of(options[Running]) as workers:
        settings = options[TermWeighting]
        counts = as_counts(counts)
        if counts._of_windows:
            raise InputError("tf-idf needs documents as contexts. Use firth.count_documents.")
        cells = counts._main.cells
        table = TermWeights.fit(cells, settings, workers).table(cells, workers)
        return Table._of_counts(counts, table, settings.as_dict(), None)


@takes(keywords.INDEX)
def index(
    corpus: CorpusLike, *, using: Model | Index | PathLike | None = None, given: Given
) -> Index:
    """Make documents searchable, by tf-idf and latent semantic analysis (LSA).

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
    with Pipeline(options) as pipeline:
        workers, weighting, lsa = pipeline.workers, options[TermWeighting], options[Lsa]
        if pipeline.device is not None and (using is not None or lsa.dim == 0):
            raise SettingError("--device runs the SVD, and this index has none. Leave it out.")
        if using is not None:
            return _index_using(as_model(using, "--using"), corpus, options, workers)
        counts, documents = _count(corpus, options, workers, keep_text=True)
        vocabulary, ids, corpus_facts = counts._vocabulary, counts.contexts, counts.corpus
        settings = {"method": "svd"} | counts.settings | weighting.as_dict()
        weights = TermWeights.fit(counts._main.cells, weighting, workers)
        cells = weights.table(counts._main.cells, workers)
        del counts
        if not cells.nnz:
            raise InputError(
                f"Every word is spread evenly over the {plural(len(ids), 'document')}, so none "
                "tells them apart. Index more documents, or use --scheme=bm25."
            )
        if lsa.dim == 0:
            collection = _collection(ids, documents, cells, None, workers)
            return Index(
                vocabulary,
                weights,
                None,
                collection,
                settings | {"method": "sparse", "dim": 0},
                corpus_facts,
            )
        usual = min(_MOST_DIMENSIONS, round(3 * math.sqrt(len(ids))))
        chosen = replace(lsa, dim=lsa.dim or usual)
        factors = decompose(pipeline.matrix(cells), chosen, at_most=lsa.dim is None)
        settings |= chosen.as_dict()
        model = SvdModel(vocabulary, factors, settings, corpus_facts, None)
        collection = _collection(ids, documents, cells, factors.left(), workers)
        return Index(vocabulary, weights, model, collection, settings, corpus_facts)


@takes(keywords.EMBED)
def embed(model: Model | Index | PathLike, corpus: CorpusLike, *, given: Given) -> DocumentVectors:
    """Make a vector for each document.

    Args:
        model: An index, into which documents are folded; a word model, whose vectors are averaged;
            or the path of either.
        corpus: Text in any form that `train` takes.

    Returns:
        `DocumentVectors`, which has the ids and a float32 array.

    Example:
        >>> ids, vectors = firth.embed("model", ["coffee and tea", "the king"])
    """
    options = given.resolve()
    with Workers.of(options[Running]) as workers:
        source = opened(model)
        folding = (
            source._folding
            if isinstance(source, Index)
            else Folding.mean_of(as_model(source, "embed"))
        )
        ids, _, cells, _ = _fold(folding, corpus, options, workers)
        vectors = Operator.of(cells, workers).T.times(folding.rows)
    if blank := [ids[row] for row in np.flatnonzero(~vectors.any(axis=1))]:
        warn(f"{plural(len(blank), 'document')} with no known word got zeros: {listed(blank, 5)}.")
    return DocumentVectors(ids, vectors)


def _read(
    corpus: CorpusLike,
    options: Options,
    tokenizer: Tokenizer,
    workers: Workers,
    keep_text: bool,
) -> tuple[list[str], Documents, Reading]:
    column = options[DocumentCounting].id_column
    options = options.changed(**tokenizer.as_dict())
    source = open_corpus(corpus, options, [] if column is None else [column])
    if isinstance(source, Files) and source.listing.collected and "documents" not in options.given:
        source.settings = replace(source.settings, documents="file")
    documents = read_documents(source, tokenizer, workers, keep_text=keep_text)
    return distinct_ids(documents, column), documents, source.settings


def _count(
    corpus: CorpusLike, options: Options, workers: Workers, keep_text: bool = False
) -> tuple[Counts, Documents]:
    settings = options[DocumentCounting]
    ids, documents, reading = _read(corpus, options, options[Tokenizer], workers, keep_text)
    tokens = documents.tokens
    vocabulary, rows = choose_terms(tokens, len(ids), settings)
    cells = count_terms(tokens, rows, (len(vocabulary), len(ids)), settings.presence, workers)
    recorded = reading.as_dict() | tokens.tokenizer.as_dict() | settings.as_dict()
    facts = tokens.statistics() | {"documents": len(ids)}
    return Counts(
        vocabulary, {DOCUMENTS: Block(cells, Vocabulary(ids))}, recorded, facts
    ), documents


def _fold(
    folding: Folding,
    corpus: CorpusLike,
    options: Options,
    workers: Workers,
    keep_text: bool = False,
) -> tuple[list[str], Documents, SparseRows, Reading]:
    vocabulary = folding.vocabulary
    ids, documents, reading = _read(corpus, options, vocabulary.tokenizer, workers, keep_text)
    rows, shape = rows_in(vocabulary, documents.tokens), (len(vocabulary), len(ids))
    counts = count_terms(documents.tokens, rows, shape, folding.presence, workers)
    if not counts.nnz:
        raise InputError(f"No word of the {plural(len(ids), 'document')} is in the model.")
    return ids, documents, folding.weights.table(counts, workers), reading


def _index_using(using: Model, corpus: CorpusLike, options: Options, workers: Workers) -> Index:
    decided = options.given - {
        *Reading.options(),
        *Running.options(),
        *Placement.options(),
        "id_column",
    }
    if idle := listed(map(flag, sorted(decided))):
        raise SettingError(f"With --using, the model decides {idle}. Leave that out.")
    folding = Folding.mean_of(using)
    ids, documents, cells, reading = _fold(folding, corpus, options, workers, keep_text=True)
    vocabulary = folding.vocabulary
    settings = {"method": "mean"} | reading.as_dict() | vocabulary.tokenizer.as_dict()
    settings |= folding.weights.settings.as_dict() | {
        "id_column": options[DocumentCounting].id_column
    }
    facts = documents.tokens.statistics() | {"documents": len(ids)}
    collection = _collection(ids, documents, cells, folding.rows, workers)
    model = imported(vocabulary, folding.rows)
    return Index(vocabulary, folding.weights, model, collection, settings, facts)


def _collection(
    ids: list[str], documents: Documents, cells: SparseRows, rows: Array | None, workers: Workers
) -> Collection:
    assert documents.texts is not None
    if rows is None:
        return Collection(lambda: ids, documents.texts, cells, None, cells.column_norms())
    workers.report("Folding in", 0, None)
    squares, vectors = np.zeros(len(ids)), Operator.of(cells, workers).T.times(rows)
    for part in spans(len(ids), 1 << 14):
        squares[part] = np.einsum("ij,ij->i", vectors[part], vectors[part])
    return Collection(lambda: ids, documents.texts, cells, vectors, np.sqrt(squares))
