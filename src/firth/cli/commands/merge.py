"""`firth merge`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.saving import make_and_save, refuse_to_lose, replacing_input, report_saved
from firth.settings import keywords


@click.command()
@click.argument(
    "parts", metavar="COUNTS...", nargs=-1, required=True, type=flags.place, callback=flags.expanded
)
@flags.output("COUNTS")
@flags.of(keywords.MERGE)
@replacing_input
@flags.as_json
def merge(
    parts: tuple[Path, ...], output: Path, force: bool, as_json: bool, **options: Any
) -> None:
    """Add up counts of different texts.

    They must have the same window, weights and tokeniser. COUNTS may also be a model.
    """
    pruning = options["min_count"] or options["max_words"]
    refuse_to_lose(output, parts, "" if pruning else "counts", force)
    counts = make_and_save(partial(firth.merge, parts), options, output, "counts", parts, "Adding")
    report_saved(output, counts, as_json)
