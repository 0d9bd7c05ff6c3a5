"""`firth update`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.progress import meter
from firth.cli.saving import report_saved, saving
from firth.engines.progress import Progress
from firth.errors import plural
from firth.settings import keywords
from firth.storage.urls import Name


@click.command()
@click.argument("path", metavar="MODEL", type=flags.place)
@flags.inputs
@flags.output("MODEL")
@flags.of(keywords.UPDATE)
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
    report_saved(output, model, plural(model.dim, "dimension"), as_json)
