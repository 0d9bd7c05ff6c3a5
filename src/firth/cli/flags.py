"""Flags that commands share, and flags made from the groups of settings."""

import glob
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import Field, fields
from pathlib import Path
from typing import Any, TypeVar

import click

from firth.settings import Decoding, Function, Settings, flag, warn_of_no_effect
from firth.settings.recipes import GROUPS, RECIPES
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
threads = click.option("--threads", type=int, help="Threads to use.  [default: every core]")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
device = click.option("--device", help="Run the SVD on this PyTorch device, such as cuda.")
use = click.option(
    "--use",
    type=click.Choice(["sum", "word", "context"]),
    help="Which of a GloVe model's vectors answer.  [default: as it was trained]",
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
    column = click.option("--column", help="Its column of text.  [default: the model's]")
    return corpus(column(command))


def vector_file(command: F) -> F:
    """For commands that open a model, which may be another program's vector file."""
    for spec in reversed(fields(Decoding)):
        command = _option(spec, "  [vector files only]")(command)
    return command


def opening(command: F) -> F:
    first = click.option(
        "--max-words",
        type=int,
        help="Read only a vector file's first rows. It limits `similar` and `export` in any model.",
    )
    return use(first(vector_file(command)))


def running(command: F) -> F:
    """The flags that say how to run, and never change a result."""
    temp_dir = click.option(
        "--temp-dir", type=PATH, help="Where temporary files go.  [default: beside the output]"
    )
    memory = click.option(
        "--memory", metavar="SIZE", help="Memory to use, such as 2GB.  [default: what is free]"
    )
    return threads(memory(temp_dir(command)))


def output(what: str, *, required: bool = True) -> Callable[[F], F]:
    return click.option(
        "-o", "--output", type=place, metavar=what, required=required, help="Where to save it."
    )


def settings(*methods: str, only: Collection[type[Settings]] = ()) -> Callable[[F], F]:
    """A flag for each setting of these methods. One that is not typed arrives as None."""
    chosen = {"svd": {"dim": "25 to 300, by the text's size", "power": "0.25 to 0.8, by --dim"}}
    return of_groups({m: (only or GROUPS[m], RECIPES[m] | chosen.get(m, {})) for m in methods})


def of_groups(
    methods: Mapping[str, tuple[Collection[type[Settings]], Mapping[str, Any]]],
) -> Callable[[F], F]:
    """Each method has its groups, and the recipe that overrides their defaults."""
    specs: dict[str, Field[Any]] = {}
    defaults: dict[str, dict[str, Any]] = defaultdict(dict)
    for method, (groups, recipe) in methods.items():
        for spec in (spec for group in groups for spec in fields(group)):
            if spec.metadata["kind"] is not Function:
                specs.setdefault(spec.name, spec)
                defaults[spec.name][method] = recipe.get(spec.name, spec.default)

    def decorate(command: F) -> F:
        for spec in reversed(specs.values()):
            by_method = defaults[spec.name]
            first = next(iter(by_method.values()))
            notes = [f"{method} only" for method in by_method if len(by_method) < len(methods)]
            notes += [] if first is None or first is False else [f"default: {first}"]
            notes += [f"{method}: {value}" for method, value in by_method.items() if value != first]
            text = f"  [{'; '.join(notes)}]" if notes else ""
            command = _option(spec, text, negatable=first is True)(command)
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


def _option(spec: Field[Any], notes: str, *, negatable: bool = False) -> Callable[[F], F]:
    kind, text = spec.metadata["kind"], spec.metadata["help"] + notes
    if kind is bool:
        name = flag(spec.name) + f"/{flag('no_' + spec.name)}" * negatable
        return click.option(name, is_flag=True, default=None, help=text)
    if kind is tuple:
        return click.option(flag(spec.name), metavar="PATTERN", multiple=True, help=text)
    if kind is list:
        return click.option(flag(spec.name), type=PATH, metavar="FILE", help=text)
    kind = click.Choice(kind) if isinstance(kind, tuple) else kind
    return click.option(flag(spec.name), type=kind, help=text)
