"""A corpus that is read and embedded once, and set up for each kind of question."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache
from typing import Any

from firth.api.signatures import CorpusLike
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, warn
from firth.formats.pretrained import Pretrained
from firth.models.base import Model
from firth.settings import Options, Reading, Running, Studying
from firth.settings.comparing import CHOSEN_UNIT
from firth.studies.corpus import designs, formula
from firth.studies.corpus.groups import (
    MAX_GROUPS,
    MAX_GROUPS_OF_RATES,
    Sorting,
    check_groups,
    one_group,
    sort_documents,
)
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.periods import checked_breaks
from firth.studies.corpus.spaces import every_word, pretrained_space, space_of
from firth.studies.corpus.uses import Uses
from firth.studies.setups import FrequencySetup, Setup

Breaks = Iterable[float | str | date]
Corpora = CorpusLike | Mapping[str, CorpusLike]

# A space that is given must have this share of the text's tokens.
_LEAST_KNOWN = 0.2

# Each set-up holds a number for every token, so only those of the latest formulas are kept.
_FORMULAS_KEPT = 4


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
        using: Model | Pretrained | None = None,
        *,
        path: str | None = None,
        groups: Iterable[object] = (),
        breaks: Breaks = (),
        covariates: Sequence[str] | None = (),
        grouped: bool = True,
    ):
        self.options, self._using, own = options, using, options[Studying]
        self._chosen = [groups] if isinstance(groups, str) else list(map(str, groups))
        self._breaks = checked_breaks(breaks)
        if own.period and self._breaks:
            raise SettingError("--period and --breaks each say where periods start. Give one.")
        if (own.period or self._breaks) and own.by is None and options[Reading].fields is None:
            raise SettingError("Periods need years. Say where they are with --by or --fields.")
        self._names = list(named := _named(corpora))
        with self.workers() as workers:
            self.text = Labelled(named, options, workers, study=own, covariates=covariates)
        self._by = self.text.by if grouped else []
        by = self._by if len(self._by) > 1 else next(iter(self._by), None)
        self.settings = own.as_dict() | {"by": by, "unit": own.unit or CHOSEN_UNIT}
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

    def warn_of_weights(self, question: str) -> None:
        if self.text.weights is not None:
            warn(f"{question} gives every document the same weight, whatever --weights says.")

    def refuse_coded_groups(self) -> None:
        """Where the groups' numbers are taken as amounts, none may be a survey's code."""
        names, members, times, _ = self.sorting
        if self._by and times is not None and not (self.settings["period"] or self._breaks):
            self.text.missing.refuse_codes(self._by[0], [names[at] for at in members[members >= 0]])

    @cached_property
    def space(self) -> Model:
        if isinstance(self._using, Pretrained):
            return pretrained_space(self._using, self.text.documents.tokens, self.workers)
        if self._using is not None:
            return self._using
        with self.workers() as workers:
            return space_of(self.text.documents.tokens, self.options[Studying], workers)

    @cached_property
    def uses(self) -> Uses:
        """Those of the words that are common enough for the space or, with `using`, of all."""
        given = self._using is not None
        vocabulary = every_word(self.text.documents.tokens) if given else self.space.vocabulary
        window, least = self.options[Studying].window, _LEAST_KNOWN * given
        with self.workers() as workers:
            return Uses(self.text, vocabulary, self.space, window, workers, least)

    def checked_sorting(self, most: int = MAX_GROUPS) -> Sorting:
        check_groups(self.sorting, most)
        return self.sorting

    def two_groups(self) -> list[str]:
        """The names of the groups, which must be two or more."""
        if len(names := self.sorting.names) < 2:
            raise InputError(
                f"A comparison needs two groups, and there is only {names[0]!r:.60}. Give two "
                "corpora, or take the groups from a column with --by or from file names with "
                "--fields."
            )
        return names

    @cached_property
    def by_groups(self) -> Setup:
        """For estimates within and between groups, whose contexts are made equally long."""
        sorting = self.checked_sorting()
        return Setup(self, sorting, designs.of_groups(sorting), matched=True)

    @cached_property
    def for_senses(self) -> Setup:
        """Senses have intervals only where there are groups, and otherwise need no unit."""
        grouped = len((sorting := self.checked_sorting()).names) > 1
        return Setup(self, sorting, designs.of_groups(sorting), choose_unit=grouped)

    @cached_property
    def for_frequencies(self) -> FrequencySetup:
        return FrequencySetup(self, self.checked_sorting(MAX_GROUPS_OF_RATES))

    def groups_beside(self, terms: Sequence[formula.Term]) -> str | None:
        """What to call the groups as a covariate, if they were asked for and no term has them."""
        named = {factor.name.casefold() for term in terms for factor in term}
        if not self.options[Studying].by:
            return "corpus" if len(self._names) > 1 and not self._by else None
        if named & {name.casefold() for name in self._by} or len(self.sorting.names) < 2:
            return None
        return ", ".join(self._by)

    def _by_formula(self, terms: tuple[formula.Term, ...], groups: str | None) -> Setup:
        """Unless `groups` names them as a covariate, they only say which documents take part."""
        sorting = self.checked_sorting() if groups or self._chosen else None
        inside = self.text.takes_part if sorting is None else sorting.members >= 0
        first = (groups, sorting) if groups and sorting else None
        covariates = formula.design(terms, self.text, inside, first)
        design = designs.of_covariates(covariates.columns, covariates.used, self.text.weights)
        return Setup(self, one_group(covariates.used), design, covariates)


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
