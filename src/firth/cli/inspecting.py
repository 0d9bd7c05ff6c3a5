"""Commands that report on a folder: info and evaluate."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.asking import limited, opened
from firth.cli.output import heading, plain, print_json, print_table, say
from firth.errors import listed, plural
from firth.settings import MAX_EVALUATED_WORDS
from firth.storage.urls import is_url


@click.command()
@click.argument("path", metavar="MODEL", type=flags.place)
@click.argument(
    "sets", metavar="SET...", nargs=-1, required=True, type=flags.PATH, callback=flags.expanded
)
@click.option(
    "--max-words",
    default=MAX_EVALUATED_WORDS,
    show_default=True,
    help="Use only this many of the commonest words.",
)
@click.option("-k", default=10, show_default=True, help="Rank at which nDCG and recall stop.")
@flags.analogy_method
@flags.use
@flags.vector_file
@flags.as_json
def evaluate(
    path: Path,
    sets: tuple[Path, ...],
    method: str,
    max_words: int,
    k: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Score a model on word pairs or analogies, or an index on queries.

    A line of a SET has two words and a score, or four words; `: name` starts a section. Items
    with an unknown word are skipped, and coverage is the share that was not.

    An index takes two files: its queries, and their relevance judgements.
    """
    from firth.api.load import is_vector_file

    if not is_vector_file(path) and isinstance(held := firth.load(path), firth.Index):
        if len(sets) != 2:
            raise click.UsageError("An index is scored on two files: QUERIES and JUDGEMENTS.")
        flags.warn_of_typed([*how, "method", "max_words"], "on an index")
        found = [firth.evaluate_search(held, *sets, k=k)._asdict()]
        (print_json if as_json else print_table)(found)
        return
    flags.warn_of_typed(["k"], "unless an index is scored")
    model = opened(path, **limited(path, how | {"max_words": max_words}))
    scores = [firth.evaluate(model, each, max_words=max_words, method=method) for each in sets]
    if all(isinstance(score, firth.PairScore) for score in scores):
        flags.warn_of_typed(["method"], "on word pairs")
    if as_json:
        print_json([_as_object(score) for score in scores])
        return
    pairs = [score._asdict() for score in scores if isinstance(score, firth.PairScore)]
    analogies = [
        _as_object(part) | {"name": indent + part.name, "sections": None}
        for score in scores
        if isinstance(score, firth.AnalogyScore)
        for indent, part in (("", score), *(("  ", section) for section in score.sections))
    ]
    print_table(pairs, coverage=".1%")
    if pairs and analogies:
        say()
    print_table(analogies, coverage=".1%")


@click.command()
@click.argument("path", type=flags.place)
@flags.vector_file
@flags.as_json
def info(path: Path, as_json: bool, **how: Any) -> None:
    """What a saved folder or a vector file holds, and the settings that made it."""
    from firth.api.load import is_vector_file

    if not is_vector_file(path):
        flags.warn_of_typed(how, "on a saved folder")
    facts = describe(path, **flags.typed(how))
    if as_json:
        print_json(facts)
        return
    settings = facts.pop("settings")
    for title, entries in ((str(path), facts), ("Settings", settings)):
        heading(title)
        for name, value in _lines(entries):
            click.echo(f"  {plain(name):<18}{plain(value)}")


def describe(path: Path, **how: Any) -> dict[str, Any]:
    from firth.api.load import is_vector_file, read_folder
    from firth.storage.folder import Folder

    facts: dict[str, Any] = dict.fromkeys(["kind", "format_version", "firth_version"])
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
        facts |= {"dim": counts.dim, "documents": len(counts.ids)}
        counts = counts.table
    if counts is not None:
        facts["cells"] = (counts if isinstance(counts, firth.Table) else counts.main).cells.nnz
    if isinstance(held, firth.SvdModel):
        for name in ("energy", "frobenius_error", "spectral_error"):
            facts[name] = getattr(held, name)
        facts["singular_values"] = held.singular_values.tolist()
    if isinstance(held, firth.GloveModel):
        facts |= {"costs": held.costs, "warm_start": held.history.warm_start}
    return facts | {"settings": held.settings}


def _as_object(score: "firth.PairScore | firth.AnalogyScore") -> dict[str, Any]:
    if isinstance(score, firth.AnalogyScore):
        return score._asdict() | {"sections": [_as_object(part) for part in score.sections]}
    return score._asdict()


def _lines(entries: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in entries.items():
        if isinstance(value, dict):
            yield from _lines(value)
        elif value is not None:
            yield name, _spelled(value)


def _spelled(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        if value and isinstance(value[0], str):
            return f"{plural(len(value), 'item')}: {listed(value, 5)}"
        return ", ".join(map(_spelled, [*value[:3], "...", value[-1]] if len(value) > 5 else value))
    return format(value, {int: ",", float: ",.6g"}.get(type(value), ""))
