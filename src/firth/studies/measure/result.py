"""The results of `measure`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firth.engines.arrays import Array
from firth.errors import plural
from firth.studies.corpus.groups import Group
from firth.studies.measure.axes import Pole, Seed
from firth.studies.prepared import Study
from firth.studies.result import Findings


class Lean(NamedTuple):
    """How far a word, or a set of words, leans toward the high pole in one group.

    `low` and `high` bound its 95% interval, and `se` is its cluster-robust standard error. `kind`
    is "word" or "set". For a gap those numbers are None, and `gap` says why.
    """

    word: str
    group: str
    estimate: float | None
    low: float | None
    high: float | None
    se: float | None
    uses: int
    units: int
    kind: str
    gap: str | None


class Baseline(NamedTuple):
    """The mean lean of the uses of all words in one group, with its 95% interval.

    `difference` is that less the first group's, and `p` tests it.
    """

    group: str
    estimate: float | None
    low: float | None
    high: float | None
    difference: float | None
    p: float | None


class Difference(NamedTuple):
    """A lean in `group` less that in `versus`, with its 95% interval and a two-sided test."""

    word: str
    group: str
    versus: str
    estimate: float
    low: float
    high: float
    se: float
    p: float
    q: float
    kind: str


class Trend(NamedTuple):
    """The change of a lean in one year, or one step of `by`, with its 95% interval and a test."""

    word: str
    estimate: float
    low: float
    high: float
    se: float
    p: float
    q: float
    kind: str


class GroupWeat(NamedTuple):
    """WEAT's effect size for the first set against the second in one group, from their leans.

    The 95% interval covers the sampling of the text. `p` is WEAT's own test, which deals the words.
    """

    group: str
    effect_size: float
    low: float
    high: float
    p: float
    words: int


class PerUse(NamedTuple):
    """The document of each of a word's uses, and its lean."""

    documents: Array
    leans: Array


class Measurement(Findings):
    """Leans along an axis, by group. `firth.measure` makes one.

    Every lean is net of its group's baseline, unless `raw` was set.

    Attributes:
        baselines: A `Baseline` for each group.
        scores: A `Lean` for each word and each set in each group.
        differences: A `Difference` for each two groups; for periods, each against the first.
        trends: A `Trend` for each word and set, if the groups are periods or numbers.
        weat: A `GroupWeat` for each group, if there are exactly two sets.
        poles: The two `Pole`s of the axis.
        seeds: A `Seed` for each word of the poles.
        groups: The name and size of each group.
        second: The `Measurement` along the second axis, or None.
        angle: The angle between the two axes in degrees, or None.
        unit: The independent unit of text.
        copies: How many units were exact copies of another in their group, and count as one unit
            with it.
        notes: Sentences that say which unit was taken and why, and how else the text was treated.
    """

    baselines: Sequence[Baseline] = ()

    def __init__(self, study: Study, settings: dict[str, Any], per_use: dict[str, PerUse]):
        super().__init__(study, settings)
        self.scores: list[Lean] = []
        self.differences: list[Difference] = []
        self.trends: list[Trend] = []
        self.weat: list[GroupWeat] = []
        self.poles: list[Pole] = []
        self.seeds: list[Seed] = []
        self.groups: list[Group] = list(study.grouping.groups)
        self.second: Measurement | None = None
        self.angle: float | None = None
        self._per_use, self._grouping = per_use, study.grouping
        self._ids = study.text.documents.ids

    def __repr__(self) -> str:
        sizes = (
            plural(len(self.scores) // len(self.groups), "word"),
            plural(len(self.groups), "group"),
        )
        return "<firth.Measurement: {} in {}>".format(*sizes)

    def _tables(self) -> dict[str, list[Any]]:
        names = "scores", "differences", "trends", "weat", "poles", "seeds", "baselines"
        second = self.second._tables() if self.second else {}
        own = {name: getattr(self, name) for name in names}
        return own | {f"second_{name}": rows for name, rows in second.items()}

    def _more_rows(self) -> dict[str, list[dict[str, Any]]]:
        grouping, members = self._grouping, self._grouping.members
        baselines = {at: each.estimate for at, each in enumerate(self.baselines)}
        rows = [
            {
                "word": word,
                "group": grouping.groups[members[document]].name,
                "unit": int(grouping.clusters[document]),
                "id": self._ids[document],
                "time": None if grouping.times is None else float(grouping.times[document]),
                "lean": lean,
                "baseline": baselines.get(members[document]),
            }
            for word, each in self._per_use.items()
            for document, lean in zip(each.documents.tolist(), each.leans.tolist(), strict=True)
        ]
        return {"uses": rows} | (
            {"second_uses": self.second._more_rows()["uses"]} if self.second else {}
        )
