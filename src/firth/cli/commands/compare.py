"""`firth compare`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags, studies
from firth.cli.answers import print_evidence
from firth.cli.help import Sectioned
from firth.cli.output import heading, note, print_json, print_table, say
from firth.cli.progress import meter
from firth.errors import UnknownWordError, on_command_line, plural, warn
from firth.results.markup import as_plain
from firth.settings import keywords
from firth.storage.urls import Name
from firth.studies.compare.change import FORMATS

_SHOWN = 20


@click.command(cls=Sectioned, first=["by", "period", "unit", "column"])
@flags.inputs
@studies.groups
@studies.using
@studies.word_list(
    "--target", "targets", "Report only this word, so that q allows for fewer tests."
)
@flags.repeated("--word", "words", "WORD", "Show the evidence for this word.")
@click.option(
    "-n", type=click.IntRange(1), help=f"How many words.  [default: {_SHOWN}; all with --json]"
)
@flags.option(
    "-o",
    "--output",
    "--report",
    "report",
    type=flags.place,
    metavar="FILE",
    help="Write a report as HTML.",
)
@click.option("--csv", type=flags.place, metavar="FILE", help="Write the whole table as CSV.")
@flags.force
@flags.of(keywords.COMPARE)
@flags.as_json
def compare(
    inputs: tuple[Name, ...],
    words: tuple[str, ...],
    n: int | None,
    report: Path | None,
    csv: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Which words are used differently, and how sure that is.

    Each INPUT is a group, unless --by or --fields takes the groups from the data.
    """
    from firth.storage.destination import Destination

    for path, kind in ((report, "html"), (csv, "csv")):
        if path is not None:
            Destination(path, kind, [kind], force)
    if report is not None and (report == csv or Path(report).suffix.lower() == ".csv"):
        raise click.UsageError("The report is HTML. Name the table with --csv.")
    with meter() as progress:
        given = studies.gather(options)
        found = firth.compare(*studies.corpora(inputs, options), progress=progress, **given)
    evidence = {}
    for word in words:
        try:
            evidence[found[word].word] = found.evidence(word)
        except UnknownWordError as error:
            warn(on_command_line(error))
    if report is not None:
        found.report(report, words=evidence, force=force)
    if csv is not None:
        found.to_csv(csv, force=force)
    if as_json:
        facts = {
            name: getattr(found, name)
            for name in ("groups", "unit", "copies", "notes", "wholesale", "cautions", "settings")
        }
        sized = [each._asdict() | found.size(each.word)._asdict() for each in found.words[:n]]
        ranking = {"tested": len(found.words), "words": sized}
        details = {
            word: found[word]._asdict() | {"groups": each} for word, each in evidence.items()
        }
        print_json(as_plain(facts | ranking | {"evidence": list(details.values())}))
    else:
        print_table([group._asdict() for group in found.groups])
        say()
        say(found.summary())
        shown = (
            [found[word] for word in evidence] if evidence and not n else found.words[: n or _SHOWN]
        )
        print_table(list(map(found._row, shown)), **FORMATS)
        for word, groups in evidence.items():
            _show_evidence(found[word], groups)
    for path in filter(None, (report, csv)):
        note(f"Wrote {path}.")


def _show_evidence(change: "firth.Change", groups: "list[firth.Evidence]") -> None:
    for each in groups:
        step = (change.trajectory or {}).get(each.group)
        moved = "" if step is None else f", change from the first group {step:.3f}"
        say()
        heading(f"{change.word} in {each.group}: {plural(each.frequency, 'use')}{moved}")
        if each.frequency:
            print_evidence(each, "too few uses")
