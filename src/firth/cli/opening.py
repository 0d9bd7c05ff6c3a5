"""Open the model, the words and the text that a command names."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import firth
from firth.cli import flags
from firth.errors import InputError, listed, plural, warn
from firth.settings import Options, warn_of_no_effect
from firth.storage.files import read_words
from firth.storage.urls import Name, is_url

if TYPE_CHECKING:
    from firth.data.base import HasWords
    from firth.studies.concordance import Concordancer

model_argument = click.argument("path", metavar="MODEL", type=flags.place)


def held_at(path: Path, use: str | None = None, **how: Any) -> Any:
    """Whatever is saved there."""
    return model_at(path, use, **how) if use else firth.load(path, **flags.typed(how))


def limited(path: Path, how: dict[str, Any]) -> dict[str, Any]:
    """For a command that applies --max-words itself. Only a vector file is then read in part."""
    from firth.api.load import is_vector_file

    return how if is_vector_file(path) else how | {"max_words": None}


def model_at(path: Path, use: Any = None, **how: Any) -> "firth.Model":
    from firth.api.load import as_model

    model = as_model(path, "This command", **flags.typed(how))
    if use is None:
        return model
    if not isinstance(model, firth.GloveModel):
        raise InputError(f"--use chooses among GloVe's vectors, and {path} is not a GloVe model.")
    return model.using(use)


def asked_words(model: "HasWords", words: Sequence[str], file: Path | None) -> list[str]:
    """One unknown word in a file does not cost the answers to all the others."""

    def known(word: str) -> bool:
        return model.space.has_vector(word) if isinstance(model, firth.Model) else word in model

    many = {word: known(word) for word in (read_words(file) if file else ())}
    if many and not any(many.values()):
        raise InputError(f"The model has none of the words of {file}: {listed(many, 5)}.")
    if unknown := [word for word in many if not many[word]]:
        warn(f"The model has no vector for {plural(len(unknown), 'word')}: {listed(unknown)}.")
    return [*words, *(word for word in many if many[word])]


def quoted(
    held: "HasWords", corpus: Sequence[Name], column: Sequence[str]
) -> "Concordancer | None":
    """The text of --corpus, read as the model's was."""
    if not corpus:
        flags.warn_of_typed(["column"], "without --corpus")
        return None
    from firth.studies.concordance import Concordancer

    typed = flags.typed({"column": column})
    return Concordancer.read(list(corpus), Options(held.settings | typed, typed))


def describe(path: Path, spectral_error: bool = False, **how: Any) -> dict[str, Any]:
    from firth.api.load import is_vector_file, read_folder
    from firth.models.reliability import expected_repeatability
    from firth.storage.folder import Folder

    facts: dict[str, Any] = dict.fromkeys(["kind", "format_version", "firth_version"])
    held: firth.Model | firth.Counts | firth.Table | firth.Index
    if is_vector_file(path):
        held = firth.load(path, **how)
        size = None if is_url(path) else path.expanduser().stat().st_size
        facts |= {"kind": "model", "bytes": size}
    else:
        held = read_folder(folder := Folder(path))
        facts = {name: folder.get(name, int if name == "format_version" else str) for name in facts}
        facts["bytes"] = folder.size
    facts |= {"corpus": held.corpus, "words": len(held)}
    if isinstance(held, firth.Model):
        facts |= {"dim": held.dim, "has_counts": held.counts is not None}
    counts = held.counts if isinstance(held, firth.Model) else held
    if isinstance(counts, firth.Index):
        facts |= {"dim": counts.dim, "documents": len(counts.ids), "drift": counts.drift}
        counts = counts.table
    if counts is not None:
        cells = counts.stored.cells if isinstance(counts, firth.Table) else counts.stored.main.cells
        facts["cells"] = cells.nnz
    if isinstance(held, firth.SvdModel):
        for name in ("supported_dim", "energy", "frobenius_error"):
            facts[name] = getattr(held, name)
        wanted = spectral_error or not held.stored.factors.bounded
        facts["spectral_error"] = held.spectral_error if wanted else None
        facts["repeatability"] = expected_repeatability(held)
        if basis := held.stored.factors.basis:
            facts["core_words"] = len(basis.words)
        facts["singular_values"] = held.singular_values.tolist()
    if isinstance(held, firth.AdaptedModel):
        facts["prior"] = held.prior
    if spectral_error and not isinstance(held, firth.SvdModel):
        warn_of_no_effect(["spectral_error"], "on anything but an SVD model")
    if isinstance(held, firth.ShrunkModel):
        facts |= {"dtype": held.dtype, "neighbours_kept": held.neighbours_kept}
    if isinstance(held, firth.GloveModel):
        facts |= {"costs": held.costs, "warm_start": held.stored.history.warm_start}
    return facts | {"settings": held.settings}
