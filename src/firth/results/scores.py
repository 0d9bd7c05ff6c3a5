"""Scores on test sets."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from firth.results.contract import PlainResult
from firth.results.layout import Layout, ResultTable


class Score(PlainResult):
    """A named tuple that is one row of a table. Any sections of it follow as further rows."""

    def layout(self) -> Layout:
        yield scores_table([self])


def scores_table(scores: Iterable[Any]) -> ResultTable:
    """Scores of one kind."""
    rows = []
    for score in scores:
        rows.append(_row(score))
        for part in getattr(score, "sections", ()):
            rows.append(_row(part) | {"name": f"{score.name}: {part.name}"})
    return ResultTable("scores", rows)


def _row(score: Any) -> dict[str, Any]:
    return {name: value for name, value in score._asdict().items() if name != "sections"}


class _PairScore(NamedTuple):
    name: str
    spearman: float | None
    pearson: float | None
    used: int
    total: int
    coverage: float


class PairScore(_PairScore, Score):
    """Correlations with people's scores; None when fewer than two pairs differ."""


class _AnalogyScore(NamedTuple):
    name: str
    accuracy: float | None
    correct: int
    used: int
    total: int
    coverage: float
    sections: "tuple[AnalogyScore, ...]" = ()


class AnalogyScore(_AnalogyScore, Score):
    """The share of questions answered right; None when none could be asked."""


class _CategoryScore(NamedTuple):
    name: str
    precision: float | None
    used: int
    total: int
    coverage: float


class CategoryScore(_CategoryScore, Score):
    """The share of each listed word's three nearest listed words that are of its category."""


class _SearchScore(NamedTuple):
    name: str
    map: float
    ndcg: float
    recall: float
    k: int
    used: int
    total: int


class SearchScore(_SearchScore, Score):
    """Mean average precision, nDCG and recall of a search.

    The means are over the `used` queries, which have a relevant document.
    """
