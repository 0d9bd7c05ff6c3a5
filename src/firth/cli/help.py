"""Help in sections: the commands by task, and a command's flags by the titles of their groups."""

import re
from collections.abc import Collection, Mapping, Sequence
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


class ByTask(RefusingRepeats):
    """Lists the commands under the titles of `tasks`, each with its docstring's first sentence."""

    def __init__(self, name: str, tasks: Mapping[str, Sequence[click.Command]], **more: Any):
        commands = [command for each in tasks.values() for command in each]
        super().__init__(name, commands, **more)
        self.tasks = tasks

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, commands in self.tasks.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:{width}}", each.get_short_help_str(1000)) for each in commands]
                )
