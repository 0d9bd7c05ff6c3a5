"""One word's result in a comparison."""

from typing import Any, NamedTuple

LEVEL = 0.05


class Change(NamedTuple):
    """How much a word's use differs between the groups, and how sure that is.

    `frequencies` and `trajectory` have an entry for each group, by its name.
    With more than two groups, `trajectory` is the change from the first in which the word was
    compared, and None where it was too rare.
    """

    word: str
    change: float
    p: float
    q: float
    frequencies: dict[str, int]
    trajectory: dict[str, float | None] | None

    def _columns(self) -> dict[str, Any]:
        """As one row of a table."""
        seen = {f"in {name}": times for name, times in self.frequencies.items()}
        return dict(zip(self._fields[:4], self, strict=False)) | seen
