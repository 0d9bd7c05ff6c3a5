"""Commands that make a folder: train, count, merge and update."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.inspecting import describe
from firth.cli.meter import meter
from firth.cli.output import print_json, say
from firth.cli.previewing import previewable
from firth.cli.saving import refuse_to_lose, replacing_input, saving
from firth.engines.progress import Progress
from firth.errors import plural
from firth.settings import Reading, warn_of_no_effect
from firth.settings.recipes import COUNTING, DEFAULT_METHOD, RECIPES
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
    _report(output, model, plural(model.dim, "dimension"), as_json)


@click.command()
@flags.inputs
@previewable("COUNTS")
@flags.settings(DEFAULT_METHOD, only=COUNTING)
@flags.running
@flags.scheduler
@flags.as_json
def count(inputs: tuple[Name, ...], output: Path, as_json: bool, **options: Any) -> None:
    """Count which words occur near which, as `train` would.

    INPUT is a text file, a table, a folder, a glob, an archive or - for standard input.
    """
    with saving(output, "counts", (), options) as options, meter() as progress:
        counts = firth.count(list(inputs), recipe="tuned", progress=progress, **options)
        progress(Progress("Saving", 0, None))
        counts.save(output)
    _report(output, counts, plural(counts.main.cells.nnz, "cell"), as_json)


@click.command()
@click.argument(
    "parts", metavar="COUNTS...", nargs=-1, required=True, type=flags.place, callback=flags.expanded
)
@flags.output("COUNTS")
@click.option("--min-count", type=int, help="Occurrences in all.  [default: the parts' largest]")
@click.option("--max-words", type=int, help="Keep only this many of the commonest words.")
@replacing_input
@flags.running
@flags.as_json
def merge(
    parts: tuple[Path, ...], output: Path, force: bool, as_json: bool, **options: Any
) -> None:
    """Add up counts of different texts.

    They must have the same window, weights and tokeniser. COUNTS may also be a model.
    """
    pruning = options["min_count"] or options["max_words"]
    refuse_to_lose(output, parts, "" if pruning else "counts", force)
    with saving(output, "counts", parts, options) as options, meter("Adding") as progress:
        counts = firth.merge(parts, progress=progress, **options)
        progress(Progress("Saving", 0, None))
        counts.save(output)
    _report(output, counts, plural(counts.main.cells.nnz, "cell"), as_json)


@click.command()
@click.argument("path", metavar="MODEL", type=flags.place)
@flags.inputs
@flags.output("MODEL")
@flags.of_groups({"": ([Reading], dict.fromkeys(Reading.names()))})
@click.option("--epochs", type=int, help="Passes over the counts, for a GloVe model.")
@flags.running
@flags.scheduler
@flags.device
@flags.as_json
def update(
    path: Path, inputs: tuple[Name, ...], output: Path, as_json: bool, **options: Any
) -> None:
    """Add new text to a model.

    The text is read as the model's was, unless a flag says otherwise. The new vectors face the
    same way as the old ones. The output may be MODEL itself.
    """
    with saving(output, "model", [path], options) as options, meter() as progress:
        model = firth.update(path, list(inputs), progress=progress, **options)
        progress(Progress("Saving", 0, None))
        model.save(output)
    _report(output, model, plural(model.dim, "dimension"), as_json)


def _report(path: Path, made: "firth.Model | firth.Counts", size: str, as_json: bool) -> None:
    if as_json:
        print_json(describe(path))
        return
    source = f", from {plural(made.corpus['tokens'], 'token')}" if made.corpus else ""
    say(f"Saved {path}: {plural(len(made), 'word')} and {size}{source}.")
