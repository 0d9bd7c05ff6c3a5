"""Refuse a flag that takes one value and is given twice, where click would keep the last."""

from collections import Counter

import click


class RefusingRepeats(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None:
            trial = command.context_class(
                command, ctx, name, resilient_parsing=True, **command.context_settings
            )
            for each, times in Counter(command.make_parser(trial).parse_args([*rest])[2]).items():
                single = isinstance(each, click.Option) and not (each.multiple or each.is_flag)
                if single and times > 1:
                    spelling = max(each.opts, key=len)
                    raise click.UsageError(f"{spelling} takes one value, and has {times}.", trial)
        return name, command, rest
