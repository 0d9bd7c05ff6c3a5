"""`firth info`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from firth.cli import flags
from firth.cli.opening import describe
from firth.cli.output import heading, print_json
from firth.errors import listed, plural
from firth.results.terminal import plain


@click.command()
@click.argument("path", type=flags.place)
@click.option(
    "--spectral-error", is_flag=True, help="Find it for a model with a core, which takes seconds."
)
@flags.vector_file
@flags.as_json
def info(path: Path, spectral_error: bool, as_json: bool, **how: Any) -> None:
    """What a saved folder or a vector file holds, and its settings."""
    from firth.api.load import is_vector_file

    if not is_vector_file(path):
        flags.warn_of_typed(how, "on a saved folder")
    facts = describe(path, spectral_error, **flags.typed(how))
    if as_json:
        print_json(facts)
        return
    parts = {name.capitalize(): facts.pop(name) for name in ("prior", "settings") if name in facts}
    for title, entries in ((str(path), facts), *parts.items()):
        heading(title)
        for name, value in _lines(entries):
            click.echo(f"  {plain(name):<17} {plain(value)}")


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
