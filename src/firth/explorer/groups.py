"""The data behind a word's rate, neighbours and lean in each group of the text."""

from contextlib import suppress
from threading import Lock
from typing import Any

from firth.errors import COLLECTED_WARNINGS, FirthError, InputError, warn
from firth.explorer.query import Data, QueryString, as_flags, part, repeated
from firth.explorer.views import Views, names_of, reading_of

_NEIGHBOURS = 6


class GroupViews:
    """The text is read at once, so that a misspelt column is refused before the page opens."""

    def __init__(self, views: Views):
        self._views, self._lock, self._study = views, Lock(), None
        self._said: list[str] = []
        if views.text is not None and views.grouping:
            from firth.studies.study import Study

            self._names, given = names_of(views.text), reading_of(views.text) | {**views.grouping}
            self._study = Study(views.text.corpus, using=views.model, covariates=(), **given)
            self._flags = as_flags(given)

    def warm_up(self) -> None:
        """Choose the unit while the browser starts. What that warns of goes with every answer."""
        COLLECTED_WARNINGS.set(self._said)
        with self._lock, suppress(FirthError):
            _ = self._study and self._study.groups

    def groups(self, query: QueryString) -> Data:
        if (study := self._study) is None:
            raise InputError("There are no groups. Start `firth explore` with --corpus and --by.")
        word, low, high = query.text("word"), query.words("low"), query.words("high")

        def measured(*flags: Any, **question: Any) -> Any:
            found = study.measure(word, **question)
            asked = "--using", self._views.path, *self._flags, "--word", word, *flags
            query.command("measure", self._names, *asked)
            return found

        def neighbours() -> Data:
            found = measured("--neighbours", _NEIGHBOURS, neighbours=_NEIGHBOURS)
            return {"rows": found.neighbours, "notes": found.notes}

        def leans() -> Data:
            if not (low and high):
                raise InputError("To see its lean, give words for both ends of an axis above.")
            found = measured(*repeated("--low", low), *repeated("--high", high), low=low, high=high)
            ends = [", ".join(pole.words) for pole in found.poles]
            return {"rows": found.scores, "differences": found.differences, "ends": ends}

        with self._lock:
            rates = study.rates(word)
            query.command(
                "concordance", [*self._names, word], "--like", self._views.path, *self._flags
            )
            for warning in self._said:
                warn(warning)
            return {
                "rates": {"rows": rates.rates, "notes": rates.notes},
                "neighbours": part(neighbours),
                "leans": part(leans),
            }
