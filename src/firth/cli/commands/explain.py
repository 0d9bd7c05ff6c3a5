"""`firth explain`."""

from pathlib import Path
from typing import Any

import click

from firth.cli import axes, flags
from firth.cli.answers import counted
from firth.cli.opening import model_argument, model_at, quoted
from firth.cli.output import heading, print_json, print_result
from firth.errors import InputError, listed, on_command_line
from firth.results.json_fields import as_fields
from firth.results.layout import Heading, Quotation
from firth.storage.urls import Name

_SHOWN = 10


@click.command()
@model_argument
@click.argument("a", type=flags.word)
@click.argument("b", type=flags.word, required=False)
@axes.as_pairs("pair", "--pair")
@click.option(
    "-n",
    type=int,
    help=f"How many contexts and documents.  [default: {_SHOWN}; all contexts with --json]",
)
@flags.quoted_corpus
@flags.use
@flags.as_json
def explain(
    path: Path,
    a: str,
    b: str | None,
    pair: tuple[tuple[str, str], ...],
    n: int | None,
    corpus: tuple[Name, ...],
    column: tuple[str, ...],
    use: str | None,
    as_json: bool,
) -> None:
    """Why two words are alike, or why a word leans along an axis.

    Give B, or else --low and --high. The score is split into parts by context, which add up to it.
    With --corpus it is also split by document. Then the two words' uncompressed rows are compared.
    An offset of -1 or +1 means the word just before or just after.
    """
    from firth.models.tracing import Tracing
    from firth.studies.trace import DOCUMENTS_LISTED, sources

    if (b is None) == (not pair):
        raise click.UsageError("Give a second word B, or an axis with --low and --high.")
    model, most = model_at(path, use), _SHOWN if n is None and not as_json else n
    # Only two words of the vocabulary have rows to compare.
    rows = None
    if b is not None and not (model.is_inferred(a) or model.is_inferred(b)):
        rows = model.explain(a, b, most)
    try:
        tracing, reason = Tracing(model, a, b, pair or None), None
    except InputError as error:
        if rows is None:
            raise
        tracing, reason = None, on_command_line(error)
    text = quoted(model, corpus, column)
    # The trace comes first or, if the model has none, the comparison of the rows.
    first: Any = rows
    if tracing is not None:
        documents = sources(tracing, text.quoter, n or DOCUMENTS_LISTED) if text else None
        first = tracing.trace(most, documents)
    if as_json:
        fields: dict[str, Any] = {
            "trace": None if reason else as_fields(first.layout()),
            "why_no_trace": reason,
        }
        fields |= as_fields(rows.layout()) if rows else {}
        if text is not None:
            fields["examples"] = text.examples(first.a, first.b, (rows or first).contexts)
        print_json(fields)
        return
    if first.b is None:
        low, high = (listed(dict.fromkeys(side)) for side in zip(*pair, strict=True))
        heading(f"a is {counted(model, first.a)}, on the axis from {low} (-) to {high} (+)")
    else:
        heading(f"a is {counted(model, first.a)}, and b is {counted(model, first.b)}")
    parts: list[Any] = (
        [f"Cosine of the vectors: {first.cosine:.3f}. {reason}"] if reason else [*first.layout()]
    )
    if text is not None:
        lines = [
            Quotation._make([*map(line.get, Quotation._fields[:4]), " + ".join(line["pair"])])
            for line in text.examples(first.a, first.b, first.contexts)
        ]
        parts.append(Heading("Examples"))
        parts += lines or ["The text has none."]
    print_result([*parts, *(["", *rows.rows_compared()] if rows else [])])
