"""Rank an index's documents for queries: by their vectors, by exact words, or by both.

A hybrid score is a weighted mean of a document's cosine with the query, its BM25 score, and its
cosine with the first hits. Each is weighed by one over its standard deviation across documents, so
a word that few documents have, such as a name, puts those first. So does having all the query's
words. Documents that have a name of several words, in a row, come before all others.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers
from firth.engines.top import top
from firth.errors import InputError, UnknownWordError, listed, suggest
from firth.search.bm25 import Bm25
from firth.search.collection import Collection
from firth.search.query_syntax import Wording
from firth.search.word_runs import WordRuns
from firth.weighting.tfidf import TermWeights

_EXACT_WEIGHT = 0.5
# A document that has all the query's words gains this many standard deviations, and one that has a
# share of them gains that share to this power. So it decides short queries, and not long ones.
_WHOLE_QUERY, _NEARLY_WHOLE = 10.0, 8
# The mean of the first few hits reorders the first thousand.
_FEEDBACK, _REORDERED = 5, 1000
# The spread of cosines is taken from this many documents, evenly spaced.
_SAMPLE = 4096
_SCORES_PER_PRODUCT, _WORTH_THREADS = 1 << 26, 1 << 24


class Query(NamedTuple):
    """Its tokens, the rows and weights of those in the vocabulary, and its unit vector if any."""

    tokens: list[str]
    rows: Array
    weights: Array
    direction: Array | None
    wording: Wording = Wording([])


class Ranked(NamedTuple):
    """Documents' places and scores, the best first."""

    places: Array
    scores: Array


