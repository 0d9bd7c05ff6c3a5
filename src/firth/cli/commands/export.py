"""`firth export`."""

from pathlib import Path
from typing import Any, get_args

import click

import firth
from firth.cli import flags
from firth.cli.opening import held_at, limited
from firth.cli.output import say
from firth.settings.vectors import Format

_FORMATS = get_args(Format)


@click.command()
@click.argument("path", type=flags.place)
@click.argument("file", type=flags.place)
@click.option(
    "--format",
    type=click.Choice(_FORMATS),
    metavar="NAME",
    help=f"One of {', '.join(_FORMATS)}.  [default: as the file's suffix says]",
)
@click.option(
    "--what",
    type=click.Choice(["vectors", "counts", "table"]),
    help="[default: whichever PATH is]",
)
@click.option("--replace-spaces", metavar="TEXT", help="Write this for white space in a word.")
@flags.force
@flags.opening
def export(path: Path, file: Path, **options: Any) -> None:
    """Write vectors, counts or a table for other programs.

    Suffixes: .txt and .vec for word2vec's text, .bin for its binary, .csv, .parquet, .npz, .tsv
    for the TensorBoard projector and .mtx for Matrix Market. Add .gz to compress.

    With --format sentence-transformers, FILE is a folder, which model2vec loads too.
    """
    from firth.storage.destination import Destination

    how = {name: options.pop(name) for name in ("use", "encoding", "encoding_errors")}
    if options["what"] in ("counts", "table"):
        flags.warn_of_typed(["use"], f"with --what {options['what']}")
    Destination(file, options["format"], _FORMATS, options["force"])
    source = held_at(path, **limited(path, how | {"max_words": options["max_words"]}))
    written = firth.export(source, file, **options)
    say(f"Wrote {', '.join(map(str, written))}.")
