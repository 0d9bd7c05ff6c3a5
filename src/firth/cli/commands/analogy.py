"""`firth analogy`."""

from pathlib import Path
from typing import Any

import click

from firth.cli import flags
from firth.cli.answers import counted, rows_of, show
from firth.cli.opening import model_argument, model_at


@click.command()
@model_argument
@click.argument("a", type=flags.word)
@click.argument("b", type=flags.word)
@click.argument("c", type=flags.word)
@flags.analogy_method
@flags.asking
def analogy(
    path: Path, a: str, b: str, c: str, method: Any, n: int, as_json: bool, **how: Any
) -> None:
    """A is to B as C is to what?"""
    model = model_at(path, **how)
    rows = rows_of(model, model.analogy(a, b, c, n, method=method), a, b, c)
    a, b, c = (counted(model, word) if word not in model else word for word in (a, b, c))
    show(f"{a} is to {b} as {c} is to", rows, as_json)
