"""A collection of documents that can be searched."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.answers import Answers, Hit, Neighbour, Term, best
from firth.data.base import HasWords
from firth.data.copies import lend
from firth.data.counts import DOCUMENTS
from firth.data.document_store import Texts
from firth.data.sparse import SparseRows
from firth.data.table import Table
from firth.data.vocabulary import TextOrTokens, Vocabulary
from firth.engines.arrays import Array, frozen
from firth.errors import InputError, UnknownWordError, listed, suggest, warn
from firth.models.base import Model, imported
from firth.models.folding import Folding
from firth.models.svd import SvdModel
from firth.settings import TermWeighting
from firth.settings.checks import explaining_keywords
from firth.storage.folder import Folder
from firth.weighting.tfidf import TermWeights


class Collection(NamedTuple):
    """An index's documents. `lengths` are those of `vectors`, or else of `cells`' columns."""

    ids: Callable[[], list[str]]
    texts: Texts
    cells: SparseRows
    vectors: Array | None
    lengths: Array


class Index(HasWords):
    """A searchable collection of documents, which `firth.index` makes.

    Attributes:
        dim: The number of dimensions, or 0 if documents are matched by their exact words.
        model: The word vectors: LSA's, or those of `using` at unit length. None if `dim` is 0.
    """

    _KIND = "index"

    def __init__(
        self,
        vocabulary: Vocabulary,
        weights: TermWeights,
        model: Model | None,
        collection: Collection,
        settings: dict[str, Any],
        corpus: dict[str, int],
    ):
        self._vocabulary = vocabulary
        self.model = model
        self.dim = 0 if model is None else model.dim
        self.settings = settings
        self.corpus = corpus
        self._weights = weights
        self._collection = collection

    def __repr__(self) -> str:
        size = f"{len(self._collection.lengths):,} documents, {len(self):,} words"
        return f"<firth.Index: {size}, {self.dim} dimensions>"

    @property
    def ids(self) -> list[str]:
        """The id of each document, in order."""
        return lend(self, "ids", lambda: self._ids)

    @cached_property
    def _ids(self) -> list[str]:
        return self._collection.ids()

    @cached_property
    def table(self) -> Table:
        """The weight of each word in each document."""
        columns = {DOCUMENTS: (Vocabulary(self._ids), None)}
        cells = self._collection.cells
        return Table(self._vocabulary, cells, dict(columns), self.settings, self.corpus, None)

    @property
    def document_vectors(self) -> Array:
        """A read-only float32 row for each of `ids`; zeros for a document with no known word."""
        if self._collection.vectors is None:
            raise _no_vectors()
        return frozen(self._collection.vectors)

    @cached_property
    def _folding(self) -> Folding:
        if self.model is None:
            raise _no_vectors()
        rows = self.model._left() if isinstance(self.model, SvdModel) else self.model.vectors
        plain = Vocabulary(self.words, None, self._vocabulary.tokenizer)
        return Folding(plain, self._weights, rows, self.settings.get("presence", False))

    def fold_in(self, text: TextOrTokens) -> Array:
        """The vector that a new document would have."""
        return self._folding.vector(text)

    def text(self, id: str | int) -> str:
        """A document's whole text."""
        return self._collection.texts[self._place(id)]

    @explaining_keywords
    def similar(self, word: str, n: int = 10) -> list[Neighbour]:
        """The n words nearest by cosine: those that occur in the same kinds of document."""
        return (self.table if self.model is None else self.model).similar(word, n)

    @explaining_keywords
    def search(self, query: TextOrTokens, n: int = 10) -> list[Hit]:
        """The n best documents for a text.

        A list is taken as the tokens of one query. For several queries, use `search_many`.
        """
        tokens = self._vocabulary.tokens(query)
        hits = self._hits(self._scores(tokens), n, self._vocabulary.bag(tokens)[0])
        for word in self._unused_words(tokens):
            warn(f"The search left out a word. {self._why_unused(word)}")
        return hits

    def search_many(self, queries: Iterable[TextOrTokens], n: int = 10) -> list[list[Hit]]:
        """The n best documents for each query."""
        return [
            self.search(query, n) for query in ([queries] if isinstance(queries, str) else queries)
        ]

    def like(self, id: str | int, n: int = 10) -> list[Hit]:
        """The n documents nearest to one of the index's own."""
        place = self._place(id)
        rows, weights = self._collection.cells.column(place)
        if not len(rows):
            raise UnknownWordError(f"The document {id!r:.60} has no word that the index weighs.")
        scores = self._cosines(rows, weights)
        scores[place] = -np.inf
        return self._hits(scores, n, rows)

    def _unused_words(self, query: TextOrTokens) -> list[str]:
        """The query's words that the index lacks, or that its dimensions do not describe."""
        rows = {token: self._vocabulary.find(token) for token in self._vocabulary.tokens(query)}
        known = [row for row in rows.values() if row is not None]
        lost = set()
        if self.model is not None and self._folding.rows[known].any():
            weighed = self._weights.of_words
            lost = {row for row in known if weighed[row] and not self._folding.rows[row].any()}
        return [token for token, row in rows.items() if row is None or row in lost]

    def _why_unused(self, word: str) -> str:
        if word not in self:
            return self._vocabulary.why_unknown(word, certain=True)
        return (
            f"{word!r:.80} is only in documents that share no word with those that the dimensions "
            "describe. Search for it alone."
        )

    def terms(self, id: str | int, n: int = 10) -> list[Term]:
        """The n words that weigh most in a document."""
        rows, weights = self._collection.cells.column(self._place(id))
        return Answers(
            Term(self._vocabulary.words[rows[at]], weight) for at, weight in best(weights, n)
        )

    def _scores(self, query: TextOrTokens) -> Array:
        """Every document's cosine or BM25 score, and -inf for one that cannot be an answer."""
        tokens = self._vocabulary.tokens(query)
        rows, counts = self._vocabulary.bag(tokens)
        counts = counts.clip(max=1) if self.settings.get("presence") else counts
        if not len(rows):
            shown = listed((f"{token!r:.40}" for token in tokens), 5) or "it has none"
            close = suggest(tokens[0], self.words) if tokens else ""
            raise UnknownWordError(f"No word of the query is in the index: {shown}.{close}")
        if self.model is None and self._weights.settings.scheme == "bm25":
            return self._sums(rows, counts)
        return self._cosines(rows, self._weights.of_document(rows, counts))

    def _sums(self, rows: Array, weights: Array) -> Array:
        sums = np.zeros(len(self._collection.lengths))
        for row, weight in zip(rows.tolist(), weights.tolist(), strict=True):
            cells = self._collection.cells.row(row)
            sums[cells.indices] += weight * cells.data.astype(np.float64)
        sums[sums <= 0] = -np.inf
        return sums

    def _cosines(self, rows: Array, weights: Array) -> Array:
        if not (weights := weights.astype(np.float64)).any():
            raise UnknownWordError(
                f"The query's words tell no document from another: "
                f"{listed(self._vocabulary.words[row] for row in rows)}. Add a rarer word."
            )
        lengths = self._collection.lengths
        if self.model is not None and (query := weights @ self._folding.rows[rows]).any():
            with np.errstate(all="ignore"):
                dots = self.document_vectors @ (query / np.linalg.norm(query)).astype(np.float32)
        else:
            # Words that no dimension describes can still be matched exactly.
            dots = self._sums(rows, weights / np.linalg.norm(weights))
            lengths = lengths if self.model is None else self._sparse_lengths
        usable = (lengths > 1e-30) & np.isfinite(dots)
        cosines = np.divide(dots, lengths, out=np.full(len(lengths), -np.inf), where=usable)
        return np.asarray(np.clip(cosines, -1, 1, out=cosines, where=usable))

    @cached_property
    def _sparse_lengths(self) -> Array:
        return self._collection.cells.column_norms()

    def _hits(self, scores: Array, n: int, rows: Array) -> list[Hit]:
        weights = {self._vocabulary.words[row]: float(self._weights.of_words[row]) for row in rows}
        tokenizer = self._vocabulary.tokenizer

        @cache
        def worth(word: str) -> float:
            tokens = (
                [tokenizer.spell(word)] if tokenizer.needs_documents else tokenizer.tokens(word)
            )
            return sum(weights.get(token, 0) for token in tokens)

        texts = self._collection.texts
        return Answers(
            Hit(self._ids[at], score, texts.snippet(at, worth)) for at, score in best(scores, n)
        )

    def _place(self, id: str | int) -> int:
        try:
            return self._ids.index(str(id))
        except ValueError:
            raise InputError(
                f"No document has the id {id!r:.60}. The first are {listed(self._ids, 3)}."
            ) from None

    def _add_to(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        held = self._collection
        manifest |= {"documents": len(self._ids), "dim": self.dim}
        manifest |= {"usual_length": self._weights.usual_length}
        contents |= held.texts.contents()
        contents |= saved_form.cell_contents("table", held.cells)
        contents |= {"ids": self._ids, "weights": self._weights.of_words, "lengths": held.lengths}
        if self.model is not None:
            self.model._add_vectors(manifest, contents)
            contents["document.vectors"] = self.document_vectors

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        size, dim = folder.get("documents", int), folder.get("dim", int)
        settings = saved_form.read_settings(folder)
        mean = settings.get("method") == "mean"
        weights = TermWeights(
            folder.settings(TermWeighting),
            folder.finite("weights", np.float64, len(vocabulary)),
            folder.get("usual_length", float),
            mean,
        )
        if (
            size < 1
            or weights.usual_length <= 0
            or not 0 <= weights.of_words.min() <= weights.of_words.max() < 1e3
        ):
            raise folder.damaged("its weights cannot be right")
        collection = Collection(
            lambda: folder.strings("ids", size),
            Texts.read(folder, size),
            saved_form.read_cells(
                folder, "table", (len(vocabulary), size), np.float32, signed=False
            ),
            folder.array("document.vectors", np.float32, size, dim) if dim else None,
            folder.finite("lengths", np.float64, size),
        )
        model: Model | None = None
        if dim and mean:
            model = imported(vocabulary, folder.finite("vectors", np.float32, len(vocabulary), dim))
        elif dim:
            model = SvdModel._read(folder, vocabulary)
        corpus = saved_form.read_corpus_statistics(folder)
        return cls(vocabulary, weights, model, collection, settings, corpus)


def _no_vectors() -> InputError:
    return InputError("This index has no vectors, because it was made with --dim=0.")
