"""`firth compare`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags, studies
from firth.cli.help import Sectioned
from firth.cli.output import note, print_result
from firth.cli.progress import meter
from firth.errors import UnknownWordError, on_command_line, warn
from firth.settings import keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["by", "period", "unit", "column"])
@flags.inputs
@studies.groups
@studies.using
@studies.word_list(
    "--target", "targets", "Report only this word, so that q allows for fewer tests."
)
@flags.repeated("--word", "words", "WORD", "Show the evidence for this word.")
@click.option("-n", type=click.IntRange(1), help="How many words.  [default: 20; all with --json]")
@flags.option(
    "-o",
    "--output",
    "--report",
    "report",
    type=flags.place,
    metavar="FILE",
    help="Write a report as HTML.",
)
@studies.csv
@flags.force
@flags.of(keywords.COMPARE)
@flags.as_json
def compare(
    inputs: tuple[Name, ...],
    words: tuple[str, ...],
    n: int | None,
    report: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Which words are used differently, and how sure that is.

    Each INPUT is a group, unless --by or --fields takes the groups from the data.
    """
    from firth.storage.destination import Destination

    if report is not None:
        Destination(report, "html", ["html"], options["force"])
        if report == options["csv"] or Path(report).suffix.lower() == ".csv":
            raise click.UsageError("The report is HTML. Name the table with --csv.")
    force, outputs = options["force"], studies.Outputs(options)
    with meter() as progress:
        given = studies.gather(options)
        found = firth.compare(*studies.corpora(inputs, options), progress=progress, **given)
    compared = []
    for word in words:
        try:
            compared.append(found[word].word)
        except UnknownWordError as error:
            warn(on_command_line(error))
    if report is not None:
        found.report(report, words=compared, force=force)
        note(f"Wrote {report}.")
    outputs.write(found)
    print_result(found.layout(n, compared), as_json)
