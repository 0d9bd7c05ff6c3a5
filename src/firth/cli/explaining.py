"""Commands that look inside a model: explain, axis and dimensions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import firth
from firth.cli import flags
from firth.cli.asking import asked_words, counted, model_argument, opened, rows_of, show
from firth.cli.output import heading, plain, print_json, print_table, say
from firth.data.markup import as_plain
from firth.errors import InputError, listed, plural
from firth.storage.urls import Name

if TYPE_CHECKING:
    from firth.api.concordance import Text
    from firth.data.vocabulary import HasWords

_SHOWN = 10


@click.command()
@model_argument
@click.argument("a", type=flags.word)
@click.argument("b", type=flags.word)
@click.option("-n", type=int, help=f"How many contexts.  [default: {_SHOWN}; all with --json]")
@flags.quoted_corpus
@flags.use
@flags.as_json
def explain(
    path: Path,
    a: str,
    b: str,
    n: int | None,
    corpus: tuple[Name, ...],
    column: str | None,
    use: str | None,
    as_json: bool,
) -> None:
    """Why two words are alike, and what sets each apart.

    The contributions of all shared contexts add up to the cosine of the words' uncompressed rows.
    An offset of -1 or +1 means the word just before or just after.
    """
    model = opened(path, use)
    found = model.explain(a, b, _SHOWN if n is None and not as_json else n)
    text = quoted(model, corpus, column)
    examples = None if text is None else text.examples(found)
    if as_json:
        print_json(as_plain(found) | ({} if examples is None else {"examples": examples}))
        return
    heading(f"a is {counted(model, found.a)}, and b is {counted(model, found.b)}")
    say(f"Cosine of the vectors: {found.cosine:.3f}")
    shared = plural(found.shared, "shared context")
    say(f"Cosine of the uncompressed rows: {found.context_cosine:.3f}, the sum over {shared}")
    for title, rows in found.parts().items():
        say()
        heading(title)
        counts = {"count_a": ",.1f", "count_b": ",.1f"}
        print_table([row._asdict() for row in rows], offset="+d", contribution=".4f", **counts)
        if not rows:
            say("There are none.")
    if examples is not None:
        say()
        heading("Examples")
        print_lines(examples, [" + ".join(line["pair"]) for line in examples])


@click.command()
@model_argument
@flags.words
@flags.axis
@flags.opening
@flags.how_many
@flags.as_json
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
    model = opened(path, **how)
    found = model.axis(pair, asked_words(model, words, words_file) or None, n)
    rows = [
        row | {"inferred": True} if row["word"] not in model else row
        for row in rows_of(model, found)
    ]
    if as_json:
        print_json(rows)
    else:
        low, high = (listed(side) for side in zip(*pair, strict=True))
        show(f"From {low} (-) to {high} (+)", rows)


@click.command()
@model_argument
@click.argument("numbers", metavar="[NUMBER]...", nargs=-1, type=int)
@click.option("-n", default=5, show_default=True, help="How many words at each end.")
@flags.as_json
def dimensions(path: Path, numbers: tuple[int, ...], n: int, as_json: bool) -> None:
    """The words at both ends of each dimension of an SVD."""
    model = opened(path)
    if not isinstance(model, firth.SvdModel):
        raise InputError(f"Only an SVD's dimensions have an order, and {path} is not an SVD model.")
    rows = [each._asdict() for each in model.dimensions(numbers or None, n)]
    (print_json if as_json else print_table)(rows)


def quoted(held: "HasWords", corpus: Sequence[Name], column: str | None) -> "Text | None":
    """The text of --corpus, read as the model's was."""
    if not corpus:
        flags.warn_of_typed(["column"], "without --corpus")
        return None
    from firth.api.concordance import Text
    from firth.api.keywords import Options

    typed = flags.typed({"column": column})
    return Text(list(corpus), Options(held.settings | typed, typed))


def print_lines(lines: Sequence[Mapping[str, Any]], labels: Sequence[str]) -> None:
    for line, label in zip(lines, labels, strict=True):
        left, word, right = (plain(line[part]) for part in ("left", "word", "right"))
        text = f"{left} {click.style(word, bold=True)} {right}".strip()
        click.echo(f"{plain(label)} [{plain(line['id'])}] {text}".lstrip())
    if not lines:
        say("The text has none.")
