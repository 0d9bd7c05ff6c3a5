"""`firth shrink`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.opening import describe, held_at, limited, model_argument
from firth.cli.output import print_json, say
from firth.cli.saving import refuse_to_lose, replacing_input, saving
from firth.errors import plural


@click.command()
@model_argument
@flags.output("SMALL")
@click.option("--max-words", type=int, help="Keep only this many of the commonest words.")
@click.option("--dim", type=int, help="Keep this many dimensions.")
@click.option(
    "--dtype",
    type=click.Choice(["int8", "float16", "float32"]),
    default="int8",
    show_default=True,
    help="How a number is stored.",
)
@flags.use
@flags.vector_file
@replacing_input
@flags.as_json
def shrink(
    path: Path, output: Path, dim: int | None, dtype: Any, force: bool, as_json: bool, **how: Any
) -> None:
    """Make a small copy of a model for shipping, with no counts."""
    refuse_to_lose(output, [path], "", force)
    with saving(output, "model", [path]):
        whole = held_at(path, **limited(path, how))
        small = firth.shrink(whole, max_words=how["max_words"], dim=dim, dtype=dtype)
        small.save(output)
    facts = describe(output)
    if as_json:
        print_json(facts)
        return
    size = f"{plural(len(small), 'word')} and {plural(small.dim, 'dimension')} as {dtype}"
    say(f"Saved {output}: {size}, in {max(facts['bytes'] / 1e6, 0.01):,.2f} MB.")
    say(f"It keeps {small.neighbours_kept:.1%} of each word's ten nearest among these words.")
