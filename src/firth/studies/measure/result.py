"""The results of `measure`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import Any

import numpy as np

from firth.engines.arrays import Array
from firth.errors import listed, plural
from firth.results.layout import Layout, ResultTable, Row
from firth.results.matches import matches_named
from firth.studies.corpus.groups import Group
from firth.studies.corpus.targets import WHOLE_DOCUMENTS
from firth.studies.measure.axes import Pole, Seed
from firth.studies.measure.rows import (
    Baseline,
    Coefficient,
    Contrast,
    Difference,
    Fitted,
    GroupWeat,
    Lean,
    PerUse,
    Similarity,
    Trend,
)
from firth.studies.result import StudyResult
from firth.studies.setups import Setup
from firth.studies.significance import LEVEL


class Measurement(StudyResult):
    """Leans along an axis, and nearness to words, by group. `firth.measure` makes one.

    Every estimate is net of its baseline, unless `raw` was set. With a formula, `coefficients` and
    `fitted` take the place of the tables by group.

    Attributes:
        baselines: A `Baseline` for each group.
        scores: A `Lean` for each word and each set in each group.
        differences: A `Difference` for each two groups; for periods, each against the first.
        trends: A `Trend` for each word and set, if the groups are periods or numbers.
        weat: A `GroupWeat` for each group, if there are exactly two sets.
        coefficients: A `Coefficient` for each word or set and each term of a formula.
        fitted: A `Fitted` lean for each word or set at values of each covariate.
        baseline_coefficients: A `Coefficient` of each term for the uses of all words together.
        neighbours: A `Similarity` for each of a word's nearest words in each group.
        similarities: A `Similarity` to each word of `near` in each group.
        similarity_differences: A `Contrast` for each word of `near` between groups.
        contrasts: A `Contrast` for each of the words that most set two groups' uses apart.
        matches: A `Matched` for each word that a pattern or a list stands for.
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
    coefficients: Sequence[Coefficient] = ()
    fitted: Sequence[Fitted] = ()
    baseline_coefficients: Sequence[Coefficient] = ()
    neighbours: Sequence[Similarity] = ()
    similarities: Sequence[Similarity] = ()
    similarity_differences: Sequence[Contrast] = ()
    contrasts: Sequence[Contrast] = ()
    # With a formula: each covariate's kind and its value in each document, and each one's baseline.
    _covariates: Mapping[str, tuple[str, Array]] = MappingProxyType({})
    _expected: Array | None = None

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
        if setup.covariates is not None:
            codings = setup.covariates.codings.items()
            self._covariates = {factor.name: (each.kind, each.cells) for factor, each in codings}

    def __repr__(self) -> str:
        words = plural(len({row.word for table in self._main_tables for row in table}), "word")
        return f"<firth.Measurement: {words} in {plural(len(self.groups), 'group')}>"

    @property
    def times(self) -> list[float] | None:
        """The middle of each group's years or numbers, or None if the groups are only names."""
        return self._grouping.middles()

    @property
    def _main_tables(self) -> list[Sequence[Any]]:
        return [self.scores, self.coefficients, self.similarities, self.neighbours]

    def holds_dates(self, covariate: str | None = None) -> bool:
        """Whether `times`, or a covariate's fitted values, are dates that are given in years."""
        kind = self._covariates[covariate][0] if covariate else self._grouping.time_kind
        return kind == "dates"

    def layout(self) -> Layout:
        yield self._details(angle=self.angle, second=None)
        yield ResultTable("groups", self.groups)
        yield " ".join(self.notes)
        yield from matches_named(self.matches)
        if self.poles:
            yield from self._along_axis("")
        if self.second:
            yield from self.second._along_axis("second.")
            yield f"The angle between the two axes is {self.angle:.0f} degrees."
        yield from self._nearness()

    def _nearness(self) -> Layout:
        net, hidden = ("", ["raw"]) if self._raw else (", net of the baseline", [])
        cosines = f"mean cosines{net}, with 95% intervals"
        apart = (
            "The near words that most set groups apart, with intervals that allow for that choice"
        )
        for name, title, kind in (
            ("similarities", f"Similarities: {cosines}", Similarity),
            ("similarity_differences", "Differences of those similarities", Contrast),
            ("neighbours", f"Neighbours: {cosines}", Similarity),
            ("contrasts", apart, Contrast),
        ):
            main = kind is Similarity and not self.poles
            yield ResultTable(name, getattr(self, name), title, main, hidden=hidden, kind=kind)

    def _along_axis(self, prefix: str) -> Layout:
        hidden = ["se"] if self.settings["sets"] else ["se", "kind"]
        yield from (self._by_formula if self._covariates else self._by_group)(prefix, hidden)
        title = "The poles: mean cosines within and across them"
        yield ResultTable(f"{prefix}poles", self.poles, title)
        title, turns = "The axis without each seed word", {"turn": ".1f"}
        tested = [seed for seed in self.seeds if seed.turn is not None]
        yield ResultTable(f"{prefix}seeds", self.seeds, title, formats=turns, excerpt=tested)
        if WHOLE_DOCUMENTS in self._per_use:
            yield ResultTable(f"{prefix}documents", self._documents(), None)
        yield ResultTable(f"{prefix}uses", self._uses)

    @property
    def _ends(self) -> str:
        low, high = (listed(pole.words, 4) for pole in self.poles)
        return f"from {low} (-) to {high} (+)"

    def _by_formula(self, prefix: str, hidden: list[str]) -> Layout:
        slopes = dict.fromkeys(["estimate", "low", "high"], ".3g")
        yield ResultTable(
            f"{prefix}baseline_coefficients",
            self.baseline_coefficients,
            "Baselines: how each term moves the lean of all words",
            formats=slopes,
            hidden=["word", "se", "uses", "kind"],
            kind=Coefficient,
        )
        kind = "Raw leans" if self._raw else "Leans net of the baseline"
        title = f"{kind} {self._ends}: each term with the others held equal"
        yield ResultTable(
            f"{prefix}coefficients",
            self.coefficients,
            title,
            not prefix,
            formats=slopes,
            hidden=hidden,
        )
        title, shown = "Fitted leans, with 95% intervals", [*_at_the_ends(self.fitted)]
        yield ResultTable(f"{prefix}fitted", self.fitted, title, hidden=hidden, excerpt=shown)

    def _by_group(self, prefix: str, hidden: list[str]) -> Layout:
        settings = self.settings
        title = f"Baselines: the lean of all words {self._ends}"
        yield ResultTable(f"{prefix}baselines", self.baselines, title, kind=Baseline)
        if WHOLE_DOCUMENTS in self._per_use:
            title = f"The documents' mean lean {self._ends}, with 95% intervals"
        else:
            yield self._drift()
            title = (
                f"{'Raw leans' if self._raw else 'Leans net of the baseline'}, with 95% intervals"
            )
        yield ResultTable(f"{prefix}scores", self.scores, title, main=not prefix, hidden=hidden)
        yield ResultTable(
            f"{prefix}differences", self.differences, "Differences", hidden=hidden, kind=Difference
        )
        in_years = (
            settings["period"] or settings["breaks"]
        ) and self._grouping.time_kind != "numbers"
        step = "year" if in_years else settings["by"]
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
        baselines = {at: each.estimate for at, each in enumerate(self.baselines)}

        def baseline(document: int) -> float | None:
            if self._expected is None:
                return baselines.get(self._grouping.members[document])
            return float(self._expected[document])

        return [
            self._described({"word": word}, document, lean=lean, baseline=baseline(document))
            for word, each in self._per_use.items()
            for document, lean in zip(each.documents.tolist(), each.leans.tolist(), strict=True)
        ]

    def _documents(self) -> list[Row]:
        """One that has no known word has no lean."""
        documents, leans = self._per_use[WHOLE_DOCUMENTS]
        known = dict(zip(documents.tolist(), leans.tolist(), strict=True))
        inside = np.flatnonzero(self._grouping.members >= 0).tolist()
        return [self._described({}, document, lean=known.get(document)) for document in inside]

    def _described(self, row: dict[str, Any], document: int, **figures: float | None) -> Row:
        grouping = self._grouping
        row["group"] = grouping.groups[grouping.members[document]].name
        row |= {"unit": int(grouping.clusters[document]), "id": self._ids[document]}
        row["time"] = None if grouping.times is None else float(grouping.times[document])
        row |= figures
        if grouping.weights is not None:
            row["weight"] = float(grouping.weights[document])
        if self._covariates:
            del row["group"], row["time"]
        for name, (_, cells) in self._covariates.items():
            row[name + "_" * (name in row)] = cells.item(document)
        return row


def _at_the_ends(fitted: Sequence[Fitted]) -> Iterator[Fitted]:
    """Every category, and of a number only its least and its greatest value."""
    for _, line in groupby(fitted, lambda each: (each.word, each.covariate, each.group)):
        first, *rest = line
        yield from [first, *(rest if isinstance(first.value, str) else rest[-1:])]
