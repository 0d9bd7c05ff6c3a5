"""`firth regress`."""

from typing import Any

import click

import firth
from firth.cli import flags, studies
from firth.cli.help import Sectioned
from firth.cli.output import print_result
from firth.cli.progress import meter
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["unit", "column"])
@flags.inputs
@studies.word_list("--word", "words", "A word, pattern, phrase or list to study.")
@click.option(
    "--formula",
    required=True,
    help="Covariates, as in 'party + year'. C(x) takes x as categories, and * crosses two.",
)
@studies.using
@studies.csv
@studies.plot
@flags.force
@flags.of(keywords.REGRESS)
@flags.as_json
def regress(inputs: tuple[Name, ...], as_json: bool, **options: Any) -> None:
    """The effects of several covariates on how words are used.

    Covariates are a table's columns, or fields from --fields or --metadata. With no --word, whole
    documents are studied.
    """
    outputs, given = studies.Outputs(options), studies.gather(options, "words")
    with meter() as progress:
        found = firth.regress(list(inputs), progress=progress, **given)
    print_result(found.layout(), as_json)
    outputs.write(found, lambda: firth.plot.error_bars(found))
