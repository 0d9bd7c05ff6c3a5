"""Which words a group uses more often than the other groups do."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers, serial_blas
from firth.engines.top import check_n
from firth.errors import InputError, listed, plural, warn
from firth.results.contract import Answers
from firth.results.layout import Layout, ResultTable
from firth.results.matches import matches_named
from firth.studies.corpus.groups import Group
from firth.studies.corpus.targets import distinct, matches_of
from firth.studies.frequency import overdispersion
from firth.studies.frequency.overdispersion import Bundles
from firth.studies.frequency.tallies import PER_MILLION, Tallies, of_targets
from firth.studies.prepared import PreparedCorpus
from firth.studies.result import StudyResult
from firth.studies.setups import FrequencySetup
from firth.studies.significance import LEVEL, q_values
from firth.weighting.association import log_likelihood

_SHOWN, _NAMED, _WORDS_PER_TASK = 20, 10, 512
_FEWEST_UNITS = 4


class KeyWord(NamedTuple):
    """A word that one group uses more often than the others together do.

    Rates are per million tokens. `log_ratio` is the binary logarithm of the ratio of a typical
    unit's rates, so 1 means twice as often, and `raw` is that of the rates themselves, which one
    large unit can decide. A count of 0 is taken as a half. `low` and `high` bound the 95% interval
    of `log_ratio`. Those, p and q are None with too few units. `log_likelihood` is Dunning's,
    which takes every token as independent. `units` is the number of the group's units that have the
    word, and `dispersion` runs from 0, if it is spread evenly over them, toward 1, if one has it
    all.
    """

    word: str
    group: str
    rate: float
    rate_elsewhere: float
    log_ratio: float
    low: float | None
    high: float | None
    raw: float
    p: float | None
    q: float | None
    uses: int
    uses_elsewhere: int
    units: int
    dispersion: float
    log_likelihood: float


class Keyness(StudyResult):
    """Words ranked by how much more often each group uses them. `firth.keyness` makes it.

    Attributes:
        words: Each group's `KeyWord`s. Those with q under 0.05 come first, by the low end of their
            intervals, and then the rest by p.
        matches: A `Matched` for each word that a pattern or a list stands for.
        groups: The name and size of each group.
    """

    def __init__(self, setup: FrequencySetup, settings: dict[str, Any], words: list[KeyWord]):
        super().__init__(setup, settings)
        self._without("sentences")
        self.groups: list[Group] = list(setup.grouping.groups)
        places = {name: at for at, name in enumerate(setup.names)}
        ranked = sorted(words, key=lambda each: (places[each.group], *_rank(each)))
        self.words: list[KeyWord] = Answers(ranked)

    def __repr__(self) -> str:
        return f"<firth.Keyness: {plural(len(self.findings), 'key word')}>"

    @property
    def findings(self) -> list[KeyWord]:
        """Those with q under 0.05."""
        return Answers(filter(_is_finding, self.words))

    def summary(self) -> str:
        """A sentence on each group's key words, and one on the unit."""
        sentences = []
        for group in self.groups:
            own = [each.word for each in self.findings if each.group == group.name]
            named = f": {listed(own, _NAMED)}" if own else ""
            sentences.append(f"{group.name} has {plural(len(own), 'key word')}{named}.")
        return " ".join([*sentences, f"The false-discovery rate is {LEVEL:.0%}.", *self.notes])

    def first(self, n: int) -> list[KeyWord]:
        """Each group's first n words."""
        own = ([each for each in self.words if each.group == group.name] for group in self.groups)
        return Answers(each for words in own for each in words[: check_n(n)])

    def layout(self, n: int | None = None) -> Layout:
        """With `n`, it has only each group's first words."""
        yield self._details()
        yield ResultTable("groups", self.groups)
        yield from ("", self.summary())
        yield from matches_named(self.matches)
        formats = dict.fromkeys(["rate", "rate_elsewhere"], ",.1f")
        formats |= dict.fromkeys(["log_ratio", "low", "high", "raw", "dispersion"], ".2f")
        yield ResultTable(
            "words",
            self.first(n) if n else self.words,
            "Uses per million tokens, and the log ratio of a typical unit's rates with its 95% "
            "interval",
            main=True,
            formats=formats,
            hidden=["uses_elsewhere", "p"],
            excerpt=self.first(n or _SHOWN),
            kind=KeyWord,
        )


def _is_finding(word: KeyWord) -> bool:
    return word.q is not None and word.q < LEVEL


