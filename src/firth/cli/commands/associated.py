"""`firth associated`."""

from pathlib import Path
from typing import Any

import click

from firth.cli import flags
from firth.cli.answers import counted, rows_of, show
from firth.cli.opening import model_argument, model_at
from firth.settings.weighting import MEASURES


@click.command()
@model_argument
@click.argument("word", type=flags.word)
@click.option(
    "--measure",
    type=click.Choice(MEASURES, case_sensitive=False),
    default=MEASURES[0],
    show_default=True,
    help="The pair's cell in the model's table, or a measure of its count in the window.",
)
@click.option("--min-pair", type=float, default=0, help="Leave out pairs with a lower count.")
@flags.vector_file
@flags.how_many
@flags.as_json
def associated(
    path: Path, word: str, measure: Any, min_pair: float, n: int, as_json: bool, **how: Any
) -> None:
    """Words found together with a word.

    In a pair's count, each occurrence has its distance's weight. An offset of -1 or +1 means
    the word just before or just after.
    """
    model = model_at(path, **how)
    rows = rows_of(model, model.associated(word, n, measure=measure, min_pair=min_pair))
    show(f"Found with {counted(model, word)}", rows, as_json)
