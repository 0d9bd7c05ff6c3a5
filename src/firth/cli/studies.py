"""What the commands for studies share: groups, lists of words, and files for a paper."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.flags import F, all_of
from firth.cli.output import note
from firth.errors import SettingError
from firth.storage.files import read_words
from firth.storage.urls import Name

_PICTURES = ("png", "svg", "pdf")


def _parted(typed: str) -> list[str]:
    return typed.split(",")


def word_list(name: str, parameter: str, help: str, title: str = "") -> Callable[[F], F]:
    """A flag that may be repeated, and one that names a file. `gather` joins the two."""
    file = f"--{parameter.replace('_', '-')}-file"
    many = flags.option(
        file, type=flags.PATH, metavar="FILE", help=f"A {name} on each line.", title=title
    )
    return all_of(flags.repeated(name, parameter, "WORD", help, title=title), many)


groups = all_of(
    click.option(
        "--breaks",
        type=_parted,
        metavar="START,...",
        help="Start a period at each year, number or date.",
    ),
    flags.repeated("--group", "groups", "NAME", "Take only these groups, in this order."),
)
sets = all_of(
    flags.repeated("--set", "sets", "NAME=WORD,...", "A named set of words."),
    click.option(
        "--set-file",
        type=flags.PATH,
        metavar="FILE",
        multiple=True,
        help="A set that is named after its file, with a word on each line. May be repeated.",
    ),
)
using = click.option(
    "--using",
    type=flags.place,
    metavar="MODEL",
    help="Take the space from this model, or from hf:NAME on the Hugging Face hub.",
)
csv = click.option(
    "--csv", type=flags.place, metavar="FILE", help="Write the main table, and the rest beside it."
)
plot = click.option("--plot", type=flags.place, metavar="FILE", help="Draw a .png, .svg or .pdf.")


def gather(options: dict[str, Any], *always: str) -> dict[str, Any]:
    """The options that were typed, with each file of words read into its list."""
    given: dict[str, Any] = dict.fromkeys(always, ())
    given |= flags.typed(options)
    if "sets" in given or "set_file" in given:
        typed = [each.partition("=") for each in given.get("sets", ())]
        named = [
            (name, [w.strip() for w in words.split(",") if w.strip()]) for name, _, words in typed
        ]
        named += [(path.stem, read_words(path)) for path in given.pop("set_file", ())]
        given["sets"] = dict(named)
        if len(given["sets"]) < len(named) or not all(name and words for name, words in named):
            raise click.UsageError(
                "Each set needs a name of its own, as in --set drinks=tea,coffee."
            )
    for name in [name for name in given if name.endswith("_file")]:
        words = name.removesuffix("_file")
        given[words] = [*given.get(words, ()), *read_words(given.pop(name))]
    return given


def corpora(inputs: tuple[Name, ...], options: dict[str, Any]) -> list[Any]:
    """Each input is a group, unless the groups come from the data."""
    pooled = options["by"] or options["fields"]
    return [list(inputs)] if pooled and len(inputs) > 1 else list(inputs)


def picture_file(path: Path, force: bool) -> Callable[[Any], Any]:
    """Check the file and the extra before any work, and give what writes a figure there."""
    from firth.storage.destination import Destination

    if (kind := Path(path).suffix.lower()[1:]) not in _PICTURES:
        raise SettingError(f"Name the plot .png, .svg or .pdf; {path} is none.")
    return partial(
        Destination(path, kind, _PICTURES, force).write, partial(firth.plot.figures.write, kind)
    )


class Outputs:
    """The files of --csv and --plot, which are checked before any work."""

    def __init__(self, options: dict[str, Any]):
        from firth.results.csv_files import csv_file

        self._csv, plot = options.pop("csv"), options.pop("plot", None)
        self._force = options.pop("force")
        self._draw = plot and picture_file(plot, self._force)
        if self._csv is not None:
            csv_file(self._csv, self._force)

    def write(
        self, result: "firth.Result", figure: Callable[[], Any] | None = None, uses: bool = False
    ) -> None:
        paths = [] if self._csv is None else result.to_csv(self._csv, uses=uses, force=self._force)
        for path in [*paths, *(self._draw(figure()) if self._draw and figure else ())]:
            note(f"Wrote {path}.")
