"""One word's result in a comparison."""

from typing import Any, NamedTuple

CHANGED, TYPICAL, NO_EVIDENCE = VERDICTS = "changed", "typical", "no evidence"


class ChangeSize(NamedTuple):
    """The 95% interval of a word's change, and how that change compares with other words'.

    The last four are None unless the groups differ as a whole. Then `typical` is the median change
    of words about as common, and `excess` is how far the distance between this word's means lies
    above theirs, in standard deviations. `excess_p` and `excess_q` test whether it is one of them.
    """

    low: float | None
    high: float | None
    typical: float | None = None
    excess: float | None = None
    excess_p: float | None = None
    excess_q: float | None = None


class _Figures(NamedTuple):
    word: str
    change: float
    p: float
    q: float
    frequencies: dict[str, int]
    trajectory: dict[str, float | None] | None


class Change(_Figures):
    """How much a word's use differs between the groups, and how sure that is.

    `frequencies` and `trajectory` have an entry for each group, by its name.
    With more than two groups, `trajectory` is the change from the first in which the word was
    compared, and None where it was too rare.

    Attributes:
        verdict: "no evidence" if q is 0.05 or more. Otherwise "changed" if the change is in the top
            quarter of words about as common and a tenth above their median, or if under 100 words
            were tested, and else "typical". It is an attribute, and not an item of the tuple.
    """

    verdict = NO_EVIDENCE

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, verdict={self.verdict!r})"

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | {"verdict": self.verdict}

    def _replace(self, **fields: Any) -> "Change":
        return super()._replace(**fields)._judged(self.verdict)

    def _judged(self, verdict: str) -> "Change":
        """A copy that has this verdict."""
        steps = self.trajectory
        copy = Change(*self[:4], dict(self.frequencies), steps and dict(steps))
        copy.verdict = verdict
        return copy
