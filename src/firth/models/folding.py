"""From a text to its vector: weight its words, and add up their rows."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from firth.data.tokenizer import AS_GIVEN, Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.models.base import IMPORTED
from firth.models.vectors import Vectors
from firth.weighting.tfidf import TermWeights


class Folding(NamedTuple):
    """All that turns a text into a vector. `rows` is U for LSA, or unit vectors for a mean."""

    vocabulary: Vocabulary
    weights: TermWeights
    rows: Array
    presence: bool = False

    @classmethod
    def mean_of(cls, model: Vectors) -> Self:
        own = model.vocabulary
        vocabulary = Vocabulary(own.words, own.frequencies, tokenizer_for(model), keys=own.keys)
        weights = TermWeights.for_averaging(vocabulary, model.space.lengths > 0)
        return cls(vocabulary, weights, model.space.unit(slice(None)))

    def vector(self, text: str | Iterable[str]) -> Array:
        found, counts = self.vocabulary.bag(text)
        weights = self.weights.of_document(found, counts.clip(max=1) if self.presence else counts)
        return np.asarray(weights @ self.rows[found], np.float32)


def tokenizer_for(model: Vectors) -> Tokenizer:
    """Another program's vectors came with no tokeniser, so they get Firth's, in their own case."""
    vocabulary = model.vocabulary
    # An aligned model counts as imported too, and keeps its tokeniser and its frequencies.
    imported = model.settings.get("method") == IMPORTED
    if imported and vocabulary.frequencies is None and vocabulary.tokenizer == AS_GIVEN:
        return Tokenizer(keep_case=any(word != word.lower() for word in model.words[:1000]))
    return vocabulary.tokenizer
