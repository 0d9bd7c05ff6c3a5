"""One word's result in a comparison."""

from typing import Any, NamedTuple

LEVEL = 0.05
FORMATS = {"p": ".2g", "q": ".2g", "excess": ".1f", "excess_q": ".2g"}


class ChangeSize(NamedTuple):
    """The 95% interval of a word's change, and how that change compares with other words'.

    The last four are None unless the groups differ as a whole. Then `typical` is the median change
    of words about as common, and `excess` is how far this word lies above it, in standard
    deviations of those words. `excess_p` and `excess_q` test whether it is one of them.
    """

    low: float | None
    high: float | None
    typical: float | None = None
    excess: float | None = None
    excess_p: float | None = None
    excess_q: float | None = None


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
