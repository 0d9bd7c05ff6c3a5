"""Write the files that are made from the source: the type stub and the two reference pages.

Run `python tasks.py generate` after changing an option, a signature or a public docstring. A test
fails while they are out of date.
"""

import inspect
import re
import textwrap
from functools import cached_property
from pathlib import Path

import click

import firth
import firth.plot
import firth.sklearn
from firth.cli.main import program
from firth.data.defensive import Copied

ROOT = Path(__file__).parent.parent
NOTICE = "Written by tools/generate.py from the source. Do not edit."
PUBLIC = {name: getattr(firth, name) for name in firth._HOMES}
# What these return depends on a value, which a type checker cannot see. With `Any` in the union,
# members are still checked, and a variable that holds the result may be given another model.
RETURNS = dict.fromkeys(["load", "update"], "_Saved | Any") | dict.fromkeys(
    ["train", "align"], "_Trained | Any"
)
STUB_HEAD = """
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from typing import Any, Literal, TypeAlias

from firth import plot as plot
from firth import sklearn as sklearn
from firth import textbook as textbook
from firth.studies.study import Study as _Study
{imports}

__version__: str

_Path: TypeAlias = str | PathLike[str]
_Corpus: TypeAlias = _Path | Iterable[PathLike[str]] | Iterable[str] | Iterable[Iterable[str]]

# Each of these stands for whichever of its bases the call returns.
class _Trained(SvdModel, GloveModel, AdaptedModel, ShrunkModel):
    stored: Any
class _Saved(_Trained, Index, Counts, Table):  # type: ignore[misc]
    def __getitem__(self, key: Any) -> Any: ...
"""
ALIASES = {
    "str | PathLike[str]": "_Path",
    "_Path | Iterable[PathLike[str]] | Iterable[str] | Iterable[Iterable[str]]": "_Corpus",
}


