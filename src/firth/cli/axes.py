"""The flags that name an axis, which are the same in every command that takes one."""

from collections.abc import Callable
from functools import wraps
from itertools import product
from typing import Any

import click

from firth.cli import flags
from firth.cli.flags import Decorator, all_of
from firth.cli.studies import gather, word_list

_POLES = "low", "low_file", "high", "high_file"
_SECOND = "A second axis"

second_poles = all_of(
    word_list("--second-low", "second_low", "A word at its negative end.", _SECOND),
    word_list("--second-high", "second_high", "A word at its positive end.", _SECOND),
)


def poles(*also: str) -> Decorator:
    """The command gets the words at each end as `low` and `high`. `also` spells --axis too."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @word_list("--low", "low", "A word at the axis's negative end.")
        @word_list("--high", "high", "A word at its positive end.")
        @flags.repeated("--axis", "axis", "LOW HIGH", "Short for --low and --high.", *also, nargs=2)
        @wraps(command)
        def joined(axis: tuple[tuple[str, str], ...], **options: Any) -> None:
            given = gather({name: options.pop(name) for name in _POLES}, "low", "high")
            low = (*given["low"], *(pair[0] for pair in axis))
            high = (*given["high"], *(pair[1] for pair in axis))
            command(low=low, high=high, **options)

        return joined

    return decorate


def as_pairs(name: str, *also: str, required: bool = False) -> Decorator:
    """The command gets the axis as pairs of words, in its parameter `name`.

    Where the ends differ in size, every low word is paired with every high one. Either way, the
    axis runs from the mean of the low words to the mean of the high ones.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @poles(*also)
        @wraps(command)
        def paired(low: tuple[str, ...], high: tuple[str, ...], **options: Any) -> None:
            if (required or low or high) and not (low and high):
                raise click.UsageError("An axis needs both ends. Give --low and --high.")
            pairs = zip(low, high, strict=True) if len(low) == len(high) else product(low, high)
            command(**{name: tuple(pairs)}, **options)

        return paired

    return decorate
