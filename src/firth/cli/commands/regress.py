"""`firth regress`."""

from typing import Any

import click

import firth
from firth.cli import flags, studies
from firth.cli.answers import print_lines
from firth.cli.help import Sectioned
from firth.cli.output import heading, print_json, say
from firth.cli.progress import meter
from firth.results.markup import as_plain
from firth.settings import keywords
from firth.storage.urls import Name
from firth.studies.compare.change import LEVEL


@click.command(cls=Sectioned, first=["unit", "column"])
@flags.inputs
@studies.word_list("--word", "words", "A word to study.")
@click.option(
    "--formula",
    required=True,
    help="Covariates, as in 'party + year'. C(x) takes x as categories, and * crosses two.",
)
@studies.using
@studies.csv
@studies.plot
@flags.force
@flags.of(keywords.REGRESS)
@flags.as_json
def regress(inputs: tuple[Name, ...], as_json: bool, **options: Any) -> None:
    """The effects of several covariates on how words are used.

    Covariates are a table's columns, or fields from --fields or --metadata.
    """
    outputs, given = studies.Outputs(options), studies.gather(options, "words")
    with meter() as progress:
        found = firth.regress(list(inputs), progress=progress, **given)
    if as_json:
        names = "effects", "lines", "baselines", "influences", "unit", "copies", "notes", "settings"
        print_json(as_plain({name: getattr(found, name) for name in names}))
    else:
        say(" ".join(found.notes))
        sizes = dict.fromkeys(["size", "low", "high", "size_without"], ".4f")
        title = "Baselines: the effects that all words share"
        studies.show_table(title, list(found.baselines), "word", "toward", "away", "uses", **sizes)
        kind = "Raw effects" if found.settings["raw"] else "Effects net of the baseline"
        title = f"{kind}, with 95% intervals"
        studies.show_table(title, found.effects, "toward", "away", **sizes)
        title = "The unit that matters most, and the result without it"
        studies.show_table(title, list(found.influences), p_without=".2g", **sizes)
        for effect in found.effects:
            if effect.p is not None and effect.p < LEVEL:
                _show_direction(effect, [line for line in found.lines if line[:2] == effect[:2]])
    outputs.write(found, lambda: firth.plot.error_bars(found))


def _show_direction(effect: "firth.Effect", lines: "list[firth.Example]") -> None:
    say()
    heading(f"{effect.word}: {effect.term}, {effect.meaning}")
    say(f"Toward: {', '.join(effect.toward)}")
    say(f"Away from: {', '.join(effect.away)}")
    quoted = [line._asdict() | {"word": line.match} for line in lines]
    print_lines(quoted, [line.side for line in lines])
