"""`firth similar`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.answers import counted, rows_of, show
from firth.cli.opening import asked_words, held_at, limited, model_argument, model_at
from firth.cli.output import print_json, say
from firth.errors import InputError, listed


@click.command()
@model_argument
@flags.words
@click.option("--together", is_flag=True, help="Find the neighbours of all the words as one set.")
@flags.repeated("--not", "unlike", "WORD", "Push away from this word.")
@click.option(
    "--reliability",
    is_flag=True,
    help="Show the chance that each would recur in another sample of text.",
)
@flags.asking
def similar(
    path: Path,
    words: tuple[str, ...],
    words_file: Path | None,
    together: bool,
    unlike: tuple[str, ...],
    reliability: bool,
    n: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Words that could stand in a word's place.

    They are the nearest by cosine. MODEL may also be a saved table.
    """
    if not words and words_file is None:
        raise click.UsageError("Give a WORD, or --words-file.")
    most = how["max_words"]
    model = held_at(path, **limited(path, how))
    if isinstance(model, firth.Counts):
        raise InputError(f"{path} holds counts, not a model. Make a model with `firth train`.")
    asked = asked_words(model, words, words_file)
    if len(asked) == 1:
        flags.warn_of_typed(["together"], "on one word")
    if reliability and ((together and len(asked) > 1) or unlike or most):
        raise click.UsageError("--reliability is for one word's neighbours among all the words.")
    if together or unlike or most or reliability:
        model = model if isinstance(model, firth.Model) else model_at(path)

    def answer(query: list[str]) -> list[dict[str, Any]]:
        if isinstance(model, firth.Model):
            found = model.similar(query, n, unlike=unlike, max_words=most)
        else:
            found = model.similar(query[0], n)
        rows = rows_of(model, found, *query, *unlike)
        if reliability:
            chances = model.reliability(query[0], n)
            rows = [row | {"reliability": chances.get(row["word"])} for row in rows]
        return rows

    answers = [(query, answer(query)) for query in ([asked] if together else [[w] for w in asked])]
    if as_json:
        print_json([{"query": " + ".join(query), **row} for query, rows in answers for row in rows])
        return
    for number, (query, rows) in enumerate(answers):
        if number:
            say()
        title = f"Similar to {listed(counted(model, word) for word in query)}"
        show(title + (f", but not {listed(unlike)}" if unlike else ""), rows)