def spelled(annotation):
    """A type as it is written, without its modules."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"\b(?:[a-z_]+\.)+(?=\w)", "", text).replace("'", '"')
    text = re.sub(r"^Optional\[(.*)\]$", r"\1 | None", text)
    text = re.sub(r"ndarray\[tuple\[Any, \.\.\.\], dtype\[[^]]*\]+?\]", "ndarray", text)
    text = "Any" if re.search(r"^Union\[|\| Any$", text) else text
    for long, short in ALIASES.items():
        text = text.replace(long, short)
    return text


def parameters(function, *, typed):
    found, starred = [], False
    for name, each in inspect.signature(function).parameters.items():
        if each.kind == each.KEYWORD_ONLY and not starred:
            found.append("*")
        starred |= each.kind in (each.KEYWORD_ONLY, each.VAR_POSITIONAL)
        text = f"*{name}" if each.kind == each.VAR_POSITIONAL else name
        text += f": {spelled(each.annotation)}" if typed else ""
        if each.default is not each.empty:
            text += (" = " if typed else "=") + repr(each.default).replace("'", '"')
        found.append(text)
    return [each for each in found if each not in ("self", "cls")]


def filled(items, indent="    "):
    text = ", ".join(item.replace(" ", "\0") for item in items)
    wrapped = textwrap.fill(
        text,
        100,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return wrapped.replace("\0", " ")


def stub():
    modules = {}
    for name, each in PUBLIC.items():
        if inspect.isclass(each) and each is not firth.Study:
            modules.setdefault(each.__module__, []).append(f"{name} as {name}")
    imports = [
        f"from {module} import {line}"
        if len(line := ", ".join(names)) < 60
        else f"from {module} import (\n{filled(names)}\n)"
        for module, names in sorted(modules.items())
    ]
    parts = [f"# {NOTICE}" + STUB_HEAD.format(imports="\n".join(imports))]
    for name, function in PUBLIC.items():
        if inspect.isfunction(function):
            typed = parameters(function, typed=True)
            result = RETURNS.get(name) or spelled(inspect.signature(function).return_annotation)
            docstring = textwrap.indent(f'"""{inspect.getdoc(function)}\n"""', "    ")
            parts.append(f"def {name}(\n{filled(typed)}\n) -> {result}:\n{docstring}")
    made = firth.Study.__init__
    typed = filled(["self", *parameters(made, typed=True)[1:]], " " * 8)
    docstring = textwrap.indent(f'"""{inspect.getdoc(made)}\n"""', " " * 8)
    parts.append(f"class Study(_Study):\n    def __init__(\n{typed}\n    ) -> None:\n{docstring}")
    return "\n".join(parts) + "\n"


def as_markdown(docstring, function=None):
    """A docstring, with its sections as lists and its example as a block that the tests run."""
    summary, *sections = re.split(r"\n\n(Args|Attributes|Returns|Example):\n", docstring)
    parts = [summary]
    for title, body in zip(sections[::2], map(textwrap.dedent, sections[1::2]), strict=True):
        if title == "Example":
            parts.append(f"```pycon\n{body.rstrip()}\n```")
        elif title == "Returns":
            parts.append(f"Returns: {' '.join(body.split())}")
        else:
            entries = (" ".join(each.split()).split(": ", 1) for each in re.split(r"\n(?! )", body))
            parts.append(
                "\n".join(f"- `{name}`{choices(function, name)}: {text}" for name, text in entries)
            )
    return "\n\n".join(parts)


def choices(function, name):
    kind = function and spelled(inspect.signature(function).parameters[name].annotation)
    found = re.match(r"Literal\[(.*)\]", kind or "")
    return f" ({found[1]})" if found else ""


def function_entry(name, function):
    call = filled([f"{name}({', '.join(parameters(function, typed=False))})"], "").split(", ")
    text = as_markdown(inspect.getdoc(function), function)
    return f"### {name}\n\n```python\n{filled(call, '    ').lstrip()}\n```\n\n{text}"


def class_entry(name, kind):
    parts = [f"### {name}"]
    if hasattr(kind, "_fields"):
        parts.append(f"A named tuple of `{'`, `'.join(kind._fields)}`.")
    elif bases := [
        next(
            each
            for each in base.__mro__
            if each in PUBLIC.values() or each.__module__ == "builtins"
        )
        for base in kind.__bases__
    ]:
        names = [f"`{base.__name__}`" for base in bases if base is not object]
        parts += [f"A kind of {' and of '.join(names)}."] if names else []
    if issubclass(kind, tuple) and issubclass(kind, firth.Result):
        parts[-1] += " It is also a `Result`."
    parts.append(as_markdown(inspect.getdoc(kind)))
    if kind is firth.Study:
        parts.append(function_entry(name, kind.__init__).partition("\n\n")[2])
    inherited = {each for base in kind.__mro__[1:] if base in PUBLIC.values() for each in dir(base)}
    members = []
    for member in dir(kind) if not issubclass(kind, tuple | Exception) else ():
        value = inspect.getattr_static(kind, member)
        plain = isinstance(value, property | cached_property | Copied)
        # The class's docstring describes an attribute that has a default.
        if not (member.startswith("_") or member in inherited or isinstance(value, tuple)):
            call = "" if plain else f"({', '.join(parameters(getattr(kind, member), typed=False))})"
            text = value.__doc__ if plain else inspect.getdoc(getattr(kind, member))
            members.append(f"- `{member}{call}`: {' '.join(text.split())}")
    return "\n\n".join(filter(None, [*parts, "\n".join(members)]))


def api_page():
    def section(title, chosen):
        entries = (
            (function_entry if inspect.isfunction(each) else class_entry)(name, each)
            for name, each in PUBLIC.items()
            if chosen(each)
        )
        return "\n\n".join([f"## {title}", *entries])

    def of_module(module):
        names = (f"{module.__name__}.{name}" for name in module.__all__)
        entries = map(function_entry, names, (getattr(module, name) for name in module.__all__))
        return "\n\n".join([f"## {module.__name__}", inspect.getdoc(module), *entries])

    def is_a(*kinds):
        return lambda each: inspect.isclass(each) and issubclass(each, kinds)

    parts = [
        f"<!-- {NOTICE} -->\n\n# Python reference",
        "What this page lists is public, and keeps working in later releases. Anything else in the "
        "package may change. The library neither prints nor exits: it warns with `FirthWarning`, "
        "and raises a `FirthError`. Counts, tables, models, indexes and comparisons can be pickled "
        "and copied, and changing a list, dictionary or matrix that they return changes no later "
        "answer.",
        "```pycon\n>>> import firth\n```",
        section("Functions", inspect.isfunction),
        section("Classes", lambda each: is_a(object)(each) and not is_a(tuple, Exception)(each)),
        section("Results", is_a(tuple)),
        section("Errors", is_a(Exception)),
        *map(of_module, (firth.plot, firth.sklearn, firth.textbook)),
    ]
    return "\n\n".join(parts) + "\n"


def commands_page():
    def entries(command, parent):
        context = click.Context(
            command, parent, command.name if parent else "firth", terminal_width=100
        )
        yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```"
        for each in getattr(command, "commands", {}).values():
            yield from entries(each, context)

    head = (
        f"<!-- {NOTICE} -->\n\n# Command reference\n\nWhat this page lists is public, and keeps "
        "working in later releases. [Using the command line](command-line.md) has the JSON fields, "
        "the exit statuses and the rules for saving."
    )
    return "\n\n".join([head, *entries(program, None)]) + "\n"


def generated():
    return {
        ROOT / "src/firth/__init__.pyi": stub(),
        ROOT / "docs/api.md": api_page(),
        ROOT / "docs/commands.md": commands_page(),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8", newline="\n")
