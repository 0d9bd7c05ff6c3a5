"""`firth search`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.output import heading, print_json, print_table, say
from firth.errors import InputError, UnknownWordError, on_command_line, warn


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


def _many(held: "firth.Index", path: Path, n: int) -> dict[str | None, list[Any]]:
    from firth.evaluation.retrieval import read_queries

    answers: dict[str | None, list[Any]] = {}
    for name, query in read_queries(path).items():
        try:
            answers[name] = held.search(query, n)
        except UnknownWordError as error:
            warn(f"Query {name}: {on_command_line(error)}")
    return answers
