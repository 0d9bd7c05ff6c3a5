"""How often each unit of each group has some words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from firth.engines.arrays import Array
from firth.studies.corpus.targets import Target
from firth.studies.frequency.overdispersion import Bundles
from firth.studies.setups import FrequencySetup

# More units than this on one side are added up in bundles.
_MOST_BUNDLES = 60
PER_MILLION = 1e6


class Tallies:
    """`by_document` has a row for each document and a column for each word.

    A unit with text in several groups has a part in each, and its copies there are a further part.
    """

    def __init__(self, setup: FrequencySetup, by_document: "csr_array[Any]"):
        grouping, sizes = setup.grouping, setup.text.sizes
        inside = np.flatnonzero(grouping.members >= 0)
        self._groups = np.repeat(np.arange(len(setup.names)), np.diff(grouping.starts))
        self._original, weights = grouping.original, np.ones(len(inside))
        shape, places = (len(self._groups), len(sizes)), (grouping.units[inside], inside)
        summing = csr_array((weights, places), shape)
        self._plain = self._weighted = csr_array(summing @ by_document), summing @ sizes
        if grouping.weights is not None:
            # On this scale, a weighted count varies as much as a plain one of its size.
            weights = grouping.weights[inside]
            weights = weights * (weights @ sizes[inside]) / (np.square(weights) @ sizes[inside])
            summing = csr_array((weights, places), shape)
            self._weighted = csr_array(summing @ by_document), summing @ sizes

    def totals(self, groups: Sequence[int], *, weighted: bool = False) -> tuple[Array, float]:
        """Each word's count in these groups, and their tokens."""
        counts, tokens = self._weighted if weighted else self._plain
        inside = np.isin(self._groups, groups) * 1.0
        return np.asarray(inside @ counts), float(inside @ tokens)

    def bundles(self, groups: Sequence[int]) -> Bundles:
        """Of the units of these groups, without copies. They are dealt out in order of size."""
        (counts, tokens), parts = self._weighted, self._parts(groups)
        parts = parts[np.argsort(-tokens[parts], kind="stable")]
        slots = np.arange(len(parts)) % _MOST_BUNDLES
        shape = min(len(parts), _MOST_BUNDLES), len(tokens)
        sums = (csr_array((np.ones(len(parts)), (slots, parts)), shape) @ counts).toarray()
        sizes, squares = (np.bincount(slots, tokens[parts] ** power) for power in (1, 2))
        return Bundles(np.ascontiguousarray(sums.T), sizes, np.square(sizes) / squares)

    def spread(self, group: int) -> tuple[Array, Array]:
        """For each word: the group's units that have it, and its deviation of proportions there."""
        (counts, tokens), parts = self._plain, self._parts([group])
        cells, size = counts[parts].tocoo(), counts.shape[1]
        shares = cells.data / np.bincount(cells.col, cells.data, size)[cells.col]
        beyond = (shares - tokens[parts][cells.row] / tokens[parts].sum()).clip(0)
        return np.bincount(cells.col, minlength=size), np.bincount(cells.col, beyond, size)

    def _parts(self, groups: Sequence[int]) -> Array:
        return np.flatnonzero(np.isin(self._groups, groups) & self._original)


def of_targets(setup: FrequencySetup, targets: Sequence[Target]) -> "csr_array[Any]":
    """How often each document has each of these."""
    documents = [setup.uses.documents_of(target.positions) for target in targets]
    columns = np.repeat(np.arange(len(targets)), list(map(len, documents)))
    cells = np.ones(len(columns)), (np.concatenate(documents), columns)
    return csr_array(cells, (len(setup.text.sizes), len(targets)))
