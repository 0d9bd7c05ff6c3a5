"""Results on standard output, and messages on standard error. Users' text stays text."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from firth.errors import on_command_line
from firth.results.json_fields import as_fields, json_text
from firth.results.layout import Layout, ResultTable
from firth.results.terminal import as_text, plain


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
    click.echo(json_text(value))


def print_result(layout: Layout, as_json: bool = False, uses: bool = False) -> None:
    if as_json:
        print_json(as_fields(layout, uses))
    elif text := as_text(layout, partial(click.style, bold=True)):
        click.echo(text)


def print_rows(rows: Sequence[Any], as_json: bool, title: str = "", empty: str = "") -> None:
    """An answer that is one table, and in JSON a list."""
    if as_json:
        print_json(rows)
    else:
        print_result([ResultTable("answers", rows, title, hidden=["inferred"], empty=empty)])