class Ranker:
    """`rows` has what each word adds to a text's vector, if the index has vectors."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        weights: TermWeights,
        rows: Array | None,
        collection: Collection,
        settings: dict[str, Any],
    ):
        self._vocabulary, self._weights, self._rows = vocabulary, weights, rows
        self._collection, self._presence = collection, settings.get("presence", False)
        # A model's pruned words are not the index's, and are matched like any that it lacks.
        self._prunes = settings.get("method") != "mean"
        self._runs = WordRuns(collection, vocabulary.tokenizer)

    @cached_property
    def bm25(self) -> Bm25:
        if (postings := self._collection.postings) is None:
            raise InputError(
                "This index is from an earlier release, and can only rank as it did. Pass it "
                "through `firth update` with --rebuild."
            )
        return Bm25(postings, self._weights.settings, self.pruned, self._presence)

    @cached_property
    def pruned(self) -> set[str]:
        return set(self._vocabulary.pruned.words if self._prunes else ())

    def query(self, tokens: list[str]) -> Query:
        rows, counts = self._vocabulary.bag(tokens)
        counts = counts.clip(max=1) if self._presence else counts
        if self._rows is None and self._weights.settings.scheme == "bm25":
            return Query(tokens, rows, counts, None)
        return self.weighted(tokens, rows, self._weights.of_document(rows, counts))

    def worded(self, wording: Wording) -> Query:
        return self.query(wording.tokens)._replace(wording=wording)

    def weighted(self, tokens: list[str], rows: Array, weights: Array) -> Query:
        weights, direction = weights.astype(np.float64), None
        if self._rows is not None and (vector := weights @ self._rows[rows]).any():
            direction = (vector / np.linalg.norm(vector)).astype(np.float32)
        return Query(tokens, rows, weights, direction)

    def rank(
        self, queries: Sequence[Query], n: int, ranking: str, allowed: Array | None
    ) -> Iterator[Ranked | UnknownWordError]:
        """For each query, the n best of the `allowed` documents, or the reason that it has none."""
        banned = None if allowed is None else np.flatnonzero(~allowed)
        size = len(self._collection.lengths)
        step = min(max(_SCORES_PER_PRODUCT // size, 1), len(queries) or 1)
        out, answer = np.empty((step, size), np.float32), partial(self._answer, n, ranking, banned)
        for part in spans(len(queries), step):
            asked = self._with_products(queries[part], ranking, out)
            if len(asked) * size < _WORTH_THREADS:
                yield from map(answer, asked)
                continue
            with Workers() as workers:
                yield from workers.each(answer, asked)

    def _with_products(
        self, queries: Sequence[Query], ranking: str, out: Array
    ) -> list[tuple[Query, Array | None]]:
        """Each query, and its dot products with the documents in a row of `out`."""
        directions = [None if ranking == "bm25" else query.direction for query in queries]
        vectors, known = self._collection.vectors, [each for each in directions if each is not None]
        if known and vectors is not None:
            with np.errstate(all="ignore"):
                np.matmul(np.array(known), vectors.T, out=out[: len(known)])
        rows = iter(out)
        products = [None if direction is None else next(rows) for direction in directions]
        return list(zip(queries, products, strict=True))

    def _answer(
        self, n: int, ranking: str, banned: Array | None, asked: tuple[Query, Array | None]
    ) -> Ranked | UnknownWordError:
        query, dots = asked
        exact = None if ranking == "lsa" else self.bm25.scores(query.tokens)
        try:
            if exact is None and (ranking == "bm25" or not len(query.rows)):
                raise self._unknown(query)
            if ranking == "lsa" or (exact is None and dots is None):
                scores, weight = self._cosines(query, dots), 0.0
            else:
                scores, weight = self._blend(query, dots, exact)
        except UnknownWordError as error:
            return error
        if banned is not None:
            scores[banned] = -np.inf
        if (allowed := self._runs.allowed(query.wording)) is not None:
            scores[~allowed] = -np.inf
        named = self._with_name(query, scores) if ranking == "hybrid" else None
        places = top(scores, max(n, _REORDERED) if weight else n)
        if named is not None:
            places = np.concatenate([named, places[~np.isin(places, named)]])
        found = Ranked(places, scores[places].astype(np.float64))
        places, scores = self._reordered(query, found, weight) if weight else found
        if named is not None:
            # Scores lie between -1 and 1, so these put every document with the name first.
            scores = (scores + 2 * np.isin(places, named)) / 3
            order = np.argsort(-scores, kind="stable")
            places, scores = places[order], scores[order]
        return Ranked(places[:n], scores[:n])

    def _with_name(self, query: Query, scores: Array) -> Array | None:
        """The places of the documents that have the likeliest name in the query, if any do."""
        for name in query.wording.names:
            if len(found := self._runs.with_name(name, scores)):
                return found
        return None

    def _blend(self, query: Query, dots: Array | None, exact: Array | None) -> tuple[Array, float]:
        """The weighted mean of the cosine and BM25, and the sum of their weights."""
        if dots is None or query.direction is None:
            assert exact is not None
            return np.where(exact > 0, exact, -np.inf), 0.0
        inverse, blank = self._inverse_lengths
        first, second = self._weight_of(query.direction), 0.0
        if exact is not None:
            mean = float(exact.mean())
            variance = float(np.einsum("i,i", exact, exact)) / len(exact) - mean**2
            second = _EXACT_WEIGHT / variance**0.5 if variance > 1e-6 * mean**2 else 0.0
        dots *= inverse
        # Having no vector is no evidence against a document, which gets the mean cosine.
        usual = self._moments[0] @ query.direction
        dots[blank] = -np.inf if exact is None else np.where(exact[blank] > 0, usual, -np.inf)
        if exact is not None:
            dots *= first / (first + second)
            dots += np.multiply(exact, second / (first + second), out=exact)
        return dots, first + second

    def _reordered(self, query: Query, found: Ranked, weight: float) -> Ranked:
        """Add how much of the query each of the first hits has, and then their feedback.

        In a small collection, feedback comes from at most a tenth of it.
        """
        vectors, (inverse, _) = self._collection.vectors, self._inverse_lengths
        assert vectors is not None
        first, sums = found.places[:_REORDERED], weight * found.scores
        head, rest = sums[: len(first)], sums[len(first) :]
        head += _WHOLE_QUERY * self.bm25.coverage(query.tokens, first) ** _NEARLY_WHOLE
        weight, unit = weight + _WHOLE_QUERY, vectors[first] * inverse[first, None]
        if (mean := unit[top(head, _FEEDBACK)[: len(inverse) // 10]].sum(axis=0)).any():
            cosines, own = unit @ (mean := mean / np.linalg.norm(mean)), self._weight_of(mean)
            cosines[inverse[first] == 0] = self._moments[0] @ mean
            head += own * cosines
            rest += own * cosines.min()
            weight += own
        order = np.argsort(-sums, kind="stable")
        return Ranked(found.places[order], (sums[order] / weight).clip(-1, 1))

    def _weight_of(self, direction: Array) -> float:
        return float(max(direction @ self._moments[1] @ direction, 1e-6) ** -0.5)

    @cached_property
    def _moments(self) -> tuple[Array, Array]:
        """The mean and the covariance of the documents' unit vectors."""
        vectors, (inverse, _) = self._collection.vectors, self._inverse_lengths
        assert vectors is not None
        step = -(-len(vectors) // _SAMPLE)
        unit = vectors[::step] * inverse[::step, None]
        unit -= (mean := unit.mean(axis=0))
        return mean, unit.T @ unit / len(unit)

    @cached_property
    def _inverse_lengths(self) -> tuple[Array, Array]:
        """One over each vector's length, and the places of the documents that have none."""
        usable = (lengths := self._collection.lengths) > 1e-30
        inverse = np.divide(1, lengths, out=np.zeros(len(lengths)), where=usable)
        return inverse.astype(np.float32), np.flatnonzero(~usable)

    def _cosines(self, query: Query, dots: Array | None) -> Array:
        """Every document's cosine, or in a sparse BM25 index its score; -inf if it is no answer."""
        if self._rows is None and self._weights.settings.scheme == "bm25" and query.tokens:
            return self._sums(query.rows, query.weights)
        if not query.weights.any():
            raise UnknownWordError(
                f"The query's words tell no document from another: "
                f"{listed(self._vocabulary.words[row] for row in query.rows)}. Add a rarer word."
            )
        lengths = self._collection.lengths
        if dots is None:
            # Words that no dimension describes can still be matched exactly.
            dots = self._sums(query.rows, query.weights / np.linalg.norm(query.weights))
            lengths = lengths if self._rows is None else self._sparse_lengths
        usable = (lengths > 1e-30) & np.isfinite(dots)
        cosines = np.divide(dots, lengths, out=np.full(len(lengths), -np.inf), where=usable)
        return np.asarray(np.clip(cosines, -1, 1, out=cosines, where=usable))

    def _sums(self, rows: Array, weights: Array) -> Array:
        sums = np.zeros(len(self._collection.lengths))
        for row, weight in zip(rows.tolist(), weights.tolist(), strict=True):
            cells = self._collection.cells.row(row)
            sums[cells.indices] += weight * cells.data.astype(np.float64)
        sums[sums <= 0] = -np.inf
        return sums

    @cached_property
    def _sparse_lengths(self) -> Array:
        return self._collection.cells.column_norms()

    def _unknown(self, query: Query) -> UnknownWordError:
        if query.wording.excluded and not query.tokens:
            return UnknownWordError("The query only excludes. Add a word to search for.")
        shown = listed((f"{token!r:.40}" for token in query.tokens), 5) or "it has none"
        close = suggest(query.tokens[0], self._vocabulary.words) if query.tokens else ""
        return UnknownWordError(f"No word of the query is in the index: {shown}.{close}")
