"""`firth axis`."""

from pathlib import Path
from typing import Any

import click

from firth.cli import axes, flags
from firth.cli.answers import rows_of, show
from firth.cli.opening import asked_words, model_argument, model_at
from firth.errors import listed


@click.command()
@model_argument
@flags.words
@axes.as_pairs("pair", "--pair", required=True)
@flags.asking
def axis(
    path: Path,
    words: tuple[str, ...],
    words_file: Path | None,
    pair: tuple[tuple[str, str], ...],
    n: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Place words on an axis, such as poor to rich.

    With no WORD, it shows the words at each end.
    """
    model = model_at(path, **how)
    found = model.axis(pair, asked_words(model, words, words_file) or None, n)
    rows = [
        row | {"inferred": True} if row["word"] not in model else row
        for row in rows_of(model, found)
    ]
    low, high = (listed(dict.fromkeys(side)) for side in zip(*pair, strict=True))
    show(f"From {low} (-) to {high} (+)", rows, as_json)
