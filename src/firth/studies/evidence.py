"""What a word's uses in each group look like."""

from typing import Any, NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.engines.top import best
from firth.results.contract import Answers
from firth.results.layout import Layout, Quotation
from firth.results.rows import Line, Neighbour
from firth.studies.corpus.targets import Target
from firth.studies.corpus.uses import Uses
from firth.weighting.association import log_likelihood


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

    _own_rows: Array | None = None

    def __init__(self, uses: Uses, names: list[str], rows: Array, means: Array):
        self._uses, self._names, self._rows, self._means = uses, names, rows, means
        self._directions: dict[int, Array] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_directions": {}}

    def with_target(self, uses: Uses, target: Target, means: Array) -> "EvidenceFinder":
        """One that also has a pattern, a phrase or a list, whose uses and means these are."""
        rows, every = np.append(self._rows, target.row), np.concatenate([self._means, means[None]])
        finder = EvidenceFinder(uses, self._names, rows, every)
        finder._own_rows = target.own_rows
        return finder

    def evidence(self, row: int, n: int) -> list[Evidence]:
        place = int(np.searchsorted(self._rows, row))
        positions, units, groups = self._uses.find(row)
        seen, distinct = np.bincount(groups, minlength=len(self._names)), self._uses.original[units]
        positions, groups, found = positions[distinct], groups[distinct], Answers[Evidence]()
        means = self._means[place, :, : self._uses.dim]
        for group, name in enumerate(self._names):
            own, compared = positions[groups == group], not np.isnan(means[group, 0])
            others = np.nanmean(np.delete(means, group, axis=0), axis=0)
            mean = self._uses.add(own, np.zeros(len(own), np.int64), 1)[0][0, : self._uses.dim]
            neighbours = self._neighbours(place, group, n) if compared else []
            contexts = distinctive(self._uses, own, positions[groups != group], n)
            lines = self._uses.lines(own, mean / max(len(own), 1) - others)
            found.append(Evidence(name, int(seen[group]), neighbours, contexts, lines))
        return found

    def _neighbours(self, place: int, group: int, n: int) -> list[Neighbour]:
        """Words whose mean use in this group is nearest, apart from what the whole group shares."""
        if (means := self._directions.get(group)) is None:
            means = self._means[:, group] - np.nanmean(self._means[:, group], axis=0)
            means /= np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-20)
            self._directions[group] = means
        cosines = np.nan_to_num(np.einsum("ij,j->i", means, means[place]), nan=-np.inf)
        cosines[place], words = -np.inf, self._uses.vocabulary.words
        if self._own_rows is not None:
            cosines[np.isin(self._rows, self._own_rows)] = -np.inf
        return Answers(Neighbour(words[self._rows[at]], cosine) for at, cosine in best(cosines, n))


def described(found: Any, no_neighbours: str) -> Layout:
    """The `neighbours`, `contexts` and `lines` of a group's uses, or of a sense's."""
    yield "Neighbours: " + (", ".join(each.word for each in found.neighbours) or no_neighbours)
    contexts = (f"{c.context} {c.count:,}:{c.elsewhere:,}" for c in found.contexts)
    yield "Contexts (here:elsewhere): " + (", ".join(contexts) or "none stands out")
    yield from (Quotation(*line) for line in found.lines)


def distinctive(uses: Uses, own: Array, others: Array, n: int) -> list[Distinctive]:
    """The contexts that the uses at some positions have most beyond those at the others."""
    words = uses.vocabulary.words
    contexts, slots = np.unique(uses.contexts(own)[1], return_inverse=True)
    here = np.bincount(slots, minlength=len(contexts))
    elsewhere = np.bincount(uses.contexts(others)[1], minlength=len(words))[contexts]
    sizes = np.full(len(here), float(len(own))), here + elsewhere + 0.0, len(own) + len(others)
    ratios = log_likelihood(here + 0.0, *sizes)
    scores = np.where((ratios > 0) & (here > 1), ratios * uses.weights[contexts], -np.inf)
    return Answers(
        Distinctive(words[contexts[at]], int(here[at]), int(elsewhere[at]))
        for at, _ in best(scores, n)
    )
