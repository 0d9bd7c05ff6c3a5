"""What a word's uses in each group look like."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from firth.analysis.uses import Uses
from firth.data.answers import Answers, Line, Neighbour, best
from firth.engines.arrays import Array
from firth.text.documents import Documents
from firth.text.quoting import Quoter
from firth.weighting.association import log_likelihood

_LINES = 3
# Lines are chosen among this many uses, evenly spaced.
_CANDIDATES = 5000


class Distinctive(NamedTuple):
    """How many of a word's uses have this context in their window, in one group and the rest."""

    context: str
    count: int  # type: ignore[assignment]
    elsewhere: int


class Evidence(NamedTuple):
    """How one group uses a word: its neighbours, distinctive contexts and example lines."""

    group: str
    frequency: int
    neighbours: list[Neighbour]
    contexts: list[Distinctive]
    lines: list[Line]


class EvidenceFinder:
    """Finds what sets a word's uses in one group apart.

    `means` has each of `rows`' mean use in each group, and NaN where it was not compared.
    """

    def __init__(
        self, uses: Uses, documents: Documents, names: list[str], rows: Array, means: Array
    ):
        self._uses, self._documents, self._names = uses, documents, names
        self._rows, self._means = rows, means

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in self.__dict__.items() if name != "_quoter"}

    def evidence(self, row: int, n: int) -> list[Evidence]:
        place = int(np.searchsorted(self._rows, row))
        positions, units, groups = self._uses.find(row)
        seen, distinct = np.bincount(groups, minlength=len(self._names)), self._uses.original[units]
        positions, units, groups = positions[distinct], units[distinct], groups[distinct]
        tallies = [self._tally(positions[groups == g], row) for g in range(len(self._names))]
        everywhere, found = np.sum(tallies, axis=0), Answers[Evidence]()
        for group, name in enumerate(self._names):
            own, compared = groups == group, not np.isnan(self._means[place, group, 0])
            others = np.nanmean(np.delete(self._means[place], group, axis=0), axis=0)
            found.append(
                Evidence(
                    name,
                    int(seen[group]),
                    self._neighbours(place, group, n) if compared else [],
                    self._distinctive(tallies[group], everywhere, int(own.sum()), len(own), n),
                    self._lines(positions[own], units[own], others),
                )
            )
        return found

    def _neighbours(self, place: int, group: int, n: int) -> list[Neighbour]:
        """Words whose mean use in this group is nearest, apart from what the whole group shares."""
        means = self._means[:, group] - np.nanmean(self._means[:, group], axis=0)
        means /= np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-20)
        cosines = np.nan_to_num(np.einsum("ij,j->i", means, means[place]), nan=-np.inf)
        cosines[place], words = -np.inf, self._uses.vocabulary.words
        return Answers(Neighbour(words[self._rows[at]], cosine) for at, cosine in best(cosines, n))

    def _tally(self, positions: Array, row: int) -> Array:
        """For each word, the uses that have it in their window."""
        size, reach, sides = len(self._uses.vocabulary), np.arange(1, self._uses.window + 1), []
        for step in (-1, 1):
            side = self._uses.stream.take(positions[:, None] + step * reach, mode="clip")
            sides.append(np.where(np.logical_or.accumulate(side < 0, axis=1), size, side))
        windows = np.sort(np.hstack(sides), axis=1)
        distinct = windows[(np.diff(windows, prepend=-1) > 0) & (windows != row)]
        return np.bincount(distinct, minlength=size + 1)[:size]

    def _distinctive(
        self, here: Array, everywhere: Array, own: int, uses: int, n: int
    ) -> list[Distinctive]:
        ratios = log_likelihood(
            here.astype(float), np.full(len(here), float(own)), everywhere.astype(float), uses
        )
        scores = np.where((ratios > 0) & (here > 1), ratios * self._uses.weights, -np.inf)
        words = self._uses.vocabulary.words
        return Answers(
            Distinctive(words[at], int(here[at]), int(everywhere[at] - here[at]))
            for at, _ in best(scores, n)
        )

    def _lines(self, positions: Array, units: Array, others: Array) -> list[Line]:
        """The uses that lean furthest the way this group differs, from different units."""
        if not len(positions):
            return []
        step = -(-len(positions) // _CANDIDATES)
        positions, units = np.ascontiguousarray(positions[::step]), units[::step]
        vectors, _ = self._uses.add(positions, np.arange(len(positions)), len(positions))
        order = np.argsort(
            -np.einsum("ij,j->i", vectors, vectors.mean(axis=0) - others), kind="stable"
        )
        firsts = np.sort(np.unique(units[order], return_index=True)[1])
        chosen = order[firsts if len(firsts) >= _LINES else slice(None)][:_LINES]
        return Answers(self._quoter.line(position - 1) for position in positions[chosen].tolist())

    @cached_property
    def _quoter(self) -> Quoter:
        return Quoter(self._documents)
