"""`firth count`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.help import Sectioned
from firth.cli.preview import previewable
from firth.cli.saving import make_and_save, report_saved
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
    make = partial(firth.count, list(inputs), recipe="tuned")
    report_saved(output, make_and_save(make, options, output, "counts"), as_json)
