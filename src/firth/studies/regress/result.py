"""The results of `regress`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firth.errors import plural
from firth.studies.prepared import Study
from firth.studies.result import Findings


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


class Regression(Findings):
    """The effects of covariates on the use of words. `firth.regress` makes one.

    Attributes:
        effects: An `Effect` for each word and coefficient, net of the baseline unless `raw` is set.
        lines: An `Example` for each of the uses that show an effect's direction best.
        baselines: An `Effect` for each coefficient on the uses of all words together.
        influences: An `Influence` for each effect that was measured.
        unit: The independent unit of text.
        copies: How many units were exact copies of another, and count as one unit with it.
        notes: Sentences that say which unit was taken and why, and how else the text was treated.
    """

    baselines: Sequence[Effect] = ()
    influences: Sequence[Influence] = ()

    def __init__(self, study: Study, settings: dict[str, Any]):
        super().__init__(study, settings)
        self.effects: list[Effect] = []
        self.lines: list[Example] = []
        grouping = "by", "period", "breaks", "groups"
        self.settings = {key: each for key, each in self.settings.items() if key not in grouping}

    def __repr__(self) -> str:
        return f"<firth.Regression: {plural(len(self.effects), 'effect')}>"

    def _tables(self) -> dict[str, list[Any]]:
        names = "effects", "lines", "baselines", "influences"
        return {name: list(getattr(self, name)) for name in names}
