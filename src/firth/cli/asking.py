"""Commands that ask a model a question."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import firth
from firth.cli import flags
from firth.cli.output import heading, print_json, print_table, say
from firth.errors import InputError, plural

if TYPE_CHECKING:
    from firth.answers import Associate, Completion, Neighbour
    from firth.vocabulary import HasWords

model_argument = click.argument("path", metavar="MODEL", type=flags.place)


@click.command()
@model_argument
@click.argument("words", metavar="WORD...", nargs=-1, required=True, type=flags.word)
@flags.opening
@flags.how_many
@flags.as_json
def similar(path: Path, words: tuple[str, ...], n: int, as_json: bool, **how: Any) -> None:
    """Words that could stand in a word's place.

    They are the nearest by cosine. MODEL may also be a saved table.
    """
    model = opened(path, **how) if how["use"] else firth.load(path, **flags.typed(how))
    if isinstance(model, firth.Counts):
        raise InputError(f"{path} holds counts, not a model. Make a model with `firth train`.")
    answers = [(word, rows_of(model, model.similar(word, n))) for word in words]
    if as_json:
        print_json([{"query": word, **row} for word, rows in answers for row in rows])
        return
    for number, (word, rows) in enumerate(answers):
        if number:
            say()
        show(f"Similar to {counted(model, word)}", rows)


@click.command()
@model_argument
@click.argument("word", type=flags.word)
@flags.vector_file
@flags.how_many
@flags.as_json
def associated(path: Path, word: str, n: int, as_json: bool, **how: Any) -> None:
    """Words found together with a word.

    The score is the pair's cell in the reweighted table. The count is its raw count, in which
    each occurrence has its distance's weight.
    """
    model = opened(path, **how)
    rows = rows_of(model, model.associated(word, n))
    if as_json:
        print_json(rows)
    else:
        show(f"Found with {counted(model, word)}", rows)


@click.command()
@model_argument
@click.argument("a", type=flags.word)
@click.argument("b", type=flags.word)
@click.argument("c", type=flags.word)
@flags.analogy_method
@flags.opening
@flags.how_many
@flags.as_json
def analogy(
    path: Path, a: str, b: str, c: str, method: str, n: int, as_json: bool, **how: Any
) -> None:
    """A is to B as C is to what?"""
    model = opened(path, **how)
    rows = rows_of(model, model.analogy(a, b, c, n, method=method))
    if as_json:
        print_json(rows)
    else:
        show(f"{a} is to {b} as {c} is to", rows)


def opened(path: Path, use: str | None = None, **how: Any) -> "firth.Model":
    from firth.loading import load_model

    model = load_model(path, **flags.typed(how))
    if use is None:
        return model
    if not isinstance(model, firth.GloveModel):
        raise InputError(f"--use chooses among GloVe's vectors, and {path} is not a GloVe model.")
    return model.using(use)


def rows_of(
    model: "HasWords", answers: "Sequence[Neighbour | Associate | Completion]"
) -> list[dict[str, Any]]:
    """Each answer with its word's frequency, which shows when it rests on little."""
    return [
        answer._asdict()
        | {"frequency": model.frequency(answer.word) if answer.word in model else None}
        for answer in answers
    ]


def counted(model: "HasWords", word: str) -> str:
    frequency = model.frequency(word)
    return word if frequency is None else f"{word} (seen {plural(frequency, 'time')})"


def show(title: str, rows: list[dict[str, Any]]) -> None:
    heading(title)
    print_table(rows, offset="+d", count=",.1f")
    if not rows:
        say("The model has no other word to offer.")
