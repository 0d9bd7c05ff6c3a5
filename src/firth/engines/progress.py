"""How long work reports on itself. The library never prints."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """`done` units of a stage are finished. `total` is None when it cannot be known.

    A `note` is a line worth keeping, such as an epoch's cost.
    """

    stage: str
    done: int
    total: int | None
    note: str = ""


ProgressCallback = Callable[[Progress], None]
