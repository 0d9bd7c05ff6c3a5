"""`firth departures`."""

from pathlib import Path

import click

import firth
from firth.cli import flags
from firth.cli.answers import rows_of, show
from firth.cli.opening import model_argument, model_at
from firth.errors import InputError


@click.command()
@model_argument
@flags.how_many
@flags.as_json
def departures(path: Path, n: int, as_json: bool) -> None:
    """The words that a text uses most differently from its prior.

    The cosine is between a word's vector and the prior's.
    """
    if not isinstance(model := model_at(path), firth.AdaptedModel):
        raise InputError(f"{path} was trained without --prior, so it has none to depart from.")
    rows = rows_of(model, model.departures(n))
    show("Furthest from the prior", rows, as_json)
