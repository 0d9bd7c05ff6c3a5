"""`firth train`."""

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


@click.command(cls=Sectioned, first=["column", "documents", "min_count", "window", "dim"])
@flags.inputs
@previewable("MODEL")
@flags.like
@flags.of(keywords.TRAIN)
@click.option(
    "--no-counts", is_flag=True, help="Keep only the vectors. It takes far less memory and disk."
)
@replacing_input
@flags.as_json
def train(
    inputs: tuple[Name, ...],
    output: Path,
    no_counts: bool,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Turn text into word vectors.

    INPUT is a text file, a table, a folder, a glob, an archive or - for standard input. It may
    also be a folder saved by `firth count`.
    """
    read = [*inputs, options["init"], options["resume"], options["like"], options["prior"]]
    if (checkpoint := options["checkpoint"]) is not None:
        refuse_to_lose(checkpoint, [*inputs, options["init"], options["like"]], "", force)
    refuse_to_lose(output, [options["prior"]], "", force)
    refuse_to_lose(output, read, "" if no_counts else "counts model", force)
    make = partial(firth.train, list(inputs), counts=not no_counts)
    model = make_and_save(make, options, output, "model", read)
    report_saved(output, model, as_json)
