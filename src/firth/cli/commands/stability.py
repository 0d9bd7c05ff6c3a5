"""`firth stability`."""

from typing import Any

import click

import firth
from firth.cli import axes, flags, studies
from firth.cli.help import Sectioned
from firth.cli.output import print_result
from firth.cli.progress import meter
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["unit", "column"])
@flags.inputs
@studies.word_list("--word", "words", "Follow its neighbours, and its score on the axis.")
@flags.repeated("--pair", "pair", "A B", "Give an interval for their cosine.", nargs=2)
@axes.as_pairs("axis")
@click.option("--samples", default=30, show_default=True, help="How many times to train again.")
@flags.like
@flags.how_many
@studies.csv
@studies.plot
@flags.force
@flags.of(keywords.STABILITY)
@flags.as_json
def stability(inputs: tuple[Name, ...], pair: Any, as_json: bool, **options: Any) -> None:
    """How far answers move when the text is resampled.

    It gives intervals for cosines and for scores on an axis, and how often each neighbour stays.
    """
    outputs, given = studies.Outputs(options), studies.gather(options)
    with meter() as progress:
        found = firth.stability(list(inputs), pairs=pair, progress=progress, **given)
    print_result(found.layout(), as_json)
    outputs.write(found, lambda: firth.plot.error_bars(found))
