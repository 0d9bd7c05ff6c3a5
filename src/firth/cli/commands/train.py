"""`firth train`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.help import Sectioned
from firth.cli.preview import previewable
from firth.cli.progress import meter
from firth.cli.saving import refuse_to_lose, replacing_input, report_saved, saving
from firth.engines.progress import Progress
from firth.errors import plural
from firth.settings import keywords, warn_of_no_effect
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["column", "documents", "min_count", "window", "dim"])
@flags.inputs
@previewable("MODEL")
@flags.like
@flags.of(keywords.TRAIN)
@click.option("--no-counts", is_flag=True, help="Save only the vectors, in a smaller folder.")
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
    if no_counts and options["keep_rare"]:
        warn_of_no_effect(["keep_rare"], "with --no-counts")
    read = [*inputs, options["init"], options["resume"], options["like"], options["prior"]]
    if (checkpoint := options["checkpoint"]) is not None:
        refuse_to_lose(checkpoint, [*inputs, options["init"], options["like"]], "", force)
    refuse_to_lose(output, [options["prior"]], "", force)
    refuse_to_lose(output, read, "" if no_counts else "counts model", force)
    with saving(output, "model", read, options) as options, meter() as progress:
        model = firth.train(list(inputs), progress=progress, **options)
        progress(Progress("Saving", 0, None))
        model.save(output, counts=not no_counts)
    report_saved(output, model, plural(model.dim, "dimension"), as_json)
