"""Show a model's answers, each with its word's frequency."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

import firth
from firth.cli.output import heading, plain, print_table, say
from firth.errors import plural

if TYPE_CHECKING:
    from firth.data.base import HasWords


def rows_of(
    model: "HasWords",
    answers: "Sequence[Any]",
    *asked: str,
) -> list[dict[str, Any]]:
    """Each answer with its word's frequency, which shows when it rests on little."""
    mark = {} if all(word in model for word in asked) else {"inferred": True}
    return [
        answer._asdict()
        | {"frequency": model.frequency(answer.word) if answer.word in model else None}
        | (
            {"own": model.own_share(answer.word)}
            if isinstance(model, firth.AdaptedModel) and answer.word in model
            else {}
        )
        | mark
        for answer in answers
    ]


def counted(model: "HasWords", word: str) -> str:
    if word not in model:
        return f"{word} (inferred from its spelling)"
    frequency = model.frequency(word)
    own = f", {model.own_share(word):.0%} its own" if isinstance(model, firth.AdaptedModel) else ""
    return word if frequency is None else f"{word} (seen {plural(frequency, 'time')}{own})"


def show(title: str, rows: list[dict[str, Any]]) -> None:
    heading(title)
    print_table(
        [row | {"inferred": None} for row in rows],
        offset="+d",
        count=",.1f",
        own=".0%",
        reliability=".0%",
    )
    if not rows:
        say("The model has no other word to offer.")


def print_lines(lines: Sequence[Mapping[str, Any]], labels: Sequence[str]) -> None:
    for line, label in zip(lines, labels, strict=True):
        left, word, right = (plain(line[part]) for part in ("left", "word", "right"))
        text = f"{left} {click.style(word, bold=True)} {right}".strip()
        click.echo(f"{plain(label)} [{plain(line['id'])}] {text}".lstrip())
    if not lines:
        say("The text has none.")


def print_evidence(found: "firth.Evidence | firth.Sense", no_neighbours: str) -> None:
    """The neighbours, distinctive contexts and lines of some of a word's uses."""
    say("Neighbours: " + (", ".join(each.word for each in found.neighbours) or no_neighbours))
    contexts = (f"{c.context} {c.count:,}:{c.elsewhere:,}" for c in found.contexts)
    say("Contexts (here:elsewhere): " + (", ".join(contexts) or "none stands out"))
    print_lines([line._asdict() for line in found.lines], [""] * len(found.lines))
