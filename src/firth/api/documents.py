"""Documents as contexts: count and weight them, or turn them into vectors."""

from typing import Any

import numpy as np

from firth.api.load import as_model, opened
from firth.api.signatures import CorpusLike, takes
from firth.api.stages import as_counts
from firth.data.counts import DOCUMENTS, Block, Counts
from firth.data.table import Table, table_of_counts
from firth.data.vocabulary import Vocabulary
from firth.engines.threads import Workers
from firth.errors import InputError, listed, plural, warn
from firth.factorize.operator import Operator
from firth.models.base import Model
from firth.results.rows import DocumentVectors
from firth.search.index import Index, folding_of
from firth.search.reading import folded_table, pruned_counts, read_collection
from firth.settings import DocumentCounting, Given, PathLike, Running, TermWeighting, keywords
from firth.weighting.tfidf import TermWeights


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
        read, reading = read_collection(corpus, options, workers)
        vocabulary, cells = pruned_counts(read.postings, options[DocumentCounting], workers)
    recorded = (
        reading.as_dict() | vocabulary.tokenizer.as_dict() | options[DocumentCounting].as_dict()
    )
    blocks = {DOCUMENTS: Block(cells, Vocabulary(read.ids))}
    return Counts(vocabulary, blocks, recorded, read.statistics())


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
        if counts.stored.of_windows:
            raise InputError("tf-idf needs documents as contexts. Use firth.count_documents.")
        cells = counts.stored.main.cells
        table = TermWeights.fit(cells, settings, workers).table(cells, workers)
        return table_of_counts(counts, table, settings.as_dict(), None)


@takes(keywords.EMBED)
def embed(
    model: Model | Index | PathLike, corpus: CorpusLike, *, normalize: bool = False, given: Given
) -> DocumentVectors:
    """Make a vector for each document.

    Args:
        model: An index, into which documents are folded; a word model, whose vectors are averaged;
            or the path of either.
        corpus: Text in any form that `train` takes.
        normalize: Scale each vector to length 1, which suits most classifiers.

    Returns:
        `DocumentVectors`, which has the ids and a float32 array.

    Example:
        >>> ids, vectors = firth.embed("model", ["coffee and tea", "the king"])
    """
    options = given.resolve()
    with Workers.of(options[Running]) as workers:
        source = opened(model)
        folding = folding_of(source if isinstance(source, Index) else as_model(source, "embed"))
        options = options.changed(**folding.vocabulary.tokenizer.as_dict())
        ids, _, _, postings, _ = read_collection(corpus, options, workers)[0]
        table = folded_table(folding, postings, workers)
        vectors = Operator.of(table, workers).T.times(folding.rows)
    if normalize:
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-30)[:, None]
    if blank := [ids[row] for row in np.flatnonzero(~vectors.any(axis=1))]:
        warn(f"{plural(len(blank), 'document')} with no known word got zeros: {listed(blank, 5)}.")
    return DocumentVectors(ids, vectors)
