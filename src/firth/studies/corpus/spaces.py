"""The word vectors in whose space a study's uses lie: the text's own, or a pretrained model's."""

from collections.abc import Callable
from functools import cache

from firth.counting.counter import count_tokens
from firth.counting.pruning import choose_vocabulary
from firth.data.tokens import Tokens
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import warn
from firth.formats.pretrained import Pretrained
from firth.models.base import Model, imported
from firth.settings import Counting, Options, Pruning, Studying
from firth.settings.recipes import RECIPES
from firth.training.method import fit_up_to

# A word takes about a millisecond to encode, and the rarest are a small part of a large text.
_MOST_ENCODED = 50_000


def space_of(tokens: Tokens, settings: Studying, workers: Workers) -> Model:
    options = Options(RECIPES["svd"] | {"window": settings.window, "min_count": settings.min_count})
    counts = count_tokens(tokens, options[Counting], workers)
    return fit_up_to(counts, options, settings.dim, workers)


def every_word(tokens: Tokens) -> Vocabulary:
    return choose_vocabulary(tokens, Pruning(min_count=1))[0]


def pretrained_space(model: Pretrained, tokens: Tokens, workers: Callable[[], Workers]) -> Model:
    """The text's words are encoded at once, and a seed word that it lacks when it is asked for."""

    def encoded(words: list[str]) -> Array:
        with workers() as pool:
            return model.vectors(words, pool)

    @cache
    def guess(word: str) -> Array | None:
        if not isinstance(word, str) or len(tokens.tokenizer.tokens(word)) != 1:
            return None
        warn(f"{word!r:.60} is not among the text's words, so check its spelling. It is used.")
        vector: Array = encoded([tokens.tokenizer.unstemmed.spell(word)])[0]
        return vector

    vocabulary = choose_vocabulary(tokens, Pruning(min_count=1, max_words=_MOST_ENCODED))[0]
    return imported(vocabulary, encoded(vocabulary.words), guess)
