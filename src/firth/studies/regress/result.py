"""The results of `regress`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firth.errors import plural
from firth.results.layout import Heading, Layout, Quotation, ResultTable
from firth.results.matches import matches_named
from firth.studies.result import StudyResult
from firth.studies.setups import Setup
from firth.studies.significance import LEVEL


class Effect(NamedTuple):
    """How far one coefficient of a regression moves a word's mean use.

    `size` is the squared length of the coefficient less its noise, so it is 0 on average where
    there is no effect. `low` and `high` bound its 95% interval. `meaning` gives a category's
    reference value, or the step of a number: one standard deviation, unless it has only two values.
    `toward` and `away` are the contexts that come and go with it.

    For a gap the numbers are None, and `gap` says why.
    """

    word: str
    term: str
    meaning: str
    size: float | None
    low: float | None
    high: float | None
    p: float | None
    q: float | None
    uses: int
    units: int
    toward: list[str]
    away: list[str]
    gap: str | None


class Example(NamedTuple):
    """A use that shows an effect's direction. `side` is "toward" or "away"."""

    word: str
    term: str
    side: str
    id: str
    left: str
    match: str
    right: str


class Influence(NamedTuple):
    """The unit whose removal changes an effect's size most, and the result without it.

    `uses` are the word's in that unit. If the effect cannot be measured without it, the last two
    are None.
    """

    word: str
    term: str
    unit: str
    uses: int
    size: float
    size_without: float | None
    p_without: float | None


class Regression(StudyResult):
    """The effects of covariates on the use of words. `firth.regress` makes one.

    Attributes:
        effects: An `Effect` for each word and coefficient, net of the baseline unless `raw` is set.
        lines: An `Example` for each of the uses that show an effect's direction best.
        baselines: An `Effect` for each coefficient on the uses of all words together.
        influences: An `Influence` for each effect that was measured.
        matches: A `Matched` for each word that a pattern or a list stands for.
        unit: The independent unit of text.
        copies: How many units were exact copies of another, and count as one unit with it.
        notes: Sentences that say which unit was taken and why, and how else the text was treated.
    """

    baselines: Sequence[Effect] = ()
    influences: Sequence[Influence] = ()

    def __init__(self, setup: Setup, settings: dict[str, Any]):
        super().__init__(setup, settings)
        self.effects: list[Effect] = []
        self.lines: list[Example] = []
        if not self.settings["groups"]:
            self._without("by", "period", "breaks", "groups")

    def __repr__(self) -> str:
        return f"<firth.Regression: {plural(len(self.effects), 'effect')}>"

    def layout(self) -> Layout:
        yield self._details()
        yield " ".join(self.notes)
        yield from matches_named(self.matches)
        sizes = dict.fromkeys(["size", "low", "high", "size_without"], ".4f")
        title = "Baselines: the effects that all words share"
        hidden = ["toward", "away", "word", "uses"]
        yield ResultTable(
            "baselines", self.baselines, title, formats=sizes, hidden=hidden, kind=Effect
        )
        kind = "Raw effects" if self._raw else "Effects net of the baseline"
        title, hidden = f"{kind}, with 95% intervals", ["toward", "away"]
        yield ResultTable("effects", self.effects, title, main=True, formats=sizes, hidden=hidden)
        title = "The unit that matters most, and the result without it"
        yield ResultTable("influences", self.influences, title, formats=sizes, kind=Influence)
        yield ResultTable("lines", self.lines, None, kind=Example)
        for effect in (each for each in self.effects if each.p is not None and each.p < LEVEL):
            yield Heading(f"{effect.word}: {effect.term}, {effect.meaning}")
            yield f"Toward: {', '.join(effect.toward)}"
            yield f"Away from: {', '.join(effect.away)}"
            own = (line for line in self.lines if line[:2] == effect[:2])
            yield from (Quotation(*line[3:], line.side) for line in own)
