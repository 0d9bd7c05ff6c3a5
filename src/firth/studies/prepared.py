"""The start of every study of uses: read the text, and sort it into units and groups."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from firth.api.load import as_model
from firth.api.signatures import CorpusLike
from firth.engines.threads import Workers, serial_blas
from firth.errors import InputError, SettingError
from firth.models.base import Model
from firth.models.folding import tokenizer_for
from firth.settings import Clustering, Comparing, Given, Options, Reading, check_number
from firth.settings.comparing import CHOSEN_UNIT
from firth.studies.corpus import designs, formula
from firth.studies.corpus.groups import check_number_of, grouping_of, sort_documents
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.uses import Uses
from firth.studies.units.choosing import Units

Corpora = CorpusLike | Mapping[str, CorpusLike]

# A space that is given must have this share of the text's tokens.
_LEAST_KNOWN = 0.2


class Study:
    """`fewest` is the number of groups that it needs. With `terms`, covariates take their place.

    Unless it is `grouped`, no column or field makes groups. If it is `matched`, contexts are as
    long in each group.

    Attributes:
        settings: The keywords that would repeat it.
        columns: What the terms make of the covariates.
        runs: If the units are runs, the run of each of the smaller units that `uses` has.
        shortened: Whether contexts were shortened to match.
    """

    def __init__(
        self,
        corpora: Sequence[Corpora],
        options: Options,
        settings: Comparing,
        workers: Workers,
        *,
        groups: Iterable[object] = (),
        breaks: Iterable[int] = (),
        fewest: int = 1,
        terms: Sequence[formula.Term] = (),
        using: Model | None = None,
        words: Sequence[str] = (),
        grouped: bool = True,
        matched: bool = False,
    ):
        named = _named(corpora)
        chosen = [groups] if isinstance(groups, str) else list(map(str, groups))
        starts = breaks if isinstance(breaks, Iterable) else [breaks]
        years = [check_number("breaks", year, int) for year in starts]
        if settings.period and years:
            raise SettingError("--period and --breaks each say where periods start. Give one.")
        if settings.by is None and options[Reading].fields is None:
            if settings.period or years:
                raise SettingError("Periods need years. Say where they are with --by or --fields.")
            check_number_of(list(named), fewest)
        self.text = text = Labelled(
            named,
            options,
            workers,
            keep_text=True,
            by=settings.by,
            more=[factor.name for term in terms for factor in term],
            missing=settings.missing,
        )
        text.by = text.by if grouped and not terms else None
        sorting = sort_documents(text, list(named), chosen, settings.period, years, fewest)
        self.names = sorting.names
        self.columns: list[formula.Column] = []
        if terms:
            self.columns, used = formula.design(terms, text, sorting.members >= 0)
            sorting.members[~used] = -1
            self.design = designs.of_covariates(self.columns, used)
        else:
            self.design = designs.of_groups(sorting)
        text.missing.warn_of_unused()
        self.units = units = Units(text, sorting.members)
        self.uses = Uses(text, settings, workers, using, words, _LEAST_KNOWN if using else 0)
        self.shortened = matched and len(self.names) > 1 and self.uses.match_lines(sorting.members)
        # Senses have intervals only where there are groups.
        if text.may_choose and (len(self.names) > 1 or not isinstance(settings, Clustering)):
            with serial_blas:
                units.choose(self.uses, self.design)
        self.grouping = grouping_of(sorting, units.numbers, units.copied, text.sizes)
        finer, self.runs = self.grouping, None
        if units.within_runs is not None:
            finer = grouping_of(sorting, units.within_runs, units.copied, text.sizes)
            self.runs = np.zeros(len(finer.original) + 1, np.int64)
            self.runs[finer.units] = self.grouping.units
        self.uses.sort_by(finer)
        self.settings = settings.as_dict() | {"by": text.by, "breaks": years}
        self.settings["unit"] = settings.unit or CHOSEN_UNIT
        self.settings |= {"groups": chosen} | ({} if using else {"dim": self.uses.dim})
        self.settings |= options[Reading].as_dict() | self.uses.vocabulary.tokenizer.as_dict()

    @property
    def notes(self) -> list[str]:
        """A sentence on the unit, and one on each further way in which the text was treated."""
        lines = (
            "Lines are shorter in some groups, so contexts in the others were shortened to match."
        )
        return self.units.notes + [lines] * self.shortened


def in_space_of(using: object, given: Given) -> tuple[Options, Model | None]:
    """The model of --using, if there is one, and options that read the text as its own was read."""
    if using is None:
        return given.resolve(), None
    model = as_model(using, "--using")
    options = given.resolve(tokenizer_for(model).as_dict())
    options.warn_of_unused(Comparing, "dim min_count", "with --using")
    return options, model


def name_of(using: object) -> Any:
    """What a study's settings record of --using."""
    if using is None:
        return None
    return os.fspath(using) if isinstance(using, str | os.PathLike) else "a model in memory"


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
