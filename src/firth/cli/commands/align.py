"""`firth align`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.answers import rows_of, show
from firth.cli.opening import model_argument, model_at
from firth.cli.output import note
from firth.cli.saving import refuse_to_lose, replacing_input, saving
from firth.storage.files import read_words


@click.command()
@model_argument
@click.argument("target", type=flags.place)
@flags.output("MODEL", required=False)
@click.option("--words-file", type=flags.PATH, metavar="FILE", help="Fit to these words alone.")
@click.option(
    "--min-count",
    default=20,
    show_default=True,
    help="Occurrences, in each, that a listed word needs.",
)
@replacing_input
@flags.asking
def align(
    path: Path,
    target: Path,
    output: Path | None,
    words_file: Path | None,
    min_count: int,
    force: bool,
    n: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Rotate MODEL onto TARGET, and list the words that agree least.

    That list has no error control, and favours rare words. For a test, use `firth compare`.
    """
    from firth.models.aligning import least_alike

    with nullcontext() if output is None else saving(output, "model", [path, target]):
        model, other = model_at(path, **how), model_at(target, **how)
        turned = firth.align(model, other, words=read_words(words_file) if words_file else None)
        rows = rows_of(turned, least_alike(turned, other, min_count, n))
        if output is not None:
            refuse_to_lose(output, [path], "model" if type(turned) is type(model) else "", force)
            refuse_to_lose(output, [target], "", force)
            turned.save(output)
            note(f"Saved {output}.")
    show("Least alike after alignment", rows, as_json)
