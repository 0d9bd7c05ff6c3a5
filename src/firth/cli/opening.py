"""Open the model, the words and the text that a command names."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import firth
from firth.cli import flags
from firth.errors import InputError, listed, plural, warn
from firth.storage.urls import Name

if TYPE_CHECKING:
    from firth.api.concordance import Text
    from firth.data.vocabulary import HasWords

model_argument = click.argument("path", metavar="MODEL", type=flags.place)


def held_at(path: Path, use: str | None = None, **how: Any) -> Any:
    """Whatever is saved there."""
    return opened(path, use, **how) if use else firth.load(path, **flags.typed(how))


def limited(path: Path, how: dict[str, Any]) -> dict[str, Any]:
    """For a command that applies --max-words itself. Only a vector file is then read in part."""
    from firth.api.load import is_vector_file

    return how if is_vector_file(path) else how | {"max_words": None}


def opened(path: Path, use: str | None = None, **how: Any) -> "firth.Model":
    from firth.api.load import load_model

    model = load_model(path, **flags.typed(how))
    if use is None:
        return model
    if not isinstance(model, firth.GloveModel):
        raise InputError(f"--use chooses among GloVe's vectors, and {path} is not a GloVe model.")
    return model.using(use)


def asked_words(model: "HasWords", words: Sequence[str], file: Path | None) -> list[str]:
    """One unknown word in a file does not cost the answers to all the others."""
    from firth.storage.files import read_words

    def known(word: str) -> bool:
        if not isinstance(model, firth.Model):
            return word in model
        return (word in model or model.is_inferred(word)) and bool(model[word].any())

    many = {word: known(word) for word in (read_words(file) if file else ())}
    if many and not any(many.values()):
        raise InputError(f"The model has none of the words of {file}: {listed(many, 5)}.")
    if unknown := [word for word in many if not many[word]]:
        warn(f"The model has no vector for {plural(len(unknown), 'word')}: {listed(unknown)}.")
    return [*words, *(word for word in many if many[word])]


def quoted(held: "HasWords", corpus: Sequence[Name], column: str | None) -> "Text | None":
    """The text of --corpus, read as the model's was."""
    if not corpus:
        flags.warn_of_typed(["column"], "without --corpus")
        return None
    from firth.api.concordance import Text
    from firth.api.keywords import Options

    typed = flags.typed({"column": column})
    return Text(list(corpus), Options(held.settings | typed, typed))
