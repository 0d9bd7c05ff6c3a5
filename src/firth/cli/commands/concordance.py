"""`firth concordance`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

import firth
from firth.cli import flags, studies
from firth.cli.help import Sectioned
from firth.cli.output import heading, note, print_result, say
from firth.errors import plural
from firth.results.layout import Details, ResultTable
from firth.results.matches import matches_named
from firth.results.terminal import plain
from firth.settings import Options, keywords
from firth.settings.weighting import LEAST_PAIRS, Collocation, LineOrder
from firth.storage.urls import Name

if TYPE_CHECKING:
    from firth.engines.arrays import Array
    from firth.studies.concordance import Concordancer

_OF_GROUPS = "groups", "breaks", "unit", "missing", "period", "weights"
_LINES, _COLLOCATES = 20, 10
# The least room for each side of a line, in a terminal's columns.
_NARROWEST = 20


@click.command(cls=Sectioned, first=["column", "window", "by", "period"])
@flags.inputs
@click.argument("word", type=flags.word)
@click.option(
    "--context", metavar="WORD", type=flags.word, help="Only lines with this word in the window."
)
@click.option(
    "--sort",
    type=click.Choice(get_args(LineOrder)),
    help="Order the lines by the words on one side.  [default: text; with --context, the nearest]",
)
@click.option(
    "-n",
    type=click.IntRange(1),
    help=f"How many of each.  [default: {_LINES} and {_COLLOCATES}; all with --json or --csv]",
)
@click.option("--all", "every", is_flag=True, help="Print every line.")
@click.option(
    "--measure",
    type=click.Choice(get_args(Collocation), case_sensitive=False),
    default="logdice",
    show_default=True,
    help="What collocates are ranked by.",
)
@click.option(
    "--min-pair", default=LEAST_PAIRS, show_default=True, help="Leave out rarer collocates."
)
@click.option(
    "--per-position",
    is_flag=True,
    help="Score each count divided by the window's number of places, as NLTK does.",
)
@click.option("--like", type=flags.place, metavar="MODEL", help="Read and count as this model did.")
@studies.groups
@studies.csv
@studies.plot
@flags.force
@flags.of(keywords.LINES)
@flags.as_json
def concordance(
    inputs: tuple[Name, ...],
    word: str,
    context: str | None,
    sort: str | None,
    n: int | None,
    every: bool,
    csv: Path | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """A word in its lines, its collocates, and its rates by group.

    WORD may be a pattern such as 'immigr*', several words in a row, or a list such as
    drinks=tea,coffee. With --by, it gives the word's rate in each group or period.

    \b
      firth concordance novels/ whale --sort right --csv whale.csv
    """
    from firth.api.signatures import given_to
    from firth.results.csv_files import csv_file, write_tables
    from firth.studies.concordance import options_for

    if csv is not None:
        csv_file(csv, force)
    like, *ranking = (options.pop(name) for name in ("like", "measure", "min_pair", "per_position"))
    # As in the studies, the first of --fields is the group, once anything asks for groups.
    asked = plot or any(options[name] for name in ("period", "breaks", "groups"))
    if not (grouped := bool(options["by"] or (options["fields"] and asked))):
        flags.warn_of_typed(["plot", *_OF_GROUPS], "without --by")
        plot, options = None, options | dict.fromkeys(_OF_GROUPS)
    draw = plot and studies.picture_file(plot, force)
    chosen = flags.typed({name: options.pop(name) for name in ("groups", "breaks")})
    resolved = options_for(
        word, context, like, given_to(keywords.LINES, flags.typed(options), "concordance")
    )
    text, rates, wanted = _read(inputs, word, resolved, chosen, grouped)
    found, positions = text.quoter.find(word), text.find(word, context, sort)
    uses = len(found.starts)
    if wanted is not None:
        positions = positions[wanted[text.quoter.documents_of(positions)]]
    if context is not None:
        text.need(context)
    whole = as_json or csv is not None
    lines = text.lines(word, positions[: None if every else n or (None if whole else _LINES)])
    near = text.collocates(word, n or (None if whole else _COLLOCATES), *ranking)
    left, right = text.span
    title = f"Collocates of all {plural(uses, 'use')}, {left} to the left and {right} to the right"
    layout: list[Any] = [
        Details(word=word, uses=uses, span={"left": left, "right": right}),
        ResultTable("lines", lines, None, main=True),
        ResultTable(
            "collocates",
            near,
            title,
            excerpt=near[: n or _COLLOCATES],
            empty="There are none. Lower --min-pair.",
        ),
    ]
    if rates is not None:
        layout += (
            replace(e, main=False) if isinstance(e, ResultTable) else e for e in rates.layout()
        )
    else:
        matched = text.quoter.targets.matched(*found[1:3]) if found.pooled else {}
        layout += matches_named([firth.Matched(found.name, *each) for each in matched.items()])
    for path in draw(firth.plot.rates(rates)) if draw and rates else ():
        note(f"Wrote {path}.")
    if csv is not None and not lines:
        note(f"There are no lines, so {csv} was not written.")
    elif csv is not None:
        for path in write_tables(layout, csv, force):
            note(f"Wrote {path}.")
    if not as_json:
        shown = lines if every or n else lines[:_LINES]
        rest = f", of which {len(shown):,} are shown (--all shows all)"
        title = f"{word}: {plural(len(positions), 'line')}{f' with {context}' * bool(context)}"
        heading(title + rest * (len(shown) < len(positions)))
        _print_aligned(shown)
        say()
    print_result(layout, as_json)


def _read(
    inputs: tuple[Name, ...], word: str, options: Options, chosen: dict[str, Any], grouped: bool
) -> "tuple[Concordancer, firth.Rates | None, Array | None]":
    """The text and, if it is `grouped`, the word's rates and which documents may be quoted."""
    from firth.studies.concordance import Concordancer

    if not grouped:
        return Concordancer.read(list(inputs), options), None, None
    from firth.studies.frequency.rates import find_rates
    from firth.studies.prepared import PreparedCorpus

    corpus = PreparedCorpus([list(inputs)], options, **chosen)
    wanted = corpus.sorting.members >= 0 if "groups" in chosen else None
    return Concordancer(corpus.text.documents, options), find_rates(corpus, [word]), wanted


def _print_aligned(lines: "list[firth.Line]") -> None:
    """Keywords stand under one another. In a terminal, the sides are cut to fit."""
    import shutil
    import sys

    from rich.cells import cell_len, set_cell_size

    rows = [list(map(plain, line)) for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if rows and sys.stdout.isatty():
        room = max(
            (shutil.get_terminal_size().columns - widths[0] - widths[2] - 7) // 2, _NARROWEST
        )
        widths[1], widths[3] = min(widths[1], room), min(widths[3], room)
    for name, left, word, right in rows:
        sides = set_cell_size(left[::-1], widths[1])[::-1], set_cell_size(right, widths[3])
        keyword = click.style(set_cell_size(word, widths[2]), bold=True)
        click.echo(f"{set_cell_size(name, widths[0])}  {sides[0]}  {keyword}  {sides[1]}".rstrip())
