"""`firth embed`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.help import Sectioned
from firth.cli.output import say
from firth.cli.progress import meter
from firth.errors import InputError, plural
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["column", "documents", "id_column"])
@click.argument("path", metavar="MODEL", type=flags.place)
@flags.inputs
@flags.output("FILE")
@click.option("--normalize", is_flag=True, help="Scale each vector to length 1.")
@flags.of(keywords.EMBED)
@flags.force
def embed(path: Path, inputs: tuple[Name, ...], output: Path, force: bool, **options: Any) -> None:
    """Write a vector for each document, from an index or a model.

    FILE's suffix gives its format: .csv, .parquet, .npz, or .tsv for TensorBoard's projector.
    """
    from firth.formats.vector_writers import WRITERS, LabelledVectors
    from firth.storage.destination import Destination

    if Path(output).suffix in ("", ".npy", ".mtx"):
        raise InputError(f"Name the output .csv, .parquet, .npz or .tsv; {output} is none.")
    destination = Destination(output, None, WRITERS, force)
    with meter() as progress:
        ids, vectors = firth.embed(path, list(inputs), progress=progress, **flags.typed(options))
        destination.write(WRITERS[destination.format], LabelledVectors(ids, vectors, "id"))
    say(f"Wrote {output}: {plural(len(ids), 'document')}, {plural(vectors.shape[1], 'dimension')}.")
