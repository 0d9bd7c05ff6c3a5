"""`firth weat`."""

from pathlib import Path
from typing import Any

import click

from firth.cli import axes, flags, studies
from firth.cli.opening import model_argument, model_at
from firth.cli.output import print_result


@click.command()
@model_argument
@studies.sets
@axes.poles()
@click.option("--permutations", default=100_000, show_default=True, help="The most to try.")
@click.option("--seed", default=0, show_default=True, help="Seed of the permutations.")
@flags.opening
@flags.as_json
def weat(path: Path, permutations: int, seed: int, as_json: bool, **options: Any) -> None:
    """Test whether two sets of words differ along an axis.

    This is WEAT. The effect is positive if the first set lies nearer to --high. For intervals that
    cover the sampling of a text, give the two sets to `firth measure`.
    """
    given = studies.gather(options, "low", "high")
    sets, high, low = (given.pop(name, {}) for name in ("sets", "high", "low"))
    if len(sets) != 2 or not (high and low):
        raise click.UsageError("Give two sets of words, and the two ends: --low and --high.")
    x, y = sets.values()
    found = model_at(path, **given).weat(x, y, high, low, permutations=permutations, seed=seed)
    if found.exact:
        flags.warn_of_typed(["seed"], "when every permutation is tried")
    print_result(found.layout(sets), as_json)
