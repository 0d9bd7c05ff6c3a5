"""Open a prior, and find its vector for each of a text's words."""

import os
from pathlib import Path
from typing import Self

import numpy as np

from firth.api.load import as_model, is_vector_file, read_vector_file
from firth.data.stems import Stem
from firth.data.tokenizer import Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, plural, warn
from firth.formats.pretrained import Pretrained
from firth.models.adapted import AdaptedModel
from firth.settings import Adapting, Options, Spelling
from firth.storage.urls import is_hub_name
from firth.training.prior import IN_MEMORY

# A prior must have this share of the text's words, and this many.
_LEAST_SHARE, _FEWEST = 0.2, 20
# A stem takes another row of the same prior when its commonest spelling changes. Another prior has
# no row in common.
_SAME_ROWS = 0.25
_WORDS_QUOTED = 3


def check_prior(options: Options) -> None:
    """Refuse, before any text is read, what cannot work."""
    if (prior := options[Adapting].prior) is None:
        return
    if options[Spelling].subwords:
        raise SettingError("--prior and --subwords each give rare words their vectors. Give one.")
    if isinstance(prior, str) and prior == IN_MEMORY:
        raise SettingError("The model of --like had a prior in memory. Pass --prior again.")
    is_file = isinstance(prior, str | os.PathLike) and is_vector_file(prior)
    if not (is_file or Pretrained.named_by(prior)):
        as_model(prior, "--prior")


def prior_vectors(source: object, vocabulary: Vocabulary, workers: Workers) -> tuple[Array, object]:
    """The prior's vector for each word, or zeros, and the prior as `adapt` should record it."""
    if (pretrained := Pretrained.named_by(source)) is not None:
        return pretrained.vectors(vocabulary.words, workers), pretrained
    return _looked_up(source, vocabulary), source


def _looked_up(source: object, vocabulary: Vocabulary) -> Array:
    """Of a vector file, only the text's words' rows are kept."""
    if isinstance(source, str | os.PathLike) and is_vector_file(source):
        words, vectors = read_vector_file(source, wanted=_Wanted(vocabulary))
        prior = Vocabulary(words)
    else:
        prior, vectors = (model := as_model(source, "--prior")).vocabulary, model.vectors
    rows = _rows_in(prior, vocabulary)
    found = np.zeros((len(rows), vectors.shape[1]), np.float32)
    found[rows < len(prior)] = vectors[rows[rows < len(prior)]]
    if (shared := int(found.any(axis=1).sum())) < max(_LEAST_SHARE * len(rows), _FEWEST):
        raise InputError(
            f"The prior has only {shared:,} of the text's {len(rows):,} words "
            f"({shared / len(rows):.0%}), and needs {_LEAST_SHARE:.0%} and at least {_FEWEST}. Is "
            f"it in the text's language, and tokenised alike? Its first words are "
            f"{_quoted(_first_words(source))}, and the text's are {_quoted(vocabulary.words)}."
        )
    return found


class _Wanted(frozenset[str]):
    """The text's words and stems in lower case. A word that has one of the stems is in it too."""

    tokenizer: Tokenizer

    def __new__(cls, vocabulary: Vocabulary) -> Self:
        wanted = super().__new__(cls, (word.lower() for word in vocabulary.words + vocabulary.keys))
        wanted.tokenizer = vocabulary.tokenizer
        return wanted

    def __contains__(self, word: object) -> bool:
        return any(map(super().__contains__, [word, *self.tokenizer.stemmed([str(word)])]))


def _rows_in(prior: Vocabulary, vocabulary: Vocabulary) -> Array:
    """The prior's row for each of the text's words, in any case, or else its number of rows."""
    if prior.tokenizer.stem:
        return vocabulary.places_in(prior)
    # A prior lists its commonest words first, so the first spelling is the usual one.
    usual: dict[str, int] = {}
    for row, word in enumerate(prior.words):
        usual.setdefault(word.lower(), row)
    lowered = [word if isinstance(word, Stem) else word.lower() for word in vocabulary.words]
    tokenizer, keys = vocabulary.tokenizer, [key.lower() for key in vocabulary.keys]
    if not tokenizer.stem:
        rows = [usual.get(word, len(prior)) for word in lowered]
    else:
        by_stem: dict[str, int] = {}
        for stem, row in zip(tokenizer.stemmed(list(usual)), usual.values(), strict=True):
            by_stem.setdefault(stem, row)
        rows = [
            by_stem.get(key, len(prior))
            if isinstance(word, Stem) or word not in usual
            else usual[word]
            for word, key in zip(lowered, keys, strict=True)
        ]
    if not tokenizer.folds_case:
        pairs = zip(vocabulary.words, rows, strict=True)
        rows = [row if isinstance(word, Stem) else prior.rows.get(word, row) for word, row in pairs]
    return np.array(rows)


def _first_words(source: object) -> list[str]:
    if isinstance(source, str | os.PathLike) and is_vector_file(source):
        return read_vector_file(source, max_words=_WORDS_QUOTED)[0]
    return as_model(source, "--prior").words


def _quoted(words: list[str]) -> str:
    return ", ".join(f"{word!r:.40}" for word in words[:_WORDS_QUOTED])


def prior_for_update(
    old: AdaptedModel, given: object, vocabulary: Vocabulary, workers: Workers
) -> tuple[Array, object]:
    """The prior's vector for each word of a grown vocabulary, and the prior if it is another.

    A model holds only its own words' rows, so new words need the whole prior again.
    """
    kept, name = old.stored.kept_prior(), old.prior["name"]
    new_words = sum(word not in old.vocabulary.rows for word in vocabulary.keys)
    places = vocabulary.places(kept.vocabulary.keys)
    places, rows = places[shared := places < len(vocabulary)], kept.vectors[shared]
    if given is None and not new_words:
        found = np.zeros((len(vocabulary), old.dim), rows.dtype)
        found[places] = rows
        return found, None
    source = given if given is not None else old.stored.prior_source
    if source is None:
        source = old.settings["prior"] if is_hub_name(name) else Path(name).expanduser()
    need = f"The new text brings {plural(new_words, 'word')} that the model has no prior for"
    if given is None and isinstance(source, Path) and not source.exists():
        raise InputError(f"{need}, and its prior ({name}) is not at hand. Pass it with --prior.")
    found, source = prior_vectors(source, vocabulary, workers)
    if isinstance(source, Pretrained):
        same = source.revision == old.prior.get("revision")
    else:
        same = (
            found.shape[1] == old.dim and (found[places] == rows).all(axis=1).mean() >= _SAME_ROWS
        )
    if same:
        found[places] = rows
    elif given is None:
        raise InputError(f"{need}, and {name} has changed. Pass the prior with --prior.")
    else:
        warn("This --prior is not the model's own, so the old and new vectors cannot be compared.")
    return found, None if given is None else source
