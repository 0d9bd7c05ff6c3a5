"""`firth senses`."""

from typing import Any

import click

import firth
from firth.cli import flags, studies
from firth.cli.help import Sectioned
from firth.cli.output import print_result
from firth.cli.progress import meter
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["senses", "by", "column"])
@flags.inputs
@click.argument("word", type=flags.word)
@studies.using
@studies.groups
@studies.csv
@click.option("--uses", is_flag=True, help="With --csv or --json, also give every use's sense.")
@flags.force
@flags.of(keywords.SENSES)
@flags.as_json
def senses(inputs: tuple[Name, ...], word: str, uses: bool, as_json: bool, **options: Any) -> None:
    """Split a word's uses into senses.

    WORD may be a pattern, a phrase or a list. With --by or
    --fields, it also gives each sense's share in each group.

    \b
      firth senses speeches.csv power --column text --by year --period 20
    """
    flags.warn_of_typed([] if options["csv"] or as_json else ["uses"], "without --csv or --json")
    outputs = studies.Outputs(options)
    corpus = inputs[0] if len(inputs) == 1 else list(inputs)
    with meter() as progress:
        found = firth.senses(corpus, word, progress=progress, **flags.typed(options))
    print_result(found.layout(), as_json, uses)
    outputs.write(found, uses=uses)
