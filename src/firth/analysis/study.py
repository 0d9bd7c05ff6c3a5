"""The start of every study of uses: read the text, and sort it into units and groups."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from firth.analysis.groups import check_number_of, group_documents
from firth.analysis.labels import Labelled
from firth.analysis.uses import Uses
from firth.api.keywords import CorpusLike
from firth.api.load import as_model
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError
from firth.models.base import Model
from firth.models.folding import tokenizer_for
from firth.settings import Comparing, Given, Options, Reading, check_number

Corpora = CorpusLike | Mapping[str, CorpusLike]


class Study:
    """`fewest` is the number of groups that it needs. With `columns`, those take their place.

    Unless it is `grouped`, no column or field makes groups.

    Attributes:
        settings: The keywords that would repeat it.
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
        columns: Sequence[str] = (),
        using: Model | None = None,
        words: Sequence[str] = (),
        grouped: bool = True,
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
        text = Labelled(named, options, workers, keep_text=True, by=settings.by, more=columns)
        text.by = text.by if grouped and not columns else None
        self.text = text
        self.grouping = group_documents(text, list(named), chosen, settings.period, years, fewest)
        self.uses = Uses(text, self.grouping, settings, workers, using, words)
        self.names = [group.name for group in self.grouping.groups]
        self.copies = int(np.count_nonzero(~self.grouping.original))
        self.settings = settings.as_dict() | {"unit": text.unit, "by": text.by, "breaks": years}
        self.settings |= {"groups": chosen} | ({} if using else {"dim": self.uses.dim})
        self.settings |= options[Reading].as_dict() | self.uses.vocabulary.tokenizer.as_dict()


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
