"""Flags that commands share, and flags made from the groups of settings."""

import glob
import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from firth.cli.help import Flag
from firth.settings import Decoding, flag, warn_of_no_effect
from firth.settings.declaring import LISTS, WORDS, Kind, Option
from firth.settings.keywords import Keywords
from firth.settings.vectors import AnalogyMethod, GloveVectors
from firth.settings.weighting import Ranking
from firth.storage.urls import Name, is_hub_name, is_url

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[Callable[..., None]], Callable[..., None]]

_TYPED = click.core.ParameterSource.COMMANDLINE
_MOST_INLINE_CHOICES = 6
PATH = click.Path(path_type=Path, readable=False)


def place(typed: str) -> Path | Name:
    """A path or, for what Firth saves and opens, a URL or a pretrained model's name."""
    return Name(typed) if is_url(typed) or is_hub_name(typed) else Path(typed)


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


def all_of(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _flag(
    name: str, declared: Option, notes: list[str], on: bool = False, title: str = ""
) -> Callable[[F], F]:
    """A switch that is `on` by default gets an opposite too."""
    kind, spelling = declared.kind, flag(name) + (f"/{flag('no_' + name)}" if on else "")
    usage = {WORDS: " The file has one on each line.", **dict.fromkeys(LISTS, " May be repeated.")}
    text = declared.help + (usage.get(kind, "") if isinstance(kind, Kind) else "")
    more: dict[str, Any] = {}
    if kind is bool:
        more |= {"is_flag": True, "default": None}
    elif isinstance(kind, Kind):
        path = {"FILE": PATH, "FOLDER": place, "MODEL": place}.get(str(kind.metavar))
        more |= {"type": path, "metavar": kind.metavar, "multiple": kind in LISTS}
    else:
        more["type"] = click.Choice(kind) if isinstance(kind, list) else kind
    if isinstance(kind, list) and len(kind) > _MOST_INLINE_CHOICES:
        more["metavar"], text = name.upper(), f"{text} One of {', '.join(kind)}."
    text += f"  [{'; '.join(notes)}]" if notes else ""
    return option(spelling, help=text, title=title, **more)


option = partial(click.option, cls=Flag)
inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=Name)
force = click.option("--force", is_flag=True, help="Replace a file that exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
like = click.option("--like", type=place, metavar="MODEL", help="Start from this model's settings.")
how_many = click.option("-n", default=10, show_default=True, help="How many answers.")
use = click.option(
    "--use",
    type=click.Choice(get_args(GloveVectors)),
    help="Which of a GloVe model's vectors answer.  [default: as it was trained]",
)
ranking = click.option(
    "--ranking",
    type=click.Choice(get_args(Ranking)),
    help="Rank by the vectors, by exact words, or by both.  [default: the index's]",
)
analogy_method = click.option(
    "--method",
    type=click.Choice(get_args(AnalogyMethod)),
    default="add",
    show_default=True,
    help="Answer analogies by 3CosAdd or 3CosMul.",
)
words = all_of(
    click.argument("words", metavar="[WORD]...", nargs=-1, type=word),
    click.option("--words-file", type=PATH, metavar="FILE", help="A word on each line."),
)
# For commands that can show example lines.
quoted_corpus = all_of(
    click.option(
        "--corpus", type=Name, metavar="INPUT", multiple=True, help="Quote lines from this text."
    ),
    click.option("--column", multiple=True, help="Its column of text.  [default: the model's]"),
)
# For commands that open a model, which may be another program's vector file.
vector_file = all_of(
    *(_flag(name, each, ["vector files only"]) for name, each in Decoding.options().items())
)
_max_words = click.option(
    "--max-words",
    type=int,
    help="Read only a vector file's first rows. It limits `similar` and `export` in any model.",
)
opening = all_of(use, _max_words, vector_file)
# For commands that open a model and list words.
asking = all_of(opening, how_many, as_json)


def repeated(
    name: str, parameter: str, metavar: str, help: str, *also: str, **more: Any
) -> Callable[[F], F]:
    """A flag for words that may be given many times. `also` are other spellings of it."""
    more |= {"metavar": metavar, "help": f"{help} May be repeated."}
    return option(name, *also, parameter, multiple=True, type=word, **more)


def output(what: str, *, required: bool = True) -> Callable[[F], F]:
    return click.option(
        "-o", "--output", type=place, metavar=what, required=required, help="Where to save it."
    )


def of(keywords: Keywords) -> Callable[[F], F]:
    """A flag for each option of a function. One that is not typed arrives as None."""
    made: list[Callable[[F], F]] = []
    for name, declared in keywords.options.items():
        if not isinstance(declared.kind, Kind) or declared.kind.metavar:
            on, title = keywords.default(name) is True, keywords.titles[name]
            made.append(_flag(name, declared, keywords.notes(name), on, title))
    return all_of(*made)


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
