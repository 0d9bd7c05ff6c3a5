"""Flags that commands share, and flags made from the groups of settings."""

import glob
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from firth.settings import Decoding, flag, warn_of_no_effect
from firth.settings.declaring import LISTS, WORDS, Kind, Option
from firth.settings.keywords import Keywords
from firth.settings.weighting import Ranking
from firth.storage.urls import Name, is_url

F = TypeVar("F", bound=Callable[..., Any])

_TYPED = click.core.ParameterSource.COMMANDLINE
PATH = click.Path(path_type=Path, readable=False)


def place(typed: str) -> Path | Name:
    """A path or, for what Firth saves and opens, a URL."""
    return Name(typed) if is_url(typed) else Path(typed)


def expanded(_: click.Context, __: click.Parameter, places: tuple[Any, ...]) -> tuple[Any, ...]:
    """Expand the patterns among several paths, which a Windows shell leaves to the program."""
    found: list[Any] = []
    for each in places:
        pattern = isinstance(each, Path) and not os.path.lexists(each)
        found += (pattern and sorted(map(Path, glob.glob(str(each))))) or [each]  # noqa: PTH207
    return tuple(found)


def word(typed: str) -> str:
    """A word as it was typed, even where the locale could not decode it."""
    undecoded = any("\udc80" <= letter <= "\udcff" for letter in typed)
    return os.fsencode(typed).decode(errors="replace") if undecoded else typed


inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=Name)
force = click.option("--force", is_flag=True, help="Replace a file that exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
how_many = click.option("-n", default=10, show_default=True, help="How many answers.")
use = click.option(
    "--use",
    type=click.Choice(["sum", "word", "context"]),
    help="Which of a GloVe model's vectors answer.  [default: as it was trained]",
)
ranking = click.option(
    "--ranking",
    type=click.Choice(get_args(Ranking)),
    help="Rank by the vectors, by exact words, or by both.  [default: the index's]",
)
analogy_method = click.option(
    "--method",
    type=click.Choice(["add", "mul"]),
    default="add",
    show_default=True,
    help="Answer analogies by 3CosAdd or 3CosMul.",
)


def words(command: F) -> F:
    many = click.option("--words-file", type=PATH, metavar="FILE", help="A word on each line.")
    return click.argument("words", metavar="[WORD]...", nargs=-1, type=word)(many(command))


def repeated(name: str, parameter: str, metavar: str, help: str) -> Callable[[F], F]:
    text = f"{help} May be repeated."
    return click.option(name, parameter, metavar=metavar, multiple=True, type=word, help=text)


def pairs(name: str, metavar: str, help: str, *, required: bool = False) -> Callable[[F], F]:
    text = f"{help} May be repeated."
    return click.option(
        name, type=word, nargs=2, multiple=True, metavar=metavar, required=required, help=text
    )


axis = pairs("--pair", "LOW HIGH", "The axis runs from LOW to HIGH.", required=True)


def quoted_corpus(command: F) -> F:
    """For commands that can show example lines."""
    corpus = click.option(
        "--corpus", type=Name, metavar="INPUT", multiple=True, help="Quote lines from this text."
    )
    column = click.option(
        "--column", multiple=True, help="Its column of text.  [default: the model's]"
    )
    return corpus(column(command))


def vector_file(command: F) -> F:
    """For commands that open a model, which may be another program's vector file."""
    for name, option in reversed(Decoding.options().items()):
        command = _flag(name, option, ["vector files only"])(command)
    return command


def opening(command: F) -> F:
    first = click.option(
        "--max-words",
        type=int,
        help="Read only a vector file's first rows. It limits `similar` and `export` in any model.",
    )
    return use(first(vector_file(command)))


def output(what: str, *, required: bool = True) -> Callable[[F], F]:
    return click.option(
        "-o", "--output", type=place, metavar=what, required=required, help="Where to save it."
    )


def of(keywords: Keywords) -> Callable[[F], F]:
    """A flag for each option of a function. One that is not typed arrives as None."""

    def decorate(command: F) -> F:
        for name, option in reversed(keywords.options.items()):
            if not isinstance(option.kind, Kind) or option.kind.metavar:
                on = keywords.default(name) is True
                command = _flag(name, option, keywords.notes(name), on)(command)
        return command

    return decorate


def typed(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def warn_of_typed(names: Collection[str], reason: str) -> None:
    """Warn of those of these parameters that were typed, and have no effect for this reason."""
    context = click.get_current_context()
    typed = [
        max(each.opts, key=len)
        for each in context.command.params
        if each.name in names and context.get_parameter_source(each.name) is _TYPED
    ]
    warn_of_no_effect(typed, reason)


def _flag(name: str, option: Option, notes: list[str], on: bool = False) -> Callable[[F], F]:
    """A switch that is `on` by default gets an opposite too."""
    kind, spelling = option.kind, flag(name) + (f"/{flag('no_' + name)}" if on else "")
    usage = {WORDS: " The file has one on each line.", **dict.fromkeys(LISTS, " May be repeated.")}
    text = option.help + (usage.get(kind, "") if isinstance(kind, Kind) else "")
    more: dict[str, Any] = {}
    if kind is bool:
        more |= {"is_flag": True, "default": None}
    elif isinstance(kind, Kind):
        path = {"FILE": PATH, "FOLDER": place, "MODEL": place}.get(str(kind.metavar))
        more |= {"type": path, "metavar": kind.metavar, "multiple": kind in LISTS}
    else:
        more["type"] = click.Choice(kind) if isinstance(kind, list) else kind
    return click.option(spelling, help=text + (f"  [{'; '.join(notes)}]" if notes else ""), **more)
