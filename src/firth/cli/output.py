"""Results on standard output, and messages on standard error. Users' text stays text."""

import json
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import click

from firth.errors import on_command_line
from firth.results.markup import cell_text

TableRow = Mapping[str, Any]

_JOINERS = "\u200c\u200d"
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def plain(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(
        letter.encode("unicode_escape").decode()
        if unicodedata.category(letter) in _UNSAFE and letter not in _JOINERS
        else letter
        for letter in text
    )


def say(text: str = "") -> None:
    click.echo(plain(text))


def heading(text: str) -> None:
    click.secho(plain(text), bold=True)


def note(text: str) -> None:
    click.echo(plain(text), file=sys.stderr)


def complain(level: str, message: object) -> None:
    label = click.style(f"{level}:", fg="red" if level == "Error" else "yellow", bold=True)
    click.echo(f"{label} {plain(on_command_line(message))}", file=sys.stderr)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def print_table(rows: Sequence[TableRow], **formats: str) -> None:
    """Aligned columns under their names. A column with nothing in it is left out."""
    from rich.cells import cell_len

    columns = []
    for name in rows[0] if rows else ():
        values = [row[name] for row in rows]
        if all(value is None for value in values):
            continue
        cells = [name, *(plain(cell_text(value, formats.get(name))) for value in values)]
        width = max(map(cell_len, cells))
        text = any(isinstance(value, str | list) for value in values)
        padding = [" " * (width - cell_len(cell)) for cell in cells]
        columns.append([c + p if text else p + c for c, p in zip(cells, padding, strict=True)])
    for number, line in enumerate(zip(*columns, strict=True)):
        click.secho("  ".join(line).rstrip(), bold=number == 0 or None)
