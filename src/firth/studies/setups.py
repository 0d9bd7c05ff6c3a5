"""The units, groups and uses from which one kind of estimate is made."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Protocol, TypeVar, cast

import numpy as np

from firth.engines.arrays import Array
from firth.engines.threads import Workers, serial_blas
from firth.studies.corpus import designs
from firth.studies.corpus.formula import Covariates
from firth.studies.corpus.groups import Grouping, Sorting, grouping_of
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.occurrences import Occurrences
from firth.studies.corpus.spaces import every_word
from firth.studies.corpus.targets import Target, find_targets, whole_documents
from firth.studies.corpus.uses import Uses
from firth.studies.units.bursts import Bursts
from firth.studies.units.choosing import Units
from firth.studies.units.dependence import Dependence

T = TypeVar("T")

SHORTENED = "Lines are shorter in some groups, so contexts in the others were shortened to match."


class Prepared(Protocol):
    """What a set-up needs of a `PreparedCorpus`."""

    text: Labelled
    settings: dict[str, Any]

    @property
    def uses(self) -> Uses: ...

    def workers(self) -> Workers: ...


class BaseSetup:
    """Documents in groups and units.

    Attributes:
        notes: A sentence on the unit, and one on each further way in which the text was treated.
    """

    uses: Occurrences
    grouping: Grouping
    notes: list[str]

    def __init__(self, corpus: Prepared, sorting: Sorting):
        self.corpus, self.text, self.names = corpus, corpus.text, sorting.names
        self.units = Units(self.text, sorting.members)
        self._kept: dict[object, tuple[object, Any]] = {}

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords that would repeat it."""
        return self.corpus.settings | self.uses.vocabulary.tokenizer.as_dict()

    def kept(self, make: Callable[..., T], *settings: object) -> T:
        """`make(self, *settings)`, which is kept until a question needs it with other settings."""
        if make not in self._kept or self._kept[make][0] != settings:
            self._kept[make] = settings, make(self, *settings)
        return cast(T, self._kept[make][1])

    def targets(self, typed: Sequence[str], *, required: bool = True) -> dict[str, Target]:
        return find_targets(self.uses, self.grouping.members, typed, required)


class FrequencySetup(BaseSetup):
    """For how often words are used. It needs no space, and its units follow words' bursts."""

    def __init__(self, corpus: Prepared, sorting: Sorting):
        super().__init__(corpus, sorting)
        text, units = self.text, self.units
        with corpus.workers() as workers:
            self.uses = uses = Occurrences(text, every_word(text.documents.tokens), workers)
        if text.may_choose:
            design, members = designs.of_groups(sorting._replace(times=None)), sorting.members
            with serial_blas:
                units.choose(
                    uses, design, lambda own: Bursts(uses, members, text.sizes, own).growth
                )
        self.grouping = grouping_of(sorting, units.numbers, units.copied, text)
        self.notes = units.notes

    @property
    def settings(self) -> dict[str, Any]:
        of_space = "using", "dim", "window", "min_count"
        return {name: each for name, each in super().settings.items() if name not in of_space}


class Setup(BaseSetup):
    """For how words are used.

    Attributes:
        covariates: What a formula makes of the documents, if there is one.
        runs: If the units are runs, the run of each of the smaller units that `uses` has.
    """

    uses: Uses

    def __init__(
        self,
        corpus: Prepared,
        sorting: Sorting,
        design: designs.Design,
        covariates: Covariates | None = None,
        *,
        matched: bool = False,
        choose_unit: bool = True,
    ):
        super().__init__(corpus, sorting)
        self.design, self.covariates, units = design, covariates, self.units
        self.columns = covariates.columns if covariates else []
        self.uses = uses = copy(corpus.uses)
        shortened = matched and len(self.names) > 1 and uses.match_lines(sorting.members)
        if self.text.may_choose and choose_unit:
            with serial_blas:
                units.choose(uses, design, lambda own: Dependence(uses, design, own).growth)
        self.grouping = finer = grouping_of(sorting, units.numbers, units.copied, self.text)
        self.runs = None
        if units.within_runs is not None:
            finer = grouping_of(sorting, units.within_runs, units.copied, self.text)
            self.runs = np.zeros(len(finer.original) + 1, np.int64)
            self.runs[finer.units] = self.grouping.units
        uses.sort_by(finer)
        self.notes = units.notes + [SHORTENED] * shortened

    @property
    def settings(self) -> dict[str, Any]:
        return super().settings | ({} if self.corpus.settings["using"] else {"dim": self.uses.dim})

    def whole_documents(self) -> Target:
        return whole_documents(self.uses, self.grouping.members, self.text.lengths)

    def group_means(self, uses: Uses, positions: Array) -> tuple[Array, Array]:
        """The mean of these uses in each group, or NaN, and the number that have contexts."""
        documents, members, size = (
            uses.documents_of(positions),
            self.grouping.members,
            len(self.names),
        )
        if self.grouping.weights is None:
            sums, seen = uses.add(positions, members[documents], size)
            return sums[:, : uses.dim] / np.where(seen, seen, np.nan)[:, None], seen
        documents, means, counts = uses.means_by(positions, documents)
        groups, weights = members[documents], counts * self.grouping.weights[documents]
        np.add.at(sums := np.zeros((size, uses.dim)), groups, means * weights[:, None])
        totals = np.bincount(groups, weights, size)
        return sums / np.where(totals, totals, np.nan)[:, None], np.bincount(groups, counts, size)
