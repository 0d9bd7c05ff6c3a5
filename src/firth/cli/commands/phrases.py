"""`firth phrases`."""

from pathlib import Path

import click

import firth
from firth.cli import flags
from firth.cli.opening import model_argument
from firth.cli.output import print_json, print_table, say
from firth.errors import InputError


@click.command()
@model_argument
@click.option("-n", type=click.IntRange(1), help="How many.  [default: all]")
@click.option("--plain", is_flag=True, help="Only the phrases, as --phrase-list takes them.")
@flags.as_json
def phrases(path: Path, n: int | None, plain: bool, as_json: bool) -> None:
    """The phrases that a model or counts joined, commonest first."""
    from firth.models.phrases import list_phrases

    held = firth.load(path)
    found = list_phrases(held.vocabulary, held.corpus.get("tokens", 0))
    rows = [phrase._asdict() for phrase in found[:n]]
    if as_json:
        flags.warn_of_typed(["plain"], "with --json")
        print_json(rows)
    elif not rows:
        raise InputError(f"{path} has no phrases. Train or count with --phrases.")
    elif plain:
        for row in rows:
            say(row["phrase"])
    else:
        print_table(rows)
