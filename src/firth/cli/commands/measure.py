"""`firth measure`."""

from typing import Any

import click

import firth
from firth.cli import axes, flags, studies
from firth.cli.help import Sectioned
from firth.cli.output import print_result
from firth.cli.progress import meter
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["by", "period", "unit", "column"])
@flags.inputs
@axes.poles()
@studies.word_list("--word", "words", "A word to measure.")
@studies.sets
@studies.using
@studies.groups
@studies.csv
@click.option("--uses", is_flag=True, help="With --csv or --json, also give the lean of every use.")
@studies.plot
@click.option(
    "--style",
    type=click.Choice(["error-bars", "trend", "two-axes"]),
    help="The kind of plot.  [default: two-axes with a second axis, or else trend for periods]",
)
@flags.force
@axes.second_poles
@flags.of(keywords.MEASURE)
@flags.as_json
def measure(
    inputs: tuple[Name, ...], uses: bool, style: str | None, as_json: bool, **options: Any
) -> None:
    """How far words lean along an axis in each group, with intervals.

    Each INPUT is a group, unless --by or --fields takes the groups from the data. With two sets,
    it also gives WEAT's effect size for the first against the second.

    \b
      firth measure speeches.csv --column text --by party \\
        --low poor --high rich --word tax
    """
    flags.warn_of_typed([] if options["csv"] or as_json else ["uses"], "without --csv or --json")
    flags.warn_of_typed(["style"] if options["plot"] is None else [], "without --plot")
    outputs, given = studies.Outputs(options), studies.gather(options, "low", "high")
    if style == "two-axes" and "second_low" not in given:
        raise click.UsageError("--style two-axes needs --second-low and --second-high.")
    with meter() as progress:
        found = firth.measure(*studies.corpora(inputs, options), progress=progress, **given)
    print_result(found.layout(), as_json, uses)
    timed = found.trends and len(found.groups) > 2
    usual = "two-axes" if found.second else "trend" if timed else "error-bars"
    kind = (style or usual).replace("-", "_")
    outputs.write(found, lambda: getattr(firth.plot, kind)(found), uses=uses)
