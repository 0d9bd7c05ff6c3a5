"""`firth search`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.output import print_json, print_result, print_rows, say
from firth.errors import InputError
from firth.results.layout import Heading, Layout, ResultTable


@click.command()
@click.argument("path", metavar="INDEX", type=flags.place)
@click.argument("query", nargs=-1, type=flags.word)
@flags.option(
    "--similar-to",
    "--like",
    "like",
    metavar="ID",
    type=flags.word,
    help="Find documents like this one.",
)
@click.option("--terms", metavar="ID", type=flags.word, help="Show this document's top words.")
@click.option("--queries", type=flags.PATH, metavar="FILE", help="Run the query on each line.")
@flags.repeated("--where", "where", "CONDITION", "Find only documents such as year=1900..1950.")
@flags.ranking
@click.option("--explain", is_flag=True, help="Show each hit's matched and related words.")
@click.option("--full", is_flag=True, help="Print each hit's whole text.")
@click.option(
    "--trec", type=flags.place, metavar="FILE", help="Write --queries' hits as a TREC run."
)
@flags.force
@flags.how_many
@flags.as_json
def search(path: Path, query: tuple[str, ...], n: int, as_json: bool, **given: Any) -> None:
    """Find the documents that best match a query.

    In the query '"cold war" -money', quotes ask for a phrase and a minus excludes a word.
    """
    from firth.search.evaluation import read_queries
    from firth.search.trec import write_run
    from firth.storage.destination import Destination

    like, terms, queries, trec = (given[name] for name in ("like", "terms", "queries", "trec"))
    if bool(query) + sum(each is not None for each in (like, terms, queries)) != 1:
        raise click.UsageError("Give one of QUERY, --similar-to, --terms and --queries.")
    if trec and not queries:
        raise click.UsageError("--trec writes the hits of --queries.")
    run = trec and Destination(trec, "trec", ["trec"], given["force"])
    if not isinstance(held := firth.load(path), firth.Index):
        raise InputError(f"{path} is not an index. Make one with `firth index`.")
    if terms is not None:
        flags.warn_of_typed(["where", "ranking", "explain", "full"], "with --terms")
        print_rows(held.terms(terms, n), as_json)
        return
    asked = read_queries(queries) if queries else {"": " ".join(query)}
    how = {"where": given["where"], "ranking": given["ranking"]}
    if like is not None:
        flags.warn_of_typed(["ranking", "explain"], "with --similar-to")
        found, given["explain"] = [held.like(like, n, where=given["where"])], False
    elif queries:
        found = held.search_many(asked.values(), n, snippets=not run, **how)
    else:
        found = [held.search(asked[""], n, **how)]
    answers = dict(zip(asked, found, strict=True))
    if run:
        flags.warn_of_typed(["explain", "full", "as_json"], "with --trec")
        run.write(write_run, answers)
        say(f"Wrote {trec}.")
        return
    rows = {
        name: [_row(held, asked[name], hit, given) for hit in hits]
        for name, hits in answers.items()
    }
    if as_json:
        print_json(
            [({"query": name} if queries else {}) | row for name in rows for row in rows[name]]
        )
        return
    for name, hits in rows.items():
        print_result(_layout(hits, f"Query {name}" if queries else ""))


def _row(
    index: "firth.Index", query: str, hit: "firth.Hit", given: dict[str, Any]
) -> dict[str, Any]:
    row = hit._asdict() | ({"fields": fields} if (fields := index.fields(hit.id)) else {})
    row |= index.match(query, hit.id)._asdict() if given["explain"] else {}
    return row | ({"text": index.text(hit.id)} if given["full"] else {})


def _layout(hits: list[dict[str, Any]], title: str) -> Layout:
    table = []
    for hit in hits:
        fields = {f"{k} (field)" if k in hit else k: v for k, v in hit.get("fields", {}).items()}
        why = {name: hit[name] for name in ("matched", "related", "snippet") if name in hit}
        table.append({"id": hit["id"], "score": hit["score"]} | fields | why)
    yield ResultTable("hits", table, title, empty="Nothing was found.")
    for hit in (hit for hit in hits if "text" in hit):
        yield from (Heading(hit["id"]), *hit["text"].splitlines())
