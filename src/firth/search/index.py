"""A collection of documents that can be searched."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Self, get_args

import numpy as np

from firth.data import saved_form
from firth.data.base import Form, HasWords, read_held
from firth.data.counts import DOCUMENTS
from firth.data.defensive import spare_copy
from firth.data.document_store import Texts
from firth.data.table import ColumnBlocks, Table
from firth.data.vocabulary import TextOrTokens, Vocabulary
from firth.engines.arrays import Array, frozen
from firth.engines.top import best, check_n
from firth.errors import InputError, UnknownWordError, listed, plural, warn
from firth.models.base import Model, imported
from firth.models.folding import Folding
from firth.models.svd import SvdModel
from firth.results.contract import Answers
from firth.results.rows import Hit, Match, Neighbour, Term
from firth.search.collection import Collection
from firth.search.fields import Fields
from firth.search.postings import Postings
from firth.search.provenance import Provenance
from firth.search.query_syntax import Wording, read_query
from firth.search.ranking import Ranked, Ranker
from firth.settings import TermWeighting, check_choice
from firth.settings.checks import explaining_keywords
from firth.settings.weighting import Ranking
from firth.storage.folder import Folder
from firth.text.conditions import Where
from firth.weighting.tfidf import TermWeights


class Index(HasWords):
    """A searchable collection of documents, which `firth.index` makes.

    Attributes:
        dim: The number of dimensions, or 0 if documents are matched by their exact words.
        model: The word vectors: LSA's, or those of `using` at unit length. None if `dim` is 0.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        weights: TermWeights,
        model: Model | None,
        collection: Collection,
        settings: dict[str, Any],
        corpus: dict[str, int],
    ):
        super().__init__(vocabulary, settings, corpus)
        self.model = model
        self.dim = 0 if model is None else model.dim
        self._weights = weights
        self.stored = collection

    def __repr__(self) -> str:
        size = f"{len(self.stored.lengths):,} documents, {len(self):,} words"
        return f"<firth.Index: {size}, {self.dim} dimensions>"

    @property
    def ids(self) -> list[str]:
        """The id of each document, in order."""
        return spare_copy(self, "ids", self.stored.ids)

    @cached_property
    def table(self) -> Table:
        """The weight of each word in each document."""
        columns: ColumnBlocks = {DOCUMENTS: (Vocabulary(self.stored.ids), None)}
        return Table(self.vocabulary, self.stored.cells, columns, self.settings, self.corpus, None)

    @property
    def document_vectors(self) -> Array:
        """A read-only float32 row for each of `ids`; zeros for a document with no known word."""
        if self.stored.vectors is None:
            raise _no_vectors()
        return frozen(self.stored.vectors)

    @cached_property
    def _folding(self) -> Folding:
        if (model := self.model) is None:
            raise _no_vectors()
        rows = model.stored.factors.left() if isinstance(model, SvdModel) else model.vectors
        plain = Vocabulary(self.words, None, self.vocabulary.tokenizer, keys=self.vocabulary.keys)
        return Folding(plain, self._weights, rows, self.settings.get("presence", False))

    def fold_in(self, text: TextOrTokens) -> Array:
        """The vector that a new document would have."""
        return self._folding.vector(text)

    @property
    def drift(self) -> float:
        """The fall in explained variance since the index was built, as a share."""
        return self.stored.drift

    def fields(self, id: str | int) -> dict[str, str]:
        """A document's cells in the columns that the index keeps."""
        return self.stored.fields.of_document(self._place(id))

    def text(self, id: str | int) -> str:
        """A document's whole text."""
        return self.stored.texts.as_written(self._place(id))

    @explaining_keywords
    def similar(self, word: str, n: int = 10) -> list[Neighbour]:
        """The n words nearest by cosine: those that occur in the same kinds of document."""
        return (self.table if self.model is None else self.model).similar(word, n)

    @explaining_keywords
    def search(
        self,
        query: TextOrTokens,
        n: int = 10,
        *,
        where: Where | None = None,
        ranking: Ranking | None = None,
    ) -> list[Hit]:
        """The n best documents for a text.

        In a text, -word excludes documents that have it, and "quoted words" must stand in a row.
        A list is taken as the tokens of one query. For several queries, use `search_many`. `where`
        keeps only documents whose kept columns meet conditions, such as "year>1950" or
        {"party": "Labour"}. `ranking` is "hybrid", "lsa" or "bm25", and by default the index's own.
        """
        wording, chosen = self._worded(query), self._ranking(ranking)
        if isinstance(found := next(self._ranked([wording], n, where, chosen)), UnknownWordError):
            raise found
        tokens = wording.tokens
        if not len(found.places) and (wording.required or wording.excluded):
            warn("No hit has all that the query quotes and nothing that it excludes.")
        for word in self._unused_words(tokens, chosen):
            warn(f"The search left out a word. {self._why_unused(word)}")
        return self._hits(found, self._worth(tokens, chosen))

    @explaining_keywords
    def search_many(
        self,
        queries: Iterable[TextOrTokens],
        n: int = 10,
        *,
        where: Where | None = None,
        ranking: Ranking | None = None,
        snippets: bool = True,
    ) -> list[list[Hit]]:
        """The n best documents for each query, from one matrix product.

        A query with no known word has no hits, and one warning names all the words left out.
        """
        queries = queries.values() if isinstance(queries, Mapping) else queries
        worded = list(map(self._worded, [queries] if isinstance(queries, str) else queries))
        asked = [wording.tokens for wording in worded]
        chosen, hits = self._ranking(ranking), list[list[Hit]]()
        for tokens, found in zip(asked, self._ranked(worded, n, where, chosen), strict=True):
            worth = self._worth(tokens, chosen) if snippets else None
            hits.append(self._hits(found, worth) if isinstance(found, Ranked) else Answers())
        self._warn_of_unused(asked, chosen)
        return hits

    def like(self, id: str | int, n: int = 10, *, where: Where | None = None) -> list[Hit]:
        """The n documents nearest to one of the index's own, by cosine."""
        found, rows = self._nearest(id, n, where)
        return self._hits(found, self._worth([self.vocabulary.words[row] for row in rows], "lsa"))

    def _nearest(self, id: str | int, n: int, where: Where | None) -> tuple[Ranked, Array]:
        """Also the rows of the document's own words."""
        rows, weights = self.stored.cells.column(place := self._place(id))
        if not len(rows):
            raise UnknownWordError(f"The document {id!r:.60} has no word that the index weighs.")
        allowed, met = np.arange(len(self.stored.ids)) != place, self._meeting(where)
        query = self._ranker.weighted([], rows, weights)
        allowed = allowed if met is None else allowed & met
        found = next(self._ranker.rank([query], check_n(n), "lsa", allowed))
        if isinstance(found, UnknownWordError):
            raise found
        return found, rows

    def match(self, query: TextOrTokens, id: str | int, n: int = 5) -> Match:
        """Which of a query's words a document has, and the n others that most brought it in."""
        asked = self._ranker.worded(read_query(query, self.vocabulary))
        text = self._ranker.query(self.vocabulary.tokens(self.stored.texts[self._place(id)]))
        own, related = set(text.tokens) - self._ranker.pruned, []
        if asked.direction is not None:
            parts = text.weights * (self._folding.rows[text.rows] @ asked.direction)
            parts[(parts <= 0) | np.isin(text.rows, asked.rows)] = -np.inf
            related = [self.vocabulary.words[text.rows[at]] for at, _ in best(parts, n)]
        matched = (token for token in dict.fromkeys(asked.tokens) if token in own)
        return Match(list(map(self.vocabulary.shown, matched)), related)

    @cached_property
    def _ranker(self) -> Ranker:
        rows = None if self.model is None else self._folding.rows
        return Ranker(self.vocabulary, self._weights, rows, self.stored, self.settings)

    def _ranking(self, asked: str | None) -> str:
        """An index of exact words has a ranking of its own, which `Ranker` counts as LSA's."""
        if asked is None:
            own = str(self.settings.get("ranking", "lsa"))
            return "lsa" if self.model is None and own != "bm25" else own
        if check_choice("ranking", asked, get_args(Ranking)) != "bm25" and self.model is None:
            raise _no_vectors()
        return asked

    def _worded(self, query: TextOrTokens | Wording) -> Wording:
        if isinstance(query, Wording):
            return query
        if (wording := read_query(query, self.vocabulary)).empty:
            warn(f"The search left out {listed(wording.empty)}, in which the index counts no word.")
        return wording

    def _ranked(
        self, queries: Sequence[TextOrTokens | Wording], n: int, where: Where | None, ranking: str
    ) -> Iterator[Ranked | UnknownWordError]:
        asked = [self._ranker.worded(self._worded(query)) for query in queries]
        return self._ranker.rank(asked, check_n(n), ranking, self._meeting(where))

    def _meeting(self, where: Where | None) -> Array | None:
        allowed = self.stored.fields.meeting(where, self.settings.get("date_format"))
        if allowed is not None and not allowed.any():
            warn("No document meets --where.")
        return allowed

    def _unused_words(self, query: TextOrTokens, ranking: str) -> list[str]:
        """The query's words that are not matched exactly, and that no dimension describes."""
        tokens = read_query(query, self.vocabulary).tokens
        rows = {token: self.vocabulary.find(token) for token in tokens}
        known = [row for row in rows.values() if row is not None]
        lost = set(known if ranking == "bm25" else ())
        if self.model is not None and self._folding.rows[known].any():
            weighed = self._weights.of_words
            lost |= {row for row in known if weighed[row] and not self._folding.rows[row].any()}
        unused = [token for token, row in rows.items() if row is None or row in lost]
        return [t for t in unused if ranking == "lsa" or self._ranker.bm25.find(t) is None]

    def _warn_of_unused(self, queries: Iterable[TextOrTokens], ranking: str) -> None:
        unused = dict.fromkeys(w for each in queries for w in self._unused_words(each, ranking))
        if unused:
            count = plural(len(unused), "word")
            warn(f"The index cannot use {count} of the queries: {listed(unused)}.")

    def _why_unused(self, word: str) -> str:
        if word not in self:
            return self.vocabulary.why_unknown(word, certain=True)
        if self.settings["method"] == "mean":
            return f"No document has {word!r:.80}."
        return (
            f"{word!r:.80} is only in documents that share no word with those that the dimensions "
            "describe. Search for it alone."
        )

    def terms(self, id: str | int, n: int = 10) -> list[Term]:
        """The n words that weigh most in a document."""
        rows, weights = self.stored.cells.column(self._place(id))
        words = self.vocabulary.words
        return Answers(Term(words[rows[at]], weight) for at, weight in best(weights, n))

    def _worth(self, tokens: list[str], ranking: str) -> Callable[[str], float]:
        """What each word of a text is worth to a snippet."""
        vocabulary = self.vocabulary
        if ranking == "lsa":
            rows = vocabulary.bag(tokens)[0].tolist()
            weights = {vocabulary.keys[row]: float(self._weights.of_words[row]) for row in rows}
        else:
            spell = vocabulary.tokenizer.spell
            weights = {spell(token): self._ranker.bm25.weight(token) for token in tokens}
        return lambda word: sum(weights.get(token, 0) for token in self._tokens_of(word))

    @cached_property
    def _tokens_of(self) -> Callable[[str], list[str]]:
        tokenizer = self.vocabulary.tokenizer
        split = (lambda w: [tokenizer.spell(w)]) if tokenizer.needs_documents else tokenizer.tokens
        return lru_cache(1 << 16)(split)

    def _hits(self, found: Ranked, worth: Callable[[str], float] | None) -> list[Hit]:
        texts, pairs = self.stored.texts, zip(*(each.tolist() for each in found), strict=True)
        return Answers(
            Hit(self.stored.ids[at], score, texts.snippet(at, worth) if worth else "")
            for at, score in pairs
        )

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.stored.ids, range(len(self.stored.ids)), strict=True))

    def _place(self, id: str | int) -> int:
        if (place := self._places.get(str(id))) is None:
            raise InputError(
                f"No document has the id {id!r:.60}. The first are {listed(self.stored.ids, 3)}."
            )
        return place

    def _add_to(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        held = self.stored
        manifest |= {"documents": len(self.stored.ids), "dim": self.dim}
        manifest |= {"usual_length": self._weights.usual_length}
        manifest |= {"drift": held.drift, "usual_dim": held.usual_dim}
        contents |= held.texts.contents() | held.fields.contents() | held.provenance.contents()
        if held.postings is not None:
            held.postings.add_to(manifest, contents, self.vocabulary)
        contents |= saved_form.cell_contents("table", held.cells)
        contents |= {"ids": held.ids, "weights": self._weights.of_words, "lengths": held.lengths}
        if isinstance(self.model, SvdModel):
            self.model.stored.factors.add_to(manifest, contents)
        elif self.model is not None:
            contents["vectors"] = self.model.vectors
        if self.model is not None:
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
        in_range = 0 <= weights.of_words.min() <= weights.of_words.max() < 1e3
        if size < 1 or weights.usual_length <= 0 or not in_range:
            raise folder.damaged("its weights cannot be right")
        collection = Collection(
            lambda: folder.strings("ids", size),
            lambda: Provenance.read(folder, size),
            Texts.read(folder, size),
            Fields.read(folder, settings.get("keep_columns") or (), size),
            Postings.read(folder, vocabulary, size),
            saved_form.read_cells(folder, "table", (len(vocabulary), size), np.float32),
            folder.array("document.vectors", np.float32, size, dim) if dim else None,
            folder.finite("lengths", np.float64, size),
            folder.get("drift", float) if "drift" in folder.manifest else 0.0,
            None if (usual := folder.manifest.get("usual_dim")) is None else usual is True,
        )
        model: Model | None = None
        if dim and mean:
            model = imported(vocabulary, folder.finite("vectors", np.float32, len(vocabulary), dim))
        elif dim:
            model = read_held(SvdModel, folder, vocabulary)
        corpus = saved_form.read_corpus_statistics(folder)
        return cls(vocabulary, weights, model, collection, settings, corpus)

    form = Form("index", _add_to, lambda cls, *saved: cls._read(*saved))


def folding_of(source: Index | Model) -> Folding:
    """What turns a text into a vector: an index's own space, or the mean of a model's vectors."""
    return source._folding if isinstance(source, Index) else Folding.mean_of(source)


def count_hits(
    index: Index, query: str, like: str, where: Where | None, ranking: str | None
) -> int:
    """How many hits there would be with no limit: those of `like` if it is given."""
    every = len(index.stored.lengths)
    if like:
        return len(index._nearest(like, every, where)[0].places)
    found = next(index._ranked([query], every, where, index._ranking(ranking)))
    return len(found.places) if isinstance(found, Ranked) else 0


def _no_vectors() -> InputError:
    return InputError("This index has no vectors, because it was made with --dim=0.")
