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
from firth.settings import Comparing, keywords
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["by", "period", "unit", "column"])
@flags.inputs
@click.option(
    "--keyness", is_flag=True, help="Rank words by how much more often a group uses them."
)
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
@studies.plot
@flags.force
@flags.of(keywords.COMPARE_OR_KEYNESS)
@flags.as_json
def compare(
    inputs: tuple[Name, ...],
    keyness: bool,
    words: tuple[str, ...],
    n: int | None,
    report: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Which words the groups use differently, or more often.

    Each INPUT is a group, unless --by or --fields takes the groups from the data. A WORD may be a
    pattern such as 'immigr*', a phrase, or a list such as drinks=tea,coffee.
    """
    from firth.storage.destination import Destination

    if keyness:
        _key_words(inputs, words, n, as_json, options)
        return
    flags.warn_of_typed(["plot", "weights"], "without --keyness")
    if report is not None:
        Destination(report, "html", ["html"], options["force"])
        if report == options["csv"] or Path(report).suffix.lower() == ".csv":
            raise click.UsageError("The report is HTML. Name the table with --csv.")
    options |= {"plot": None, "weights": None}
    force, outputs = options["force"], studies.Outputs(options)
    with meter() as progress:
        given = studies.gather(options)
        asked = {
            name: given.pop(name) for name in ("targets", *Comparing.options()) if name in given
        }
        Comparing.pick(asked)
        corpora = studies.corpora(inputs, options)
        study = firth.Study(*corpora, covariates=(), progress=progress, **given)
        found = study.compare(also=words, **asked)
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


def _key_words(
    inputs: tuple[Name, ...],
    words: tuple[str, ...],
    n: int | None,
    as_json: bool,
    options: dict[str, Any],
) -> None:
    idle = ["using", *(keywords.COMPARE.options.keys() - keywords.KEYNESS.options.keys())]
    flags.warn_of_typed(["report", *idle], "with --keyness")
    options = {name: value for name, value in options.items() if name not in idle}
    outputs, given = studies.Outputs(options), studies.gather(options, "targets")
    given["targets"] = [*given["targets"], *words]
    with meter() as progress:
        found = firth.keyness(*studies.corpora(inputs, options), progress=progress, **given)
    print_result(found.layout(n), as_json)
    outputs.write(found, lambda: firth.plot.keyness(found, *([n] if n else [])))
