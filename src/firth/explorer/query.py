"""What a request's address asks for, and what is to be said beside its answer."""

import shlex
from collections.abc import Callable, Mapping
from typing import Any

from firth.data.base import HasWords
from firth.errors import FirthError, InputError, close_words, listed, on_command_line, warn
from firth.models import pictures
from firth.models.base import Model
from firth.settings import check_number, flag

MAX_WORDS, _LONGEST_PHRASE, _MOST_SUGGESTIONS = 200, 6, 9
# On a narrow screen, a map is laid out on a page of this width, so that its labels stay readable.
_NARROW_MAP = 24.0

Data = dict[str, Any]


class QueryString:
    """Every word of every view is read here, so all treat phrases and unknown words alike.

    Attributes:
        commands: The command lines that give the same answer.
        suggestions: Close spellings of unknown words, each with the field as it would then be.
    """

    def __init__(self, fields: Mapping[str, str], held: HasWords):
        self._fields, self._held = fields, held
        self.commands: list[str] = []
        self.suggestions: list[Data] = []

    def text(self, name: str) -> str:
        return self._fields.get(name, "").strip()

    def word(self, name: str) -> str:
        """One word, which is named in a warning if its vector is only inferred."""
        if not (word := self.text(name)):
            raise InputError("Type a word.")
        self._look_up(name, [word], 0)
        return word

    def words(self, name: str, *, inferring: bool = True) -> list[str]:
        """Commas or semicolons set words apart. With none, spaces do, except within phrases."""
        text = self._listed(name)
        parts = [part.strip() for part in text.split("," if "," in text else None) if part.strip()]
        if len(parts) > MAX_WORDS:
            raise InputError(f"Give at most {MAX_WORDS} words.")
        words = parts if "," in text else self._with_phrases(parts)
        for at in range(len(words)):
            self._look_up(name, words, at, inferring)
        return words

    def known(
        self, name: str, usable: Callable[[str], bool], *, inferring: bool = True
    ) -> list[str]:
        """Those of a list's words that are usable. A warning names the others."""
        words = self.words(name, inferring=inferring)
        if len(words) > 1 and not self.has_commas(name):
            warn(
                f"{self.text(name)!r:.80} was read as {len(words)} words: {listed(words)}. Only a "
                "model that was trained with --phrases or --phrase-list has vectors for phrases."
            )
        if unknown := [word for word in words if not usable(word)]:
            fact = f"The model cannot place these words: {listed(unknown, MAX_WORDS)}."
            if len(unknown) == len(words):
                raise InputError(fact)
            warn(f"{fact} They are left out.")
        return [word for word in words if word not in unknown]

    def has_commas(self, name: str) -> bool:
        return "," in self._listed(name)

    def number(
        self, name: str, default: float, low: float, high: float | None = None, label: str = ""
    ) -> Any:
        """Of the type of `default`. `label` is what the page calls the field."""
        kind, called = int if isinstance(default, int) else float, f"The {label or name}"
        try:
            value = kind(self.text(name) or default)
        except ValueError:
            raise InputError(f"{called} must be a number; it is {self.text(name)!r:.40}.") from None
        return check_number(called, value, kind, low=low, high=high)

    def page(self, size: int) -> slice:
        """The rows of the page that is asked for. The first is number 1."""
        stop = size * self.number("page", 1, 1, 10**6)
        return slice(stop - size, stop)

    @property
    def map_width(self) -> float:
        return _NARROW_MAP if self.text("narrow") else pictures.MAP_WIDTH

    def command(self, name: str, arguments: list[Any], *options: Any) -> None:
        """Record a command line. An argument that looks like an option goes after `--`."""
        plain, flags = list(map(str, arguments)), list(map(str, options))
        dashed = any(each.startswith("-") for each in plain)
        ordered = [*flags, "--", *plain] if dashed else [*plain, *flags]
        self.commands.append(f"firth {name} {shlex.join(ordered)}")

    def _listed(self, name: str) -> str:
        text = self.text(name)
        return text if text in self._held else text.replace(";", ",")

    def _with_phrases(self, parts: list[str]) -> list[str]:
        words, at = [], 0
        while at < len(parts):
            runs = (parts[at : at + size] for size in range(_LONGEST_PHRASE, 1, -1))
            run = next((run for run in runs if " ".join(run) in self._held), parts[at : at + 1])
            words.append(" ".join(run))
            at += len(run)
        return words

    def _look_up(self, name: str, words: list[str], at: int, inferring: bool = True) -> None:
        if (word := words[at]) in (held := self._held):
            return
        if inferring and isinstance(held, Model) and held.is_inferred(word):
            warn(
                f"{word!r:.60} is not in the vocabulary. Its vector is inferred from its spelling."
            )
        if len(self.suggestions) < _MOST_SUGGESTIONS:
            for close in close_words(held.vocabulary.tokenizer.unstemmed.spell(word), held.words):
                field = ", ".join([*words[:at], close, *words[at + 1 :]])
                self.suggestions.append({"word": close, "fields": {name: field}})


def part(make: Callable[[], object]) -> object:
    """What one part of a view lacks is said in that part."""
    try:
        return make()
    except FirthError as error:
        return {"error": on_command_line(error)}


def as_flags(options: Mapping[str, Any]) -> list[Any]:
    """Keywords as they would be typed on the command line."""
    typed: list[Any] = []
    for name, value in options.items():
        several = list(value) if isinstance(value, list | tuple) else [value]
        if name == "breaks":
            several = [",".join(map(str, several))]
        spelled = "--group" if name == "groups" else flag(name)
        typed += [spelled] if value is True else repeated(spelled, several)
    return typed


def repeated(flag: str, values: list[Any]) -> list[Any]:
    """A flag before each value, or each tuple of values."""
    return [
        part for each in values for part in (flag, *(each if isinstance(each, tuple) else [each]))
    ]
