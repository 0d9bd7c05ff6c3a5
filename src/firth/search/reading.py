"""Read and count documents, as an index keeps them."""

from dataclasses import replace
from typing import Any, NamedTuple

from firth.counting.documents import choose_terms, count_terms, counts_under
from firth.data.document_store import BY_COLUMN, Texts
from firth.data.sparse import SparseRows
from firth.data.tokenizer import Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.models.folding import Folding
from firth.search.postings import Postings
from firth.search.provenance import Provenance
from firth.settings import DocumentCounting, Options, Reading, Searching
from firth.text.corpus import Batch, Corpus
from firth.text.documents import distinct_ids, read_documents
from firth.text.files import Files
from firth.text.opening import open_corpus


class CountedDocuments(NamedTuple):
    """Documents as an index keeps them. `cells` has a list for each column that is kept."""

    ids: list[str]
    texts: Texts | None
    cells: list[list[str]]
    postings: Postings
    provenance: Provenance

    def statistics(self) -> dict[str, int]:
        tokens, distinct = int(self.postings.lengths.sum()), self.postings.counts.shape[0]
        return {"tokens": tokens, "documents": len(self.ids), "distinct": distinct}


def read_collection(
    corpus: Any, options: Options, workers: Workers, *, keep_text: bool = False
) -> tuple[CountedDocuments, Reading]:
    """The documents, and the way in which they turned out to be read."""
    source = open_collection(corpus, options)
    return read_opened(source, options, workers, keep_text=keep_text), source.settings


def open_collection(corpus: Any, options: Options) -> Corpus:
    source = open_corpus(corpus, options, _columns(options))
    if isinstance(source, Files) and source.listing.collected and "documents" not in options.given:
        source.settings = replace(source.settings, documents="file")
    return source


def read_opened(
    source: Corpus, options: Options, workers: Workers, *, keep_text: bool
) -> CountedDocuments:
    column, kept = options[DocumentCounting].id_column, options[Searching].keep_columns or ()
    names, provenance = _columns(options), Provenance([], [])

    def note_provenance(batch: Batch) -> None:
        file, numbers = source.provenance(batch)
        provenance.files.extend([file] * len(numbers))
        provenance.numbers.extend([BY_COLUMN] * len(numbers) if column and file else numbers)

    documents = read_documents(
        source,
        options[Tokenizer],
        workers,
        keep_text=keep_text,
        watch=note_provenance,
        ids_in_first_field=bool(column),
    )
    ids, cells = distinct_ids(documents, column), [documents.fields[names.index(n)] for n in kept]
    postings = Postings.of(*count_terms(documents.tokens, len(ids), workers))
    return CountedDocuments(ids, documents.texts, cells, postings, provenance)


def _columns(options: Options) -> list[str]:
    """The column of ids, if there is one, and then those that are kept."""
    named = options[DocumentCounting].id_column, *(options[Searching].keep_columns or ())
    return list(dict.fromkeys(filter(None, named)))


def pruned_counts(
    postings: Postings, settings: DocumentCounting, workers: Workers
) -> tuple[Vocabulary, SparseRows]:
    spread, documents = postings.counts.row_lengths(), len(postings.lengths)
    vocabulary = choose_terms(seen := postings.vocabulary(), spread, documents, settings)
    return vocabulary, counts_under(vocabulary, seen, postings.counts, settings.presence, workers)


def folded_table(folding: Folding, postings: Postings, workers: Workers) -> SparseRows:
    """The documents' weights for the words that a model or an index already has."""
    seen, cells = postings.vocabulary(), postings.counts
    counts = counts_under(folding.vocabulary, seen, cells, folding.presence, workers)
    if not counts.nnz:
        raise InputError(f"No word of the {plural(counts.shape[1], 'document')} is in the model.")
    return folding.weights.table(counts, workers)
