"""Flags that commands share, and flags made from the groups of settings."""

import os
from collections.abc import Callable, Iterable
from dataclasses import Field, fields
from pathlib import Path
from typing import Any, TypeVar

import click

from firth.recipes import DEFAULT_METHOD, RECIPES
from firth.settings import Settings, flag

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)


def word(typed: str) -> str:
    """A word as it was typed, even where the locale could not decode it."""
    undecoded = any("\udc80" <= letter <= "\udcff" for letter in typed)
    return os.fsencode(typed).decode(errors="replace") if undecoded else typed


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
how_many = click.option("-n", default=10, show_default=True, help="How many answers.")
threads = click.option("--threads", type=int, help="Threads to use.  [default: every core]")
analogy_method = click.option(
    "--method",
    type=click.Choice(["add", "mul"]),
    default="add",
    show_default=True,
    help="Answer analogies by 3CosAdd or 3CosMul.",
)


def output(what: str) -> Callable[[F], F]:
    return click.option(
        "-o", "--output", type=PATH, metavar=what, required=True, help="Where to save the result."
    )


def settings(
    groups: Iterable[type[Settings]], recipe: dict[str, Any] = RECIPES[DEFAULT_METHOD]
) -> Callable[[F], F]:
    """A flag for each setting. One that is not typed arrives as None."""
    specs: dict[str, Field[Any]] = {}
    for group in groups:
        for spec in fields(group):
            specs.setdefault(spec.name, spec)

    def decorate(command: F) -> F:
        for spec in reversed(specs.values()):
            command = _option(spec, recipe.get(spec.name, spec.default))(command)
        return command

    return decorate


def typed(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _option(spec: Field[Any], default: Any) -> Callable[[F], F]:
    kind, text = spec.metadata["kind"], spec.metadata["help"]
    if kind is bool:
        return click.option(flag(spec.name), is_flag=True, default=None, help=text)
    if default is not None:
        text += f"  [default: {default}]"
    if kind is list:
        return click.option(flag(spec.name), type=PATH, metavar="FILE", help=text)
    kind = click.Choice(kind) if isinstance(kind, tuple) else kind
    return click.option(flag(spec.name), type=kind, help=text)
