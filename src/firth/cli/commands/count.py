"""`firth count`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.help import Sectioned
from firth.cli.preview import previewable
from firth.cli.progress import meter
from firth.cli.saving import report_saved, saving
from firth.engines.progress import Progress
from firth.errors import plural
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["column", "documents", "min_count", "window"])
@flags.inputs
@previewable("COUNTS")
@flags.of(keywords.TUNED_COUNT)
@flags.as_json
def count(inputs: tuple[Name, ...], output: Path, as_json: bool, **options: Any) -> None:
    """Count which words occur near which, as `train` would.

    INPUT is a text file, a table, a folder, a glob, an archive or - for standard input.
    """
    with saving(output, "counts", (), options) as options, meter() as progress:
        counts = firth.count(list(inputs), recipe="tuned", progress=progress, **options)
        progress(Progress("Saving", 0, None))
        counts.save(output)
    report_saved(output, counts, plural(counts.stored.main.cells.nnz, "cell"), as_json)
