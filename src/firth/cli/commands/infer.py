"""`firth infer`."""

from pathlib import Path
from typing import Any

import click

from firth.cli import flags
from firth.cli.answers import rows_of, show
from firth.cli.opening import model_argument, model_at
from firth.storage.files import read_lines


@click.command()
@model_argument
@click.argument("word", type=flags.word)
@click.argument("sentences", metavar="SENTENCE...", nargs=-1, type=flags.word)
@flags.option(
    "--sentences-file",
    "--examples",
    "examples",
    type=flags.PATH,
    metavar="FILE",
    help="A sentence on each line.",
)
@click.option(
    "--method",
    type=click.Choice(["map", "mean"]),
    default="map",
    show_default=True,
    help="Map the contexts' average as the counts suggest, or take it as it is.",
)
@flags.asking
def infer(
    path: Path,
    word: str,
    sentences: tuple[str, ...],
    examples: Path | None,
    method: Any,
    n: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Neighbours of a new word, or of one use, from sentences."""
    model = model_at(path, **how)
    uses = [*sentences, *(read_lines(examples) if examples else ())]
    vector = model.infer(uses, word, method=method)
    rows = [row | {"inferred": True} for row in rows_of(model, model.similar(vector, n))]
    show(f"Similar to {word} (inferred from the examples)", rows, as_json)
