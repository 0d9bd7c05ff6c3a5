"""Words with a vector each, and the questions that vectors alone can answer."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast, get_args

import numpy as np

from firth.data.base import HasWords
from firth.data.stems import Stem
from firth.engines.arrays import Array, spans
from firth.engines.top import best
from firth.errors import InputError, listed, need, warn
from firth.models.space import Space, WordOrVector
from firth.results.contract import Answers
from firth.results.rows import Completion, Neighbour, Projection
from firth.settings import check_choice, check_number, warn_of_no_effect
from firth.settings.checks import explaining_keywords
from firth.settings.vectors import AnalogyMethod

ANALOGY_METHODS = get_args(AnalogyMethod)
_GENSIM_NAMES = {
    "get_vecattr": "`frequency`",
    "most_similar_cosmul": "`analogy`",
    **dict.fromkeys(["build_vocab", "train"], "`firth.update`"),
    **dict.fromkeys(["most_similar", "similar_by_word", "similar_by_vector"], "`similar`"),
    "n_similarity": "`similarity`",
    "doesnt_match": "`odd_one_out`",
    "vector_size": "`dim`",
    "wv": "the model itself",
    "index_to_key": "`words`",
    "key_to_index": "`words` or `in`",
    "get_vector": "`model[word]`",
    "save_word2vec_format": "`firth.export`",
}

_COSINES_PER_BATCH = 1 << 25


def analogy_scores(a: Array, b: Array, c: Array, method: str) -> Array:
    """3CosAdd or 3CosMul, from the candidates' cosines with the three given words."""
    if method == "add":
        return np.asarray(b - a + c)
    return np.asarray((1 + b) / 2 * (1 + c) / 2 / (np.maximum(1 + a, 0) / 2 + 1e-6))


