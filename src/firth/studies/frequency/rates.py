"""How often each group uses a word, with intervals."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from firth.errors import InputError, plural
from firth.results.contract import Answers
from firth.results.layout import Layout, ResultTable
from firth.results.matches import matches_named
from firth.studies.corpus.groups import Group
from firth.studies.corpus.targets import distinct, matches_of
from firth.studies.frequency import overdispersion
from firth.studies.frequency.tallies import PER_MILLION, Tallies, of_targets
from firth.studies.prepared import PreparedCorpus
from firth.studies.result import StudyResult
from firth.studies.setups import FrequencySetup


class Rate(NamedTuple):
    """A word's uses per million tokens in one group, with the 95% interval.

    `units` is the number of the group's units that have the word. The interval is None unless some
    group has several units.
    """

    word: str
    group: str
    rate: float
    low: float | None
    high: float | None
    uses: int
    tokens: int
    units: int


class Rates(StudyResult):
    """Words' frequencies by group. `Study.rates` makes it.

    Attributes:
        rates: A `Rate` for each word in each group.
        matches: A `Matched` for each word that a pattern or a list stands for.
        groups: The name and size of each group.
        times: The middle of each group's years or numbers, or None if the groups are only names.
    """

    def __init__(self, setup: FrequencySetup, words: Sequence[str]):
        super().__init__(setup, {"words": list(words)})
        self.rates: list[Rate] = Answers()
        self.groups: list[Group] = list(setup.grouping.groups)
        self.times, self._kind = setup.grouping.middles(), setup.grouping.time_kind

    def __repr__(self) -> str:
        words = plural(len(self.rates) // len(self.groups), "word")
        return f"<firth.Rates: {words} in {plural(len(self.groups), 'group')}>"

    def holds_dates(self) -> bool:
        """Whether `times` are dates that are given in years."""
        return self._kind == "dates"

    def layout(self) -> Layout:
        yield self._details()
        yield ResultTable("groups", self.groups)
        yield " ".join(self.notes)
        yield from matches_named(self.matches)
        title = "Uses per million tokens, with 95% intervals"
        formats = dict.fromkeys(["rate", "low", "high"], ",.1f")
        yield ResultTable("rates", self.rates, title, main=True, formats=formats)


def find_rates(corpus: PreparedCorpus, words: list[str]) -> Rates:
    if not words:
        raise InputError("Name a word to count.")
    corpus.refuse_coded_groups()
    setup = corpus.for_frequencies
    targets, result = distinct(setup.targets(words).values()), Rates(setup, words)
    result.matches, tallies = matches_of(targets), Tallies(setup, of_targets(setup, targets))
    bundles = [tallies.bundles([at]) for at in range(len(setup.names))]
    several = any(len(each.tokens) > 1 for each in bundles)
    fit, columns = overdispersion.fit(bundles) if several else None, []
    for at, (group, own) in enumerate(zip(setup.grouping.groups, bundles, strict=True)):
        seen, tokens = tallies.totals([at], weighted=True)
        rates = seen / tokens * PER_MILLION
        ends: Any = np.full((2, len(targets)), None)
        if fit is not None:
            ends = np.array(overdispersion.limits(own, fit)) / own.tokens.sum() * PER_MILLION
            ends = np.minimum(ends[0], rates), np.maximum(ends[1], rates)
        uses, tokens_in = tallies.totals([at])[0].astype(int), np.full(len(targets), group.tokens)
        figures = (each.tolist() for each in (rates, *ends, uses, tokens_in, tallies.spread(at)[0]))
        columns.append([(group.name, *row) for row in zip(*figures, strict=True)])
    for target, rows in zip(targets, zip(*columns, strict=True), strict=True):
        result.rates += (Rate(target.name, *row) for row in rows)
    return result
