"""Commands on documents: index, search and embed."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.inspecting import describe
from firth.cli.meter import meter
from firth.cli.output import heading, print_json, print_table, say
from firth.cli.previewing import previewable
from firth.cli.saving import refuse_to_lose, replacing_input, saving
from firth.engines.progress import Progress
from firth.errors import InputError, UnknownWordError, plural, warn
from firth.settings import Reading
from firth.settings.recipes import INDEX_RECIPE, INDEXING
from firth.storage.urls import Name

_BY_FILE = {"documents": "line; file for several files"}


@click.command()
@flags.inputs
@previewable("INDEX")
@click.option("--using", type=flags.PATH, metavar="MODEL", help="Average this model's vectors.")
@flags.of_groups({"": (INDEXING, INDEX_RECIPE | _BY_FILE)})
@replacing_input
@flags.running
@flags.device
@flags.as_json
def index(
    inputs: tuple[Name, ...], output: Path, force: bool, as_json: bool, **options: Any
) -> None:
    """Make documents searchable, by tf-idf and latent semantic analysis."""
    refuse_to_lose(output, [options["using"]], "index", force)
    with saving(output, "index", [options["using"]], options) as options, meter() as progress:
        made = firth.index(list(inputs), progress=progress, **options)
        progress(Progress("Saving", 0, None))
        made.save(output)
    if as_json:
        print_json(describe(output))
        return
    size = f"{plural(len(made.ids), 'document')}, {plural(len(made), 'word')}"
    say(f"Saved {output}: {size} and {plural(made.dim, 'dimension')}.")


@click.command()
@click.argument("path", metavar="INDEX", type=flags.place)
@click.argument("query", nargs=-1, type=flags.word)
@click.option("--like", metavar="ID", type=flags.word, help="Find documents like this one.")
@click.option("--terms", metavar="ID", type=flags.word, help="Show this document's top words.")
@click.option("--queries", type=flags.PATH, metavar="FILE", help="Run the query on each line.")
@flags.how_many
@flags.as_json
def search(path: Path, query: tuple[str, ...], n: int, as_json: bool, **other: Any) -> None:
    """Find the documents that best match a query."""
    if bool(query) + len(flags.typed(other)) != 1:
        raise click.UsageError("Give one of QUERY, --like, --terms and --queries.")
    held = firth.load(path)
    if not isinstance(held, firth.Index):
        raise InputError(f"{path} is not an index. Make one with `firth index`.")
    answers: dict[str | None, list[Any]]
    if other["queries"]:
        answers = _many(held, other["queries"], n)
    elif other["terms"] is not None:
        answers = {None: held.terms(other["terms"], n)}
    else:
        answers = {None: held.search(" ".join(query), n) if query else held.like(other["like"], n)}
    if as_json:
        named = ((flags.typed({"query": q}), hit) for q, hits in answers.items() for hit in hits)
        print_json([name | hit._asdict() for name, hit in named])
        return
    for name, hits in answers.items():
        if name is not None:
            heading(f"Query {name}")
        print_table([hit._asdict() for hit in hits])
        if not hits:
            say("Nothing was found.")


@click.command()
@click.argument("path", metavar="MODEL", type=flags.place)
@flags.inputs
@flags.output("FILE")
@click.option("--id-column", help="The column of a table that names each document.")
@flags.of_groups({"": ([Reading], _BY_FILE)})
@flags.force
@flags.running
def embed(path: Path, inputs: tuple[Name, ...], output: Path, force: bool, **options: Any) -> None:
    """Write a vector for each document, from an index or a word model.

    FILE's suffix gives its format: .csv, .parquet, .npz, or .tsv for TensorBoard's projector.
    """
    from firth.formats.destination import Destination
    from firth.formats.vector_writers import WRITERS, Rows

    if Path(output).suffix in ("", ".npy", ".mtx"):
        raise InputError(f"Name the output .csv, .parquet, .npz or .tsv; {output} is none.")
    destination = Destination(output, None, WRITERS, force)
    with meter() as progress:
        ids, vectors = firth.embed(path, list(inputs), progress=progress, **flags.typed(options))
        destination.write(WRITERS[destination.format], Rows(ids, vectors, "id"))
    say(f"Wrote {output}: {plural(len(ids), 'document')}, {plural(vectors.shape[1], 'dimension')}.")


def _many(held: "firth.Index", path: Path, n: int) -> dict[str | None, list[Any]]:
    from firth.evaluation.retrieval import read_queries

    answers: dict[str | None, list[Any]] = {}
    for name, query in read_queries(path).items():
        try:
            answers[name] = held.search(query, n)
        except UnknownWordError as error:
            warn(f"Query {name}: {error}")
    return answers