class Vectors(HasWords):
    """Words with a vector each."""

    space: Space
    dim: int

    @property
    def vectors(self) -> Array:
        """A read-only float32 array with a row for each word."""
        return self.space.vectors

    def __getitem__(self, word: str | Iterable[str]) -> Array:
        if isinstance(word, Iterable) and not isinstance(word, str):
            return np.array([self[each] for each in word], np.float32).reshape(-1, self.dim)
        return self.space.vector(word)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            advice = f" In Firth, use {_GENSIM_NAMES[name]}." if name in _GENSIM_NAMES else ""
            raise AttributeError(
                f"{type(self).__name__!r} object has no attribute {name!r}.{advice}"
            )

    def is_inferred(self, word: str) -> bool:
        """Whether the word is outside the vocabulary, and has a vector from its spelling."""
        return self.space.is_inferred(word)

    def similarity(
        self, a: WordOrVector | Iterable[WordOrVector], b: WordOrVector | Iterable[WordOrVector]
    ) -> float:
        """The cosine of two words or vectors. A set stands for the sum of its unit vectors."""
        return float(np.clip(self._combined_direction(a) @ self._combined_direction(b), -1, 1))

    def odd_one_out(self, words: Iterable[str]) -> str:
        """The word that is furthest from the mean of these words' unit vectors."""
        if len(named := list(words)) < 3 or isinstance(words, str):
            raise InputError("Give a list of three words or more.")
        units = np.array([self.space.direction(word) for word in named])
        return named[int(np.argmin(units @ units.sum(axis=0)))]

    @explaining_keywords
    def similar(
        self,
        word: WordOrVector | Iterable[WordOrVector],
        n: int = 10,
        *,
        unlike: WordOrVector | Iterable[WordOrVector] = (),
        max_words: int | None = None,
    ) -> list[Neighbour]:
        """The n words nearest by cosine: those that could stand in this word's place.

        Several words or vectors stand for the sum of their unit vectors, less those of `unlike`.
        They give one answer; for an answer to each, use `similar_many`. With `max_words`, only
        that many of the commonest words can be answers.
        """
        towards, away = several(word), several(unlike)
        cosines = self.space.cosines(self._combined_direction(towards, away))
        if max_words is not None:
            cosines[check_number("max_words", max_words, int, low=1) :] = -np.inf
        return Answers(Neighbour(*each) for each in self._rank(cosines, [*towards, *away], n))

    @explaining_keywords
    def similar_many(
        self, words: Iterable[WordOrVector], n: int = 10, *, max_words: int | None = None
    ) -> list[list[Neighbour]]:
        """The n nearest words for each of many words or vectors, from one matrix product."""
        queries, found = several(words), []
        size = len(self) if max_words is None else check_number("max_words", max_words, int, low=1)
        for part in spans(len(queries), 1 + _COSINES_PER_BATCH // len(self)):
            directions = np.array([self.space.direction(query) for query in queries[part]])
            for query, row in zip(queries[part], self.space.dots(directions), strict=True):
                cosines = self.space.as_cosines(row)
                cosines[size:] = -np.inf
                found.append(Answers(Neighbour(*each) for each in self._rank(cosines, [query], n)))
        return list(found)

    @explaining_keywords
    def analogy(
        self, a: str, b: str, c: str, n: int = 10, *, method: AnalogyMethod = "add"
    ) -> list[Completion]:
        """`a` is to `b` as `c` is to what? `method` is "add" (3CosAdd) or "mul" (3CosMul)."""
        check_choice("method", method, ANALOGY_METHODS)
        with_a, with_b, with_c = map(self.space.cosines, map(self.space.direction, (a, b, c)))
        scores = analogy_scores(with_a, with_b, with_c, method)
        return Answers(Completion(*found) for found in self._rank(scores, [a, b, c], n))

    def axis(
        self, pairs: Iterable[Sequence[str]], words: str | Iterable[str] | None = None, n: int = 10
    ) -> list[Projection]:
        """Cosines with the direction from each pair's first word to its second, lowest first.

        Without `words`, it gives the n words at each end, apart from those of the pairs.
        """
        direction = self.space.axis_direction(ends := as_pairs(pairs))
        if words is None:
            given: list[WordOrVector] = [word for pair in ends for word in pair]
            cosines = self.space.cosines(direction)
            scores = {word: -score for word, score in self._rank(-cosines, given, n)}
            scores |= self._rank(cosines, given, n)
        else:
            warn_of_no_effect(["-n"] if n != 10 else [], "when words are named")
            named = [words] if isinstance(words, str) else words
            scores = {word: self.similarity(word, direction) for word in named}
        ranked = sorted(scores, key=scores.__getitem__)
        return Answers(Projection(word, scores[word]) for word in ranked)

    def to_gensim(self) -> Any:
        """A copy as gensim's `KeyedVectors`."""
        keyed = need("gensim.models", "to_gensim").KeyedVectors(self.dim)
        keyed.add_vectors(self.words, self.vectors)
        if self.vocabulary.frequencies is not None:
            keyed.expandos["count"] = np.array(self.vocabulary.frequencies)
        return keyed

    def to_spacy(self, pipeline: Any = "en") -> Any:
        """A spaCy pipeline with a copy of these vectors: this one, or a language's blank one.

        A word's capitalised and upper-case forms share its vector, unless they have their own.
        A stem's vector goes to each spelling that the text had. A pipeline whose components were
        trained on its own vectors is refused, because they would make mistakes with any others.
        """
        spacy, vectors = need("spacy", "to_spacy"), need("spacy.vectors", "to_spacy")
        nlp = spacy.blank(pipeline) if isinstance(pipeline, str) else pipeline
        if trained := _components_using_vectors(nlp):
            raise InputError(
                f"This pipeline's vectors are an input of {listed(trained)}, which would make "
                "mistakes with other vectors. Pass a language, such as 'en', or a pipeline that "
                "does not use vectors, such as en_core_web_sm."
            )
        vocabulary = self.vocabulary
        if any(isinstance(word, Stem) for word in vocabulary.words):
            warn("Some of these words are stems, which most of spaCy's tokens will not match.")
        spelled = [(str(word), row) for row, word in enumerate(vocabulary.words)]
        keys = [nlp.vocab.strings.add(word) for word, _ in spelled]
        rows = vocabulary.rows
        spelled += [(word, rows[stem]) for stem, word in vocabulary.spellings if stem in rows]
        table = vectors.Vectors(strings=nlp.vocab.strings, data=np.array(self.vectors), keys=keys)
        # spaCy can look tokens up in lower case, but a saved pipeline forgets to.
        for word, row in spelled:
            forms = word, word.capitalize(), word.title(), word.upper()
            for key in map(nlp.vocab.strings.add, forms):
                if key not in table:
                    table.add(key, row=row)
        nlp.vocab.vectors = table
        return nlp

    def to_pandas(self) -> Any:
        """A copy as a data frame, with a row for each word."""
        pandas = need("pandas", "to_pandas")
        return pandas.DataFrame(self.vectors, pandas.Index(self.words, name="word"), copy=True)

    def to_torch(self, *, freeze: bool = True) -> Any:
        """A copy as a `torch.nn.Embedding`, whose row i is `words[i]`."""
        torch = need("torch", "to_torch")
        return torch.nn.Embedding.from_pretrained(torch.tensor(self.vectors), freeze=freeze)

    def _combined_direction(
        self, words: WordOrVector | Iterable[WordOrVector], away: Sequence[WordOrVector] = ()
    ) -> Array:
        if not (towards := several(words)):
            raise InputError("Give at least one word.")
        if len(towards) == 1 and not away:
            return self.space.direction(towards[0])
        total = sum(map(self.space.direction, towards)) - sum(map(self.space.direction, away))
        return self.space.direction(np.asarray(total))

    def _rank(self, scores: Array, given: list[WordOrVector], n: int) -> list[tuple[str, float]]:
        rows = [self.vocabulary.row(w) for w in given if isinstance(w, str) and w in self]
        scores[self.space.lengths == 0] = scores[rows] = -np.inf
        return [(self.vocabulary.words[row], score) for row, score in best(scores, n)]


def _components_using_vectors(nlp: Any) -> list[str]:
    """The components of a spaCy pipeline that have weights for its vectors, even disabled ones."""

    def uses_vectors(component: Any) -> bool:
        layers: Iterable[Any] = getattr(getattr(component, "model", None), "walk", list)()
        return any(layer.name == "static_vectors" and layer.has_param("W") for layer in layers)

    return [name for name, component in nlp.components if uses_vectors(component)]


def several(queries: WordOrVector | Iterable[WordOrVector]) -> list[WordOrVector]:
    vector = isinstance(queries, np.ndarray) and queries.ndim == 1 and queries.dtype.kind in "iuf"
    single = vector or isinstance(queries, str) or not isinstance(queries, Iterable)
    return [cast(WordOrVector, queries)] if single else list(queries)


def as_pairs(pairs: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    """A single pair may stand alone."""
    items = list(pairs)
    if len(items) == 2 and all(isinstance(item, str) for item in items):
        items = [cast(list[str], items)]
    for item in items:
        if isinstance(item, str) or not isinstance(item, Sequence) or len(item) != 2:
            raise InputError(f'Expected pairs of words, such as ("poor", "rich"): {item!r:.60}.')
    return [(item[0], item[1]) for item in items]
