"""`firth info`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.output import heading, plain, print_json
from firth.errors import listed, plural
from firth.storage.urls import is_url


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
