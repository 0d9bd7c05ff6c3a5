"""`firth index`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.help import Sectioned
from firth.cli.preview import previewable
from firth.cli.saving import make_and_save, refuse_to_lose, replacing_input, report_saved
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["column", "documents", "id_column", "keep_columns", "dim"])
@flags.inputs
@previewable("INDEX")
@click.option("--using", type=flags.place, metavar="MODEL", help="Average this model's vectors.")
@flags.of(keywords.INDEX)
@replacing_input
@flags.as_json
def index(
    inputs: tuple[Name, ...], output: Path, force: bool, as_json: bool, **options: Any
) -> None:
    """Make documents searchable, by exact words and by meaning.

    The meaning comes from latent semantic analysis, or from the vectors of --using.
    """
    refuse_to_lose(output, [options["using"]], "index", force)
    make = partial(firth.index, list(inputs))
    report_saved(output, make_and_save(make, options, output, "index", [options["using"]]), as_json)
