"""`firth dimensions`."""

from pathlib import Path

import click

import firth
from firth.cli import flags
from firth.cli.opening import model_argument, model_at
from firth.cli.output import print_rows
from firth.errors import InputError


@click.command()
@model_argument
@click.argument("numbers", metavar="[NUMBER]...", nargs=-1, type=int)
@click.option("-n", default=5, show_default=True, help="How many words at each end.")
@flags.as_json
def dimensions(path: Path, numbers: tuple[int, ...], n: int, as_json: bool) -> None:
    """The words at both ends of each dimension of an SVD."""
    model = model_at(path)
    if not isinstance(model, firth.SvdModel):
        raise InputError(f"Only an SVD's dimensions have an order, and {path} is not an SVD model.")
    print_rows(model.dimensions(numbers or None, n), as_json)
