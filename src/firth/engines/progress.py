"""How long work reports on itself. The library never prints."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """A report on long work: `done` units of a stage's `total` are finished.

    `total` is None when it cannot be known. A `note` is a line worth keeping, such as a cost.
    """

    stage: str
    done: int
    total: int | None
    note: str = ""


ProgressCallback = Callable[[Progress], None]
