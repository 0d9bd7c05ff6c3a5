"""`firth train`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.preview import previewable
from firth.cli.progress import meter
from firth.cli.saving import refuse_to_lose, replacing_input, report_saved, saving
from firth.engines.progress import Progress
from firth.errors import plural
from firth.settings import warn_of_no_effect
from firth.settings.recipes import DEFAULT_METHOD, RECIPES
from firth.storage.urls import Name


@click.command()
@flags.inputs
@previewable("MODEL")
@click.option(
    "--method",
    type=click.Choice(list(RECIPES)),
    help=f"How counts become vectors.  [default: {DEFAULT_METHOD}]",
)
@click.option("--like", type=flags.place, metavar="MODEL", help="Start from this model's settings.")
@click.option(
    "--recipe",
    type=click.Choice(["tuned", "plain"]),
    help="plain starts from textbook PPMI and SVD, and not from the defaults below.",
)
@flags.settings(*RECIPES)
@click.option("--init", type=flags.PATH, metavar="MODEL", help="Start GloVe from these vectors.")
@click.option("--checkpoint", type=flags.PATH, help="Save GloVe's run here as it goes.")
@click.option("--checkpoint-every", type=int, help="Epochs between checkpoints.  [default: 1]")
@click.option("--resume", type=flags.PATH, help="Go on from a checkpoint or a GloVe model.")
@click.option("--no-counts", is_flag=True, help="Save only the vectors, in a smaller folder.")
@replacing_input
@flags.running
@flags.scheduler
@flags.device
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
    read = [*inputs, options["init"], options["resume"], options["like"]]
    if (checkpoint := options["checkpoint"]) is not None:
        refuse_to_lose(checkpoint, [*inputs, options["init"], options["like"]], "", force)
    refuse_to_lose(output, read, "" if no_counts else "counts model", force)
    with saving(output, "model", read, options) as options, meter() as progress:
        model = firth.train(list(inputs), progress=progress, **options)
        progress(Progress("Saving", 0, None))
        model.save(output, counts=not no_counts)
    report_saved(output, model, plural(model.dim, "dimension"), as_json)