def _rank(word: KeyWord) -> tuple[bool, float, float]:
    order = -(word.low or 0) if _is_finding(word) else word.p or 0
    return not _is_finding(word), order, -word.log_likelihood


def find_key_words(corpus: PreparedCorpus, asked: list[str], min_uses: int) -> Keyness:
    every, setup = range(len(corpus.two_groups())), corpus.for_frequencies
    targets = distinct(setup.targets(asked).values())
    if targets:
        words, counts = [target.name for target in targets], of_targets(setup, targets)
    else:
        common = int(np.count_nonzero(setup.uses.totals >= min_uses))
        words, counts = setup.uses.vocabulary.words[:common], setup.uses.by_document(common)
    kept = np.flatnonzero((setup.grouping.members >= 0) * 1.0 @ counts >= min_uses)
    if not len(kept):
        which = "target" if targets else "word"
        raise InputError(f"No {which} occurs {plural(min_uses, 'time')}. Lower --min-uses.")
    # A target that the text lacks has been named already.
    if rare := [
        each.name for at, each in enumerate(targets) if at not in kept and each.positions.size
    ]:
        warn(f"Left out, with under {min_uses} uses: {listed(rare, 30)}. Lower --min-uses.")
    words, tallies = [words[at] for at in kept.tolist()], Tallies(setup, counts[:, kept])
    # Of two groups, one's test is the other's too.
    tested = every[:1] if len(every) == 2 else every
    with corpus.workers() as workers, serial_blas:
        sides = ([[at], [other for other in every if other != at]] for at in tested)
        tests = [_tests(list(map(tallies.bundles, each)), workers) for each in sides]
    p = np.array([each[0] for each in tests])
    q = p if np.isnan(p).any() else q_values(p.ravel()).reshape(p.shape)
    if np.isnan(p).any():
        warn(
            f"The unit is the {setup.units.name}, and there are too few for a test, so words are "
            f"ranked by their log-likelihood. {setup.units.advice}"
        )
    rows: list[KeyWord] = []
    for at in every:
        own = at % len(tests)
        fitted = tests[own][1:] if at == own else -tests[own][[1, 3, 2]]
        rows += _key_words(words, setup.names, at, tallies, fitted, p[own], q[own])
    result = Keyness(setup, {"targets": asked, "min_uses": min_uses}, rows)
    result.matches = matches_of(targets)
    return result


def _tests(sides: Sequence[Bundles], workers: Workers) -> Array:
    """For each word: p, and the first side's log ratio with the ends of its interval."""
    size = len(sides[0].counts)
    if sum(len(side.tokens) for side in sides) < _FEWEST_UNITS:
        return np.full((4, size), np.nan)

    def test(words: slice) -> Array:
        own = [side._replace(counts=side.counts[words]) for side in sides]
        fit = overdispersion.fit(own)
        return np.vstack([fit.p, overdispersion.log_ratio(own, fit)])

    return np.hstack(workers.map(test, spans(size, _WORDS_PER_TASK), "Testing"))


def _key_words(
    words: list[str],
    names: list[str],
    group: int,
    tallies: Tallies,
    fitted: Array,
    p: Array,
    q: Array,
) -> list[KeyWord]:
    sides = [group], [at for at in range(len(names)) if at != group]
    (here, tokens), (elsewhere, rest) = map(tallies.totals, sides)
    weighted = [tallies.totals(side, weighted=True) for side in sides]
    rates = [seen / size * PER_MILLION for seen, size in weighted]
    above, below = (np.where(seen > 0, seen, 0.5) / size for seen, size in weighted)
    raw, (units, dispersion) = np.log2(above / below), tallies.spread(group)
    ratios = np.where(np.isnan(fitted[0]), raw, fitted[0])
    dunning = log_likelihood(here, np.full(len(here), tokens), here + elsewhere, tokens + rest)
    # Where the test cannot tell, the plain rates say whose word it is, or else it is the first's.
    lead = np.where(p < LEVEL, ratios, raw)
    shown = np.flatnonzero((lead > 0) | ((lead == 0) & (group == 0)))
    tested = *fitted[1:], raw, p, q
    columns = [*rates, ratios, *(np.where(np.isnan(each), np.array(None), each) for each in tested)]
    columns += [here.astype(int), elsewhere.astype(int), units, dispersion, dunning]
    rows = zip(shown.tolist(), *(each[shown].tolist() for each in columns), strict=True)
    return [KeyWord(words[at], names[group], *figures) for at, *figures in rows]
