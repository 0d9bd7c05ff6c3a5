"""`firth measure`."""

from typing import Any

import click

import firth
from firth.cli import axes, flags, studies
from firth.cli.help import Sectioned
from firth.cli.output import print_json, print_table, say
from firth.cli.progress import meter
from firth.errors import listed
from firth.results.markup import as_plain
from firth.settings import keywords
from firth.storage.urls import Name
from firth.studies.compare.change import LEVEL

_TABLES = "scores", "differences", "trends", "weat", "poles", "seeds", "baselines"


@click.command(cls=Sectioned, first=["by", "period", "unit", "column"])
@flags.inputs
@axes.poles()
@studies.word_list("--word", "words", "A word to measure.")
@studies.sets
@studies.using
@studies.groups
@studies.csv
@click.option("--uses", is_flag=True, help="With --csv, also write the lean of every use.")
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
    flags.warn_of_typed(["uses"] if options["csv"] is None else [], "without --csv")
    flags.warn_of_typed(["style"] if options["plot"] is None else [], "without --plot")
    outputs, given = studies.Outputs(options), studies.gather(options, "low", "high")
    if style == "two-axes" and "second_low" not in given:
        raise click.UsageError("--style two-axes needs --second-low and --second-high.")
    with meter() as progress:
        found = firth.measure(*studies.corpora(inputs, options), progress=progress, **given)
    if as_json:
        second = found.second and {name: getattr(found.second, name) for name in _TABLES}
        names = *_TABLES, "angle", "groups", "unit", "copies", "notes", "settings"
        print_json(as_plain({name: getattr(found, name) for name in names} | {"second": second}))
    else:
        print_table([group._asdict() for group in found.groups])
        say(" ".join(found.notes))
        for each in filter(None, (found, found.second)):
            _show(each)
        if found.angle is not None:
            say(f"The angle between the two axes is {found.angle:.0f} degrees.")
    timed = found.trends and len(found.groups) > 2
    usual = "two-axes" if found.second else "trend" if timed else "error-bars"
    outputs.write(
        found, lambda: getattr(firth.plot, (style or usual).replace("-", "_"))(found), uses=uses
    )


def _drift(found: "firth.Measurement") -> str:
    """Say how far the groups differ as a whole, and what became of that."""
    use = (
        "The leans below include this."
        if found.settings["raw"]
        else "The leans below leave this out, and --raw keeps it."
    )
    if not (steps := [each for each in found.baselines if each.difference is not None]):
        return use
    most = max(steps, key=lambda each: abs(each.difference or 0))
    pole = f"the pole of {found.poles[(most.difference or 0) > 0].words[0]!r}"
    doubt = "" if most.p is not None and most.p < LEVEL else ", which could be chance"
    return (
        f"As a whole, {most.group} leans {abs(most.difference or 0):.3f} further toward {pole} "
        f"than {found.groups[0].name}{doubt} (p {most.p:.2g}). {use}"
    )


def _show(found: "firth.Measurement") -> None:
    low, high = (listed(pole.words, 4) for pole in found.poles)
    hidden = ["se"] if found.settings["sets"] else ["se", "kind"]
    title = f"Baselines: the lean of all words from {low} (-) to {high} (+)"
    studies.show_table(title, list(found.baselines))
    say(_drift(found))
    kind = "Raw leans" if found.settings["raw"] else "Leans net of the baseline"
    studies.show_table(f"{kind}, with 95% intervals", found.scores, *hidden)
    studies.show_table("Differences", found.differences, *hidden)
    slopes = dict.fromkeys(["estimate", "low", "high"], ".2e")
    step = "year" if found.settings["period"] or found.settings["breaks"] else found.settings["by"]
    studies.show_table(f"Trends, per {step}", found.trends, *hidden, **slopes)
    studies.show_table(f"WEAT: {' against '.join(found.settings['sets'])}", found.weat)
    studies.show_table("The poles: mean cosines within and across them", found.poles)
    seeds = [seed for seed in found.seeds if seed.turn is not None]
    studies.show_table("The axis without each seed word", seeds, turn=".1f")
