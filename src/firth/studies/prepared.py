"""A corpus that is read and embedded once, and set up for each kind of question."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

import numpy as np

from firth.api.signatures import CorpusLike
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers, serial_blas
from firth.errors import InputError, SettingError
from firth.models.base import Model
from firth.settings import Options, Reading, Running, Studying, check_number
from firth.settings.comparing import CHOSEN_UNIT
from firth.studies.corpus import designs, formula
from firth.studies.corpus.groups import Sorting, grouping_of, one_group, sort_documents
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.uses import Uses, every_word, space_of
from firth.studies.units.choosing import Units

T = TypeVar("T")
Corpora = CorpusLike | Mapping[str, CorpusLike]

# A space that is given must have this share of the text's tokens.
_LEAST_KNOWN = 0.2

# Each set-up holds a number for every token, so only those of the latest formulas are kept.
_FORMULAS_KEPT = 4

_SHORTENED = "Lines are shorter in some groups, so contexts in the others were shortened to match."


class PreparedCorpus:
    """The text is read at once. Everything else is made when a question first needs it.

    Args:
        using: The model that gives the space. By default one is trained on the text.
        path: Where that model is saved, if it was named so.
        covariates: The columns that formulas may name, or None for all.
        grouped: Whether a column or a field may make groups.

    Attributes:
        settings: The keywords that would prepare it again.
    """

    def __init__(
        self,
        corpora: Sequence[Corpora],
        options: Options,
        using: Model | None = None,
        *,
        path: str | None = None,
        groups: Iterable[object] = (),
        breaks: Iterable[int] = (),
        covariates: Sequence[str] | None = (),
        grouped: bool = True,
    ):
        self.options, self._using, own = options, using, options[Studying]
        self._chosen = [groups] if isinstance(groups, str) else list(map(str, groups))
        starts = breaks if isinstance(breaks, Iterable) else [breaks]
        self._breaks = [check_number("breaks", year, int) for year in starts]
        if own.period and self._breaks:
            raise SettingError("--period and --breaks each say where periods start. Give one.")
        if (own.period or self._breaks) and own.by is None and options[Reading].fields is None:
            raise SettingError("Periods need years. Say where they are with --by or --fields.")
        self._names = list(named := _named(corpora))
        with self.workers() as workers:
            self.text = Labelled(named, options, workers, study=own, covariates=covariates)
        self._by = self.text.by if grouped else None
        self.settings = own.as_dict() | {"by": self._by, "unit": own.unit or CHOSEN_UNIT}
        self.settings |= {"breaks": self._breaks, "groups": self._chosen}
        self.settings["using"] = None if using is None else path or "a model in memory"
        self.settings |= options[Reading].as_dict()
        if self._chosen:
            _ = self.sorting  # A misspelt group is refused at once.
        self.by_formula = lru_cache(_FORMULAS_KEPT)(self._by_formula)

    def workers(self) -> Workers:
        return Workers.of(self.options[Running])

    @cached_property
    def sorting(self) -> Sorting:
        period = self.options[Studying].period
        return sort_documents(self.text, self._names, self._by, self._chosen, period, self._breaks)

    def refuse_coded_groups(self) -> None:
        """Where the groups' numbers are taken as amounts, none may be a survey's code."""
        names, members, times = self.sorting
        if self._by and times is not None and not (self.settings["period"] or self._breaks):
            self.text.missing.refuse_codes(self._by, [names[at] for at in members[members >= 0]])

    @cached_property
    def space(self) -> Model:
        if self._using is not None:
            return self._using
        with self.workers() as workers:
            return space_of(self.text.documents.tokens, self.options[Studying], workers)

    @cached_property
    def uses(self) -> Uses:
        """Those of the words that are common enough for the space or, with `using`, of all."""
        if self._using is None:
            return self.uses_of(self.space.vocabulary)
        return self.uses_of(every_word(self.text.documents.tokens))

    def uses_of(self, vocabulary: Vocabulary) -> Uses:
        window, least = self.options[Studying].window, _LEAST_KNOWN * (self._using is not None)
        with self.workers() as workers:
            return Uses(self.text, vocabulary, self.space, window, workers, least)

    @cached_property
    def by_groups(self) -> "Setup":
        """For estimates within and between groups, whose contexts are made equally long."""
        return Setup(self, self.sorting, designs.of_groups(self.sorting), matched=True)

    @cached_property
    def for_senses(self) -> "Setup":
        """Senses have intervals only where there are groups, and otherwise need no unit."""
        grouped = len(self.sorting.names) > 1
        return Setup(self, self.sorting, designs.of_groups(self.sorting), choose_unit=grouped)

    def _by_formula(self, terms: tuple[formula.Term, ...]) -> "Setup":
        """Covariates take the place of groups, which only say which documents take part."""
        inside = self.sorting.members >= 0 if self._chosen else self.text.sizes > 0
        columns, used = formula.design(terms, self.text, inside)
        return Setup(self, one_group(used), designs.of_covariates(columns, used), columns)


class Setup:
    """The units, groups and uses from which one kind of estimate is made.

    Attributes:
        columns: What a formula makes of the covariates.
        runs: If the units are runs, the run of each of the smaller units that `uses` has.
        notes: A sentence on the unit, and one on each further way in which the text was treated.
    """

    def __init__(
        self,
        corpus: PreparedCorpus,
        sorting: Sorting,
        design: designs.Design,
        columns: Sequence[formula.Column] = (),
        *,
        matched: bool = False,
        choose_unit: bool = True,
    ):
        self.corpus, self.text, self.names = corpus, corpus.text, sorting.names
        self.design, self.columns = design, columns
        self.units = units = Units(self.text, sorting.members)
        self.uses = copy(corpus.uses)
        shortened = matched and len(self.names) > 1 and self.uses.match_lines(sorting.members)
        if self.text.may_choose and choose_unit:
            with serial_blas:
                units.choose(self.uses, design)
        self.grouping = grouping_of(sorting, units.numbers, units.copied, self.text.sizes)
        self._finer, self.runs = self.grouping, None
        if units.within_runs is not None:
            self._finer = grouping_of(sorting, units.within_runs, units.copied, self.text.sizes)
            self.runs = np.zeros(len(self._finer.original) + 1, np.int64)
            self.runs[self._finer.units] = self.grouping.units
        self.uses.sort_by(self._finer)
        self.notes = units.notes + [_SHORTENED] * shortened
        self._kept: dict[object, tuple[object, Any]] = {}

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords that would repeat it."""
        trained = {} if self.corpus.settings["using"] else {"dim": self.uses.dim}
        return self.corpus.settings | trained | self.uses.vocabulary.tokenizer.as_dict()

    def kept(self, make: Callable[..., T], *settings: object) -> T:
        """`make(self, *settings)`, which is kept until a question needs it with other settings."""
        if make not in self._kept or self._kept[make][0] != settings:
            self._kept[make] = settings, make(self, *settings)
        return cast(T, self._kept[make][1])

    def group_means(self, positions: Array) -> tuple[Array, Array]:
        """The mean of these uses in each group, or NaN, and the number that have contexts."""
        groups = self.grouping.members[self.uses.documents_of(positions)]
        sums, uses = self.uses.add(positions, groups, len(self.names))
        return sums[:, : self.uses.dim] / np.where(uses, uses, np.nan)[:, None], uses

    def with_words(self, words: Sequence[str]) -> "Setup":
        """Itself or, if the space left out some of these words as too rare, a copy that has them.

        A copy keeps one question's words from having any effect on the next one's answer.
        """
        if (vocabulary := self.uses.vocabulary_with(words)) is self.uses.vocabulary:
            return self
        wider = copy(self)
        wider.uses, wider._kept = self.corpus.uses_of(vocabulary), {}
        wider.uses.reach_as_in(self.uses)
        wider.uses.sort_by(self._finer)
        return wider


def _named(corpora: Sequence[Any]) -> dict[str, CorpusLike]:
    """A path is called by its last part if that is enough, and text in memory by its number."""
    if len(corpora) == 1 and isinstance(corpora[0], Mapping):
        return {str(name): corpus for name, corpus in corpora[0].items()}
    if not corpora:
        raise InputError("Give a corpus, or one for each group.")
    whole = [
        os.fspath(corpus).replace(os.sep, "/")
        if isinstance(corpus, str | os.PathLike)
        else f"corpus {number}"
        for number, corpus in enumerate(corpora, 1)
    ]
    short = [name.rstrip("/").rpartition("/")[2] for name in whole]
    counted = [f"{name} ({number})" for number, name in enumerate(short, 1)]
    names = next(each for each in (short, whole, counted) if len(set(each)) == len(corpora))
    return dict(zip(names, corpora, strict=True))
