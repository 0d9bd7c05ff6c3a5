"""The results of `measure`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firth.engines.arrays import Array
from firth.errors import listed, plural
from firth.results.layout import Layout, ResultTable, Row
from firth.studies.corpus.groups import Group
from firth.studies.measure.axes import Pole, Seed
from firth.studies.prepared import Setup
from firth.studies.result import StudyResult
from firth.studies.significance import LEVEL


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


class Measurement(StudyResult):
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

    def __init__(self, setup: Setup, settings: dict[str, Any], per_use: dict[str, PerUse]):
        super().__init__(setup, settings)
        self.scores: list[Lean] = []
        self.differences: list[Difference] = []
        self.trends: list[Trend] = []
        self.weat: list[GroupWeat] = []
        self.poles: list[Pole] = []
        self.seeds: list[Seed] = []
        self.groups: list[Group] = list(setup.grouping.groups)
        self.second: Measurement | None = None
        self.angle: float | None = None
        self._per_use, self._grouping = per_use, setup.grouping
        self._ids = setup.text.documents.ids

    def __repr__(self) -> str:
        words = plural(len(self.scores) // len(self.groups), "word")
        return f"<firth.Measurement: {words} in {plural(len(self.groups), 'group')}>"

    @property
    def times(self) -> list[float] | None:
        """The middle of each group's years or numbers, or None if the groups are only names."""
        times, members = self._grouping.times, self._grouping.members
        if times is None:
            return None
        spans = (times[members == group] for group in range(len(self.groups)))
        return [float(each.min() + each.max()) / 2 for each in spans]

    def layout(self) -> Layout:
        yield self._details(angle=self.angle, second=None)
        yield ResultTable("groups", self.groups)
        yield " ".join(self.notes)
        yield from self._along_axis("")
        if self.second:
            yield from self.second._along_axis("second.")
            yield f"The angle between the two axes is {self.angle:.0f} degrees."

    def _along_axis(self, prefix: str) -> Layout:
        settings, (low, high) = self.settings, (listed(pole.words, 4) for pole in self.poles)
        hidden = ["se"] if settings["sets"] else ["se", "kind"]
        title = f"Baselines: the lean of all words from {low} (-) to {high} (+)"
        yield ResultTable(f"{prefix}baselines", self.baselines, title)
        yield self._drift()
        title = f"{'Raw leans' if self._raw else 'Leans net of the baseline'}, with 95% intervals"
        yield ResultTable(f"{prefix}scores", self.scores, title, main=not prefix, hidden=hidden)
        yield ResultTable(
            f"{prefix}differences", self.differences, "Differences", hidden=hidden, kind=Difference
        )
        step = "year" if settings["period"] or settings["breaks"] else settings["by"]
        title, slopes = f"Trends, per {step}", dict.fromkeys(["estimate", "low", "high"], ".2e")
        yield ResultTable(
            f"{prefix}trends", self.trends, title, formats=slopes, hidden=hidden, kind=Trend
        )
        yield ResultTable(
            f"{prefix}weat",
            self.weat,
            f"WEAT: {' against '.join(settings['sets'])}",
            kind=GroupWeat,
        )
        title = "The poles: mean cosines within and across them"
        yield ResultTable(f"{prefix}poles", self.poles, title)
        title, turns = "The axis without each seed word", {"turn": ".1f"}
        tested = [seed for seed in self.seeds if seed.turn is not None]
        yield ResultTable(f"{prefix}seeds", self.seeds, title, formats=turns, excerpt=tested)
        yield ResultTable(f"{prefix}uses", self._uses)

    def _drift(self) -> str:
        """Say how far the groups differ as a whole, and what became of that."""
        use = "The leans below " + (
            "include this." if self._raw else "leave this out, and the option raw keeps it."
        )
        if not (steps := [each for each in self.baselines if each.difference is not None]):
            return use
        most = max(steps, key=lambda each: abs(each.difference or 0))
        pole = f"the pole of {self.poles[(most.difference or 0) > 0].words[0]!r}"
        doubt = "" if most.p is not None and most.p < LEVEL else ", which could be chance"
        return (
            f"As a whole, {most.group} leans {abs(most.difference or 0):.3f} further toward {pole} "
            f"than {self.groups[0].name}{doubt} (p {most.p:.2g}). {use}"
        )

    def _uses(self) -> list[Row]:
        grouping, members = self._grouping, self._grouping.members
        baselines = {at: each.estimate for at, each in enumerate(self.baselines)}
        return [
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
