"""`firth phrases`."""

from pathlib import Path

import click

import firth
from firth.cli import flags
from firth.cli.opening import model_argument
from firth.cli.output import print_result, print_rows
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
    if as_json:
        flags.warn_of_typed(["plain"], "with --json")
    elif not found:
        raise InputError(f"{path} has no phrases. Train or count with --phrases.")
    if plain and not as_json:
        print_result(each.phrase for each in found[:n])
    else:
        print_rows(found[:n], as_json)
