"""From a caller's keywords to validated settings: an option has its effect, or gets a message.

Defaults, ranges and meanings are in `settings.py`.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import Field, fields
from functools import wraps
from typing import Any, TypeVar, cast

from firth.errors import SettingError, suggest
from firth.settings import Function, Settings, warn_of_no_effect
from firth.storage.files import read_words
from firth.storage.layout import PathLike

R = TypeVar("R")
S = TypeVar("S", bound=Settings)

Corpus = PathLike | Iterable[os.PathLike[str]] | Iterable[str] | Iterable[Iterable[str]]


class Options:
    """The options of one call. `options[Counting]` is a group of them, validated and frozen.

    Attributes:
        given: The names of those that the caller set.
    """

    def __init__(self, values: Mapping[str, Any], given: Iterable[str] = ()):
        self._values, self.given = dict(values), frozenset(given)
        self._groups: dict[type[Settings], Any] = {}

    def __getitem__(self, group: type[S]) -> S:
        if group not in self._groups:
            self._groups[group] = group.pick(self._values)
        return cast(S, self._groups[group])

    def is_set(self, name: str) -> bool:
        """Whether the caller, a recipe or a model gave the option a value."""
        return name in self._values

    def changed(self, **values: Any) -> "Options":
        return Options(self._values | values, self.given)

    def warn_of_unused(self, group: type[Settings], names: str, reason: str) -> None:
        """Warn of those of `names` that were given, for a reason that only the input shows."""
        unused = [
            name
            for name in names.split()
            if name in self.given and self._values[name] != getattr(group, name)
        ]
        warn_of_no_effect(unused, reason)


class Given(Mapping[str, Any]):
    """The keywords that a caller gave. Only `resolve` makes settings of them."""

    def __init__(self, values: Mapping[str, Any], groups: Sequence[type[Settings]]):
        self._values, self._groups = values, groups

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def resolve(
        self, *bases: Mapping[str, Any], groups: Sequence[type[Settings]] | None = None
    ) -> Options:
        """Lay the keywords over `bases`, such as a recipe and then a model's settings.

        Every group is validated, and a keyword that the others leave idle gets a warning.
        """
        base = {name: value for each in bases for name, value in each.items()}
        options, groups = Options(base | dict(self), self), groups or self._groups
        settings = {n: getattr(options[g], n) for g in groups for n in g.names()}
        idle: dict[str, list[str]] = {}
        for spec in (spec for group in groups for spec in fields(group)):
            failed = [each for each in spec.metadata["conditions"] if not each.holds(settings)]
            usual = spec.default, base.get(spec.name, spec.default)
            if failed and spec.name in self and any(self[spec.name] != each for each in usual):
                idle.setdefault(failed[0].failure(), []).append(spec.name)
        for reason, names in idle.items():
            warn_of_no_effect(names, reason)
        return options


def takes(
    *groups: type[Settings], without: str = "", idle: str = ""
) -> Callable[[Callable[..., R]], Callable[..., R]]:
    """Give a function the options of `groups` as keywords. It receives them as `given`.

    Any other keyword is an error. So are the names in `without`, while those in `idle`, which the
    function never uses, get a warning.
    """
    specs = {spec.name: spec for group in groups for spec in fields(group)}
    specs = {name: spec for name, spec in specs.items() if name not in without.split()}

    def decorate(function: Callable[..., R]) -> Callable[..., R]:
        signature = inspect.signature(function)
        own = {name: each for name, each in signature.parameters.items() if name != "given"}

        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> R:
            named = {name: keywords.pop(name) for name in own if name in keywords}
            values = {}
            for name, value in keywords.items():
                if name not in specs:
                    close = suggest(name, [*own, *specs])
                    raise SettingError(f"{function.__name__} has no option {name!r}.{close}")
                if value is not None or specs[name].default is None:
                    values[name] = _accepted(specs[name], value)
            unused = [
                n for n in idle.split() if values.get(n, specs[n].default) != specs[n].default
            ]
            warn_of_no_effect(unused, f"in {function.__name__}")
            return function(*arguments, **named, given=Given(values, groups))

        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=spec.default)
            for name, spec in specs.items()
            if name not in idle.split()
        ]
        call.__dict__["__signature__"] = signature.replace(parameters=[*own.values(), *keywords])
        return call

    return decorate


def _accepted(spec: Field[Any], value: Any) -> Any:
    """Name a function, read a word list that is given as a file, and fix an iterable's order."""
    kind = spec.metadata["kind"]
    if kind is Function and value is not None:
        if not callable(value):
            raise SettingError(f"{spec.name} must be a function; it is {value!r:.60}.")
        return Function.of(value)
    if kind in (list, tuple) and isinstance(value, str | os.PathLike):
        return read_words(value) if kind is list else [os.fspath(value)]
    if kind in (list, tuple) and isinstance(value, Iterable):
        return sorted(value, key=str) if isinstance(value, Set) else list(value)
    return value
