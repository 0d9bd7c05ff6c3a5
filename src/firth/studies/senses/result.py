"""The results of `senses`."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import plural
from firth.results.contract import Answers
from firth.results.layout import Heading, Layout, ResultTable, Row
from firth.results.matches import matches_named
from firth.results.rows import Line, Neighbour
from firth.studies.corpus.groups import Group
from firth.studies.corpus.uses import Uses
from firth.studies.evidence import Distinctive, described
from firth.studies.result import StudyResult
from firth.studies.setups import Setup


class Sense(NamedTuple):
    """A cluster of a word's uses. The commonest is number 1.

    `neighbours` are words that are used as this sense is. `contexts` are found with it more than
    with the other senses or, if there are none, with other words.
    """

    number: int
    share: float
    uses: int
    neighbours: list[Neighbour]
    contexts: list[Distinctive]
    lines: list[Line]


class SenseShare(NamedTuple):
    """A sense's share of the word's uses in one group, and its 95% interval."""

    sense: int
    group: str
    share: float | None
    low: float | None
    high: float | None
    uses: int


class SenseUse(NamedTuple):
    """One use. `margin` is how much nearer it is to its sense than to the next.

    A use with no known word in its window has no sense. A `copy` is in text that repeats exactly,
    and counts toward no share.
    """

    sense: int | None
    margin: float | None
    group: str
    copy: bool
    id: str
    left: str
    word: str
    right: str


class _Labelled(NamedTuple):
    """For each use: its position and group, whether it is no copy, its sense from 0, and margin."""

    positions: Array
    groups: Array
    original: Array
    labels: Array
    margins: Array


class Senses(StudyResult):
    """A word's uses, clustered. `firth.senses` makes it.

    Attributes:
        word: The word, as the text spells it.
        senses: A `Sense` for each cluster, the commonest first.
        shares: With several groups, a `SenseShare` for each sense in each.
        matches: A `Matched` for each word that a pattern or a list stands for.
        groups: The name and size of each group.
    """

    _weighted = False

    def __init__(
        self, setup: Setup, uses: Uses, word: str, settings: dict[str, Any], labelled: _Labelled
    ):
        super().__init__(setup, settings)
        self.word, self._uses, self._labelled = word, uses, labelled
        self.groups: list[Group] = list(setup.grouping.groups)
        self.senses: list[Sense] = Answers()
        self.shares: list[SenseShare] = Answers()

    def __repr__(self) -> str:
        return f"<firth.Senses: {self.summary()}>"

    def summary(self) -> str:
        """A sentence or two on the senses, and on any uses that have no part in them."""
        _, _, original, labels, _ = self._labelled
        counted = plural(sum(sense.uses for sense in self.senses), "use")
        aside = {
            "in exact copies of other text": np.count_nonzero(~original),
            "with no known word near": np.count_nonzero(original & (labels < 0)),
        }
        rest = " and ".join(f"{int(number):,} {why}" for why, number in aside.items() if number)
        # A number that was asked for is no finding about the word.
        asked = "is split into" if len(self.senses) > 1 else "is taken as"
        verb = "has" if self.settings["senses"] is None else asked
        found = f"{self.word!r:.60} {verb} {plural(len(self.senses), 'sense')} among {counted}."
        return f"{found} Set aside: {rest}." if rest else found

    @cached_property
    def uses(self) -> list[SenseUse]:
        """Every use with its sense and its line, in the order of the text."""
        rows = zip(*(each.tolist() for each in self._labelled), strict=True)
        return Answers(
            SenseUse(
                None if label < 0 else label + 1,
                None if np.isnan(margin) else margin,
                self.groups[group].name,
                not original,
                *self._uses.line(position),
            )
            for position, group, original, label, margin in rows
        )

    def layout(self) -> Layout:
        yield self._details(word=self.word)
        yield ResultTable("groups", self.groups)
        yield " ".join([self.summary(), *(self.notes if self.shares else [])])
        yield from matches_named(self.matches)
        yield ResultTable("senses", self.senses, None, main=True, flat=_flat)
        for sense in self.senses:
            yield Heading(f"Sense {sense.number}: {sense.share:.0%}, {plural(sense.uses, 'use')}")
            yield from described(sense, "none")
        title = f"Shares in each group, with 95% intervals by {self.unit}"
        shares = dict.fromkeys(["share", "low", "high"], ".1%")
        yield ResultTable("shares", self.shares, title, formats=shares, kind=SenseShare)
        yield ResultTable("uses", lambda: self.uses)


def _flat(sense: Sense) -> Row:
    """In a table, a list holds only its words."""
    return sense._asdict() | {
        "neighbours": [each.word for each in sense.neighbours],
        "contexts": [each.context for each in sense.contexts],
        "lines": " | ".join(" ".join(line[1:]).strip() for line in sense.lines),
    }
