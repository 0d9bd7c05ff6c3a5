"""The independent units of a study: those that the user named, or those that the data show."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, plural
from firth.studies.corpus.designs import Design
from firth.studies.corpus.labels import DOCUMENT, FILE, Labelled
from firth.studies.corpus.occurrences import Occurrences
from firth.studies.corpus.values import tidy
from firth.studies.units.copies import originals
from firth.studies.units.dependence import Growth, GrowthOf
from firth.studies.units.runs import FEWEST_UNITS, Runs
from firth.studies.units.searches import joins_searches
from firth.studies.units.sections import sections_of
from firth.text.dates import NUMBER, YEARS
from firth.text.other_fields import Coded

# A test over many dimensions keeps its level only while the variance is right to about this much.
_TOLERANCE = 1.04
_STANDARD_ERRORS = 3
# Sections are made of about so many blocks, and told apart by so many common words.
_BLOCKS, _COMMON_WORDS = 1000, 500
_NUMERIC_WORTH = 0.8


class _Candidate(NamedTuple):
    """`numbers` has each document's unit, and `alike` says what would be alike if it mattered."""

    name: str
    numbers: Array
    alike: str
    label: Callable[[int], str]


class Units:
    """Each document's unit. Until `choose` is called, that is the named one or the smallest.

    Attributes:
        copied: Whether each document is in an exact copy of another unit.
        copies: The number of those copies.
        within_runs: If the units are runs, the number of what they are runs of, for each document.
    """

    def __init__(self, text: Labelled, members: Array):
        self._text, self._inside = text, members >= 0
        self._smallest = numbers = text.units()
        self._originals = originals(text, numbers, members)
        self.copied = self._originals != np.arange(len(numbers))
        self.copies = len(np.unique(numbers[self.copied]))
        self._counted = np.flatnonzero(self._inside & ~self.copied)
        self._chosen = _Candidate(text.unit, numbers, "", self._own_label)
        self.within_runs: Array | None = None
        self._why = "" if text.may_choose else ", as you asked"

    @property
    def name(self) -> str:
        return self._chosen.name

    @property
    def numbers(self) -> Array:
        """Each document's unit, or -1 if it takes no part. A copy is in its original's."""
        return np.where(self._inside, self._chosen.numbers[self._originals], -1)

    @property
    def notes(self) -> list[str]:
        """A sentence that says which unit it is and why, and one on any copies."""
        repeats = f"{plural(self.copies, self._text.unit)} repeat" + "s" * (self.copies == 1)
        copies = f"{repeats} another exactly. A copy counts as one unit with its original."
        return [f"The unit is the {self.name}{self._why}."] + [copies] * bool(self.copies)

    @property
    def advice(self) -> str:
        """A sentence on how to get more units. It never advises against what the data show."""
        if self._chosen.alike:
            return "Only text from more sources would help."
        if self.name == DOCUMENT:
            return "Add text, or split it into more documents."
        return "Add more, or pass --unit=document if documents are independent of each other."

    def label(self, number: int) -> str:
        """What to call one unit."""
        return self._chosen.label(number)

    def choose(
        self, uses: Occurrences, design: Design, measure: Callable[[Array], GrowthOf]
    ) -> None:
        """Take a column if its documents hang together, and then runs if neighbours still do.

        `measure` gets each document's smallest unit, and gives what judges larger ones.
        """
        smallest = self._chosen
        if self._count(smallest) <= FEWEST_UNITS:
            self._why = f", since there are too few {self.name}s to look for a larger one"
            return
        growth_of = measure(np.where(self.copied, -1, self.numbers))

        def take_best(candidates: Iterator[_Candidate], now: float) -> float:
            """Take the smallest past which the variance stops growing, and return its growth."""
            found = [
                (each, growth)
                for each in candidates
                if _exceeds(growth := growth_of(each.numbers), now)
                and not joins_searches(uses, self._counted, each.numbers, design.members)
            ]
            if found:
                # The largest units have the noisiest growth, and get the benefit of the doubt.
                most = max(found, key=lambda pair: sum(pair[1]))
                enough = [pair for pair in found if pair[1].ratio * _TOLERANCE >= sum(most[1])]
                self._chosen, (now, _) = max([most, *enough], key=lambda pair: self._worth(pair[0]))
            return now

        ratio = take_best(self._columns(design.members), 1.0)
        # Two samples of one text, each in its order, drift together, so no difference feels it.
        parallel = design.tested.start > 0 and self._chosen is smallest and self._text.corpus.any()
        if not parallel or _exceeds(growth_of(self._side_by_side()), ratio, surely=False):
            before, numbers = self._chosen, self.numbers
            ratio = take_best(self._runs(uses, design.members), ratio)
            self.within_runs = None if self._chosen is before else numbers
        if self._chosen is smallest:
            self._why = ", since no column and no run of neighbours calls for a larger one"
        else:
            self._why = (
                f", since {self._chosen.alike}: errors by {smallest.name} would be "
                f"{1 - ratio**-0.5:.0%} too small"
            )

    def _side_by_side(self) -> Array:
        """Units that each hold the same part of every corpus, such as its first tenth."""
        corpus = self._text.corpus
        firsts = np.searchsorted(corpus, np.arange(corpus[-1] + 2))
        starts = np.maximum.accumulate(
            np.where(np.diff(self._smallest, prepend=-1), np.arange(len(corpus)), 0)
        )
        return np.asarray((starts - firsts[corpus]) * FEWEST_UNITS // np.diff(firsts)[corpus])

    def _columns(self, members: Array) -> Iterator[_Candidate]:
        """Each column that joins some of the present units, and leaves enough."""
        text, present = self._text, self._chosen
        columns = dict(self._text.every_column)
        if present.name == DOCUMENT:
            columns.setdefault(FILE, self._files())
        for name, (values, codes) in columns.items():
            blank = np.isin([tidy(value) for value in values], [*text.missing.marks(name)])[codes]
            numbers = np.where(blank, len(values) + present.numbers, codes)
            candidate = _Candidate(
                name,
                numbers,
                f"{text.unit}s with the same {name} are alike",
                lambda at, known=values: (  # type: ignore[misc]
                    known[at] if at < len(known) else present.label(at - len(known))
                ),
            )
            size = self._count(candidate)
            joins = size < self._count(present) == self._count(present, numbers)
            if joins and self._leaves_enough(candidate, size, members):
                yield candidate

    def _leaves_enough(self, candidate: _Candidate, size: int, members: Array) -> bool:
        """Whether a column's `size` values can be units.

        If each lies in one group, the groups are made of them, so they count however few they are,
        unless they are the groups under another name. A few values that span the groups, or one
        that holds most of the text, are a covariate such as gender or language.
        """
        cells, groups = self._count(candidate, members), int(members.max()) + 1
        tokens = np.bincount(candidate.numbers[self._counted], self._text.sizes[self._counted])
        # This is Kish's effective number.
        effective = tokens.sum() ** 2 / np.square(tokens).sum()
        if cells == size and groups > 1:
            return bool(size >= 2 * groups and effective > groups)
        return bool(size >= FEWEST_UNITS and cells >= 2 * groups and effective >= FEWEST_UNITS / 2)

    def _runs(self, uses: Occurrences, members: Array) -> Iterator[_Candidate]:
        """Runs of the present units, in the order of the input and in that of time."""
        present = self._chosen
        firsts = np.sort(np.unique(present.numbers[self._counted], return_index=True)[1])
        orders = {"": self._counted[firsts]}
        for name, years in self._years(orders[""]):
            if (np.diff(years) < 0).any():
                orders[f" by {name}"] = orders[""][np.argsort(years, kind="stable")]
                break
        noun = f"{present.name}s"
        if present.name not in (DOCUMENT, FILE):
            noun = f"values of {present.name}"
        tokens = np.bincount(present.numbers[self._counted], self._text.sizes[self._counted])
        for how, documents in orders.items():
            units, groups = present.numbers[documents], members[documents]
            groups = np.unique(groups, return_inverse=True)[1]

            def candidate(
                runs: Array, about: str = "", units: Array = units, how: str = how
            ) -> _Candidate:
                numbers = np.zeros(present.numbers.max() + 1, np.int64)
                numbers[units] = runs
                return _Candidate(
                    f"run of {about}{round(len(runs) / (runs[-1] + 1)):,} {noun}{how}",
                    numbers[present.numbers],
                    f"neighbouring {noun} are alike",
                    lambda at: " to ".join(
                        map(present.label, dict.fromkeys(units[runs == at][[0, -1]].tolist()))
                    ),
                )

            runs = Runs(groups, tokens[units])
            yield from (candidate(runs.of_length(length)) for length in runs.lengths())
            # Among a few units, joining the most alike would itself make the variance grow.
            if len(units) <= _BLOCKS:
                continue
            blocks = runs.of_length(runs.total / _BLOCKS)
            numbers = np.where(self._inside & ~self.copied, candidate(blocks).numbers, -1)
            owners = groups[np.unique(blocks, return_index=True)[1]]
            for sections in sections_of(uses.tallies(numbers, _COMMON_WORDS), owners):
                if sections[-1] + 1 >= runs.total / runs.longest:
                    yield candidate(sections[blocks], "about ")

    def _years(self, documents: Array) -> Iterator[tuple[str, Array]]:
        """Each column that holds years or dates, with the year of each of these documents."""
        for name, (values, codes) in self._text.every_column.items():
            used, slots = np.unique(codes[documents], return_inverse=True)
            dates, years = self._text.dates(name), []
            # A column that nobody named must not stop the study by being ambiguous.
            with suppress(InputError):
                for code in used.tolist():
                    if not (date := dates.read(tidy(values[code]))) or date[0] not in YEARS:
                        break
                    years.append(date[0])
            if len(years) == len(used):
                yield name, np.array(years)[slots]

    def _files(self) -> Coded:
        codes, sources = self._text.files(), self._text.documents.sources
        return Coded([sources[at] for at in np.unique(codes, return_index=True)[1]], codes)

    def _own_label(self, number: int) -> str:
        text, first = self._text, int(np.argmax(self._smallest == number))
        named = {DOCUMENT: text.documents.ids, FILE: text.documents.sources}
        return (named.get(text.unit) or text.values(text.unit))[first]

    def _worth(self, candidate: _Candidate) -> float:
        """More units are better, but a speaker is preferred to that speaker's score."""
        numeric = candidate.name in self._text.every_column and NUMBER.fullmatch(candidate.label(0))
        return self._count(candidate) * (_NUMERIC_WORTH if numeric else 1)

    def _count(self, candidate: _Candidate, within: Array | None = None) -> int:
        """The number of its units, or of their parts `within` other numbers."""
        numbers = candidate.numbers[self._counted]
        if within is not None:
            numbers = numbers * (within.max() + 1) + within[self._counted]
        return len(np.unique(numbers))


def _exceeds(growth: Growth, ratio: float, *, surely: bool = True) -> bool:
    margin = _STANDARD_ERRORS * growth.error if surely else 0
    return growth.ratio > max(ratio * _TOLERANCE, ratio + margin)
