"""`firth stanford`: Stanford's four programs under their own names and flags."""

import inspect
import sys
from contextlib import suppress
from typing import Any

import click

from firth.cli.output import note
from firth.errors import SettingError, suggest, warn
from firth.settings.stanford import Cooccur, Glove, Shuffle, StanfordFlags, VocabCount

_PROGRAMS = {"vocab_count": VocabCount, "cooccur": Cooccur, "shuffle": Shuffle, "glove": Glove}


class _Command(click.Command):
    """Click would read an unknown -word as a bundle of letters, so the pairs are read here."""

    def __init__(self, name: str, flags: type[StanfordFlags]):
        super().__init__(name, help=inspect.getdoc(flags), options_metavar="[-FLAG VALUE]...")
        self._flags = flags
        self._specs = {flags.flag_of(name): each for name, each in flags.options().items()}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (name, spec.help + ("" if spec.default is None else f"  [default: {spec.default}]"))
            for name, spec in self._specs.items()
        ]
        with formatter.section("Flags"):
            formatter.write_dl(rows)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if {"-h", "-help", "--help"} & set(args[::2]):
            click.echo(self.get_help(ctx))
            ctx.exit()
        typed = iter(args)
        for name in typed:
            if name not in self._specs:
                # Stanford's programs pass over what they do not know, and scripts rely on it.
                if name.startswith("-"):
                    warn(f"{self.name} ignores {name}.{suggest(name, list(self._specs))}")
                else:
                    warn(f"{self.name} ignores {name!r}, which follows no flag that it knows.")
            elif (value := next(typed, None)) is None:
                raise SettingError(f"{name} needs a value.")
            else:
                key = name[1:].replace("-", "_")
                ctx.params.setdefault(key, _converted(value, self._specs[name].kind))
        return []

    def invoke(self, ctx: click.Context) -> None:
        from firth.api import stanford

        streams = [] if self._flags is Glove else [sys.stdin.buffer, sys.stdout.buffer]
        getattr(stanford, str(self.name))(self._flags(**ctx.params), *streams, note)
        sys.stdout.flush()


def _converted(text: str, kind: type) -> Any:
    """C's atoi takes 4.0 for 4. What is no number at all is left for the settings to refuse."""
    with suppress(ValueError):
        if kind is not str:
            number = float(text)
            return int(number) if kind is int and number.is_integer() else number
    return text


@click.group(commands=[_Command(name, flags) for name, flags in _PROGRAMS.items()])
def stanford() -> None:
    """Stand in for Stanford's GloVe programs, with the same flags."""
