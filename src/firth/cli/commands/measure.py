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

_OF_NEARNESS = "similarities", "contrasts", "neighbours"
_NEAR = "What words are near"


@click.command(cls=Sectioned, first=["by", "period", "unit", "column"])
@flags.inputs
@axes.poles()
@studies.word_list("--word", "words", "A word, pattern, phrase or list to measure.")
@studies.word_list(
    "--near", "near", "Give the similarity to this word, which needs no axis.", _NEAR
)
@flags.option(
    "--neighbours",
    title=_NEAR,
    type=click.IntRange(1),
    metavar="N",
    help="Give so many nearest words in each group.  [default: 10 with no axis and no --near]",
)
@click.option("--formula", help="Covariates to hold equal, as in 'party + year'.")
@studies.sets
@studies.using
@studies.groups
@studies.csv
@click.option("--uses", is_flag=True, help="With --csv or --json, also give the lean of every use.")
@studies.plot
@click.option(
    "--style",
    type=click.Choice(["error-bars", "trend", "two-axes", "fitted", *_OF_NEARNESS]),
    metavar="STYLE",
    help="The plot: error-bars, trend, two-axes, fitted, similarities, contrasts or neighbours.  "
    "[default: the one that suits the result]",
)
@flags.force
@axes.second_poles
@flags.of(keywords.MEASURE)
@flags.as_json
def measure(
    inputs: tuple[Name, ...], uses: bool, style: str | None, as_json: bool, **options: Any
) -> None:
    """How words lean on an axis, or what they are near, by group.

    Each INPUT is a group, unless --by or --fields takes the groups from the data. A --word may be a
    pattern such as 'immigr*', a phrase, or a list such as drinks=tea,coffee; with none, whole
    documents are measured. Two sets also give WEAT's effect size for the first against the second.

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
    outputs.write(found, lambda: _figure(found, style), uses=uses)


def _figure(found: "firth.Measurement", style: str | None) -> Any:
    if style in _OF_NEARNESS or not (style or found.poles):
        return firth.plot.nearness(found, style)
    if found.fitted:
        usual = "error-bars" if all(isinstance(f.value, str) for f in found.fitted) else "fitted"
    else:
        timed = found.trends and len(found.groups) > 2
        usual = "two-axes" if found.second else "trend" if timed else "error-bars"
    return getattr(firth.plot, (style or usual).replace("-", "_"))(found)
