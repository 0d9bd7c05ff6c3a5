"""What a pattern or a list stands for."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from firth.errors import listed
from firth.results.layout import Layout, ResultTable

_NAMED = 12


class Matched(NamedTuple):
    """A word or a phrase that a pattern or a list stands for, and its number of uses."""

    target: str
    word: str
    uses: int


def matches_named(matches: Sequence[Matched]) -> Layout:
    """A sentence on what each pattern or list stands for, and the table of that."""
    for target, own in groupby(matches, lambda each: each.target):
        yield f"{target} stands for {listed((f'{m.word} ({m.uses:,})' for m in own), _NAMED)}."
    yield ResultTable("matches", matches, None, kind=Matched)
