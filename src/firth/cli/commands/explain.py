"""`firth explain`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from firth.cli import flags
from firth.cli.answers import counted, print_lines
from firth.cli.opening import model_argument, model_at, quoted
from firth.cli.output import heading, print_json, print_table, say
from firth.data.markup import as_plain
from firth.errors import plural
from firth.storage.urls import Name

if TYPE_CHECKING:
    pass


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
    model = model_at(path, use)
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
    for title, rows in found._parts().items():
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
