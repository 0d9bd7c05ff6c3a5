"""`firth index`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.help import Sectioned
from firth.cli.opening import describe
from firth.cli.output import print_json, say
from firth.cli.preview import previewable
from firth.cli.progress import meter
from firth.cli.saving import refuse_to_lose, replacing_input, saving
from firth.engines.progress import Progress
from firth.errors import plural
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["column", "documents", "id_column", "keep_columns", "dim"])
@flags.inputs
@previewable("INDEX")
@click.option("--using", type=flags.PATH, metavar="MODEL", help="Average this model's vectors.")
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
    with saving(output, "index", [options["using"]], options) as options, meter() as progress:
        made = firth.index(list(inputs), progress=progress, **options)
        progress(Progress("Saving", 0, None))
        made.save(output)
    if as_json:
        print_json(describe(output))
        return
    size = f"{plural(len(made.ids), 'document')}, {plural(len(made), 'word')}"
    say(f"Saved {output}: {size} and {plural(made.dim, 'dimension')}.")
