"""Help in sections: the commands by task, and a command's flags by the titles of their groups."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping, Sequence
from importlib import import_module
from itertools import chain
from typing import Any

import click

from firth.cli.repeats import RefusingRepeats

# A longer flag has its line to itself, which leaves room for the meanings at 80 columns.
_FLAG_WIDTH = 24


class Flag(click.Option):
    """An option that help lists under `title`, and by only the first of its long names."""

    def __init__(self, *spellings: Any, title: str = "", **more: Any):
        super().__init__(*spellings, **more)
        self.title = title

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        return record and (re.sub(r"(--[\w-]+), --[\w-]+", r"\1", record[0]), record[1])


class Sectioned(click.Command):
    """A command with many flags. Its own come at the top, with those that `first` names."""

    def __init__(self, *arguments: Any, first: Collection[str] = (), **more: Any):
        super().__init__(*arguments, **more)
        self.first = first

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"": []}
        for each in self.get_params(ctx):
            if isinstance(each, click.Option) and (record := each.get_help_record(ctx)):
                title = each.title if isinstance(each, Flag) else ""
                sections.setdefault("" if each.name in self.first else title, []).append(record)
        for title, records in sections.items():
            with formatter.section(title or "Main options"):
                formatter.write_dl(records, col_max=_FLAG_WIDTH)


class _Imported(MutableMapping[str, click.Command]):
    """Commands by name. Each is imported from its module in `package` when it is first needed."""

    def __init__(self, package: str, names: Iterable[str]):
        self._package = package
        self._commands: dict[str, click.Command | None] = dict.fromkeys(names)

    def __getitem__(self, name: str) -> click.Command:
        return self._commands[name] or getattr(import_module(f"{self._package}.{name}"), name)

    def __setitem__(self, name: str, command: click.Command) -> None:
        self._commands[name] = command

    def __delitem__(self, name: str) -> None:
        del self._commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._commands)

    def __len__(self) -> int:
        return len(self._commands)


class ByTask(RefusingRepeats):
    """Lists the commands under the titles of `tasks`, each with its docstring's first sentence."""

    def __init__(self, name: str, package: str, tasks: Mapping[str, Sequence[str]], **more: Any):
        super().__init__(name, _Imported(package, chain(*tasks.values())), **more)
        self.tasks = tasks

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, names in self.tasks.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{n:{width}}", self.commands[n].get_short_help_str(1000)) for n in names]
                )
