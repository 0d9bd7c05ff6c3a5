"""Documents as contexts: count and weight them, or turn them into vectors."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from firth.api.keywords import CorpusLike, takes
from firth.api.load import as_model, opened
from firth.api.stages import as_counts
from firth.counting.documents import (
    choose_terms,
    count_postings,
    counts_under,
)
from firth.data.counts import DOCUMENTS, Block, Counts
from firth.data.document_store import Texts
from firth.data.origins import BY_COLUMN, Origins
from firth.data.postings import Postings
from firth.data.sparse import SparseRows
from firth.data.table import Table
from firth.data.tokenizer import Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.engines.threads import Workers
from firth.errors import InputError, listed, plural, warn
from firth.factorize.operator import Operator
from firth.models.base import Model
from firth.models.folding import Folding
from firth.models.index import Index
from firth.results.rows import DocumentVectors
from firth.settings import (
    DocumentCounting,
    Given,
    Options,
    PathLike,
    Reading,
    Running,
    Searching,
    TermWeighting,
    keywords,
)
from firth.text.batches import Batch, Corpus
from firth.text.corpora import open_corpus
from firth.text.documents import distinct_ids, read_documents
from firth.text.files import Files
from firth.weighting.tfidf import TermWeights


class Read(NamedTuple):
    """Documents as an index keeps them. `cells` has a list for each column that is kept."""

    ids: list[str]
    texts: Texts | None
    cells: list[list[str]]
    postings: Postings
    origins: Origins

    def statistics(self) -> dict[str, int]:
        tokens, distinct = int(self.postings.lengths.sum()), self.postings.counts.shape[0]
        return {"tokens": tokens, "documents": len(self.ids), "distinct": distinct}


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
        if counts._of_windows:
            raise InputError("tf-idf needs documents as contexts. Use firth.count_documents.")
        cells = counts._main.cells
        table = TermWeights.fit(cells, settings, workers).table(cells, workers)
        return Table._of_counts(counts, table, settings.as_dict(), None)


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
        folding = (
            source._folding
            if isinstance(source, Index)
            else Folding.mean_of(as_model(source, "embed"))
        )
        options = options.changed(**folding.vocabulary.tokenizer.as_dict())
        ids, _, _, postings, _ = read_collection(corpus, options, workers)[0]
        vectors = Operator.of(folded_table(folding, postings, workers), workers).T.times(
            folding.rows
        )
    if normalize:
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-30)[:, None]
    if blank := [ids[row] for row in np.flatnonzero(~vectors.any(axis=1))]:
        warn(f"{plural(len(blank), 'document')} with no known word got zeros: {listed(blank, 5)}.")
    return DocumentVectors(ids, vectors)


def read_collection(
    corpus: CorpusLike, options: Options, workers: Workers, *, keep_text: bool = False
) -> tuple[Read, Reading]:
    """The documents, and the way in which they turned out to be read."""
    source = open_collection(corpus, options)
    return read_opened(source, options, workers, keep_text=keep_text), source.settings


def open_collection(corpus: CorpusLike, options: Options) -> Corpus:
    source = open_corpus(corpus, options, _columns(options))
    if isinstance(source, Files) and source.listing.collected and "documents" not in options.given:
        source.settings = replace(source.settings, documents="file")
    return source


def read_opened(source: Corpus, options: Options, workers: Workers, *, keep_text: bool) -> Read:
    column, kept = options[DocumentCounting].id_column, options[Searching].keep_columns or ()
    names, origins = _columns(options), Origins([], [])

    def note_origins(batch: Batch) -> None:
        file, numbers = source.origin(batch)
        origins.files.extend([file] * len(numbers))
        origins.numbers.extend([BY_COLUMN] * len(numbers) if column and file else numbers)

    documents = read_documents(
        source,
        options[Tokenizer],
        workers,
        keep_text=keep_text,
        watch=note_origins,
        ids_in_first_field=bool(column),
    )
    ids, cells = distinct_ids(documents, column), [documents.fields[names.index(n)] for n in kept]
    postings = count_postings(documents.tokens, len(ids), workers)
    return Read(ids, documents.texts, cells, postings, origins)


def _columns(options: Options) -> list[str]:
    """The column of ids, if there is one, and then those that are kept."""
    named = options[DocumentCounting].id_column, *(options[Searching].keep_columns or ())
    return list(dict.fromkeys(filter(None, named)))


def pruned_counts(
    postings: Postings, settings: DocumentCounting, workers: Workers
) -> tuple[Vocabulary, SparseRows]:
    spread, documents = postings.counts.row_lengths(), len(postings.lengths)
    vocabulary = choose_terms(postings.vocabulary(), spread, documents, settings)
    return vocabulary, counts_under(vocabulary, postings, settings.presence, workers)


def folded_table(folding: Folding, postings: Postings, workers: Workers) -> SparseRows:
    """The documents' weights for the words that a model or an index already has."""
    counts = counts_under(folding.vocabulary, postings, folding.presence, workers)
    if not counts.nnz:
        raise InputError(f"No word of the {plural(counts.shape[1], 'document')} is in the model.")
    return folding.weights.table(counts, workers)
