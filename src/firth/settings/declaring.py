"""How an option is declared: its default, kind, help, limits, and when it has an effect."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast, dataclass_transform

from firth.errors import OPTION_NAMES, SettingError
from firth.settings.checks import check_choice, check_number, flag

PathLike = str | os.PathLike[str]


class Function(str):
    """A user's function. A manifest keeps only this, its name: nothing is ever imported by it."""

    call: Callable[..., Any]

    @classmethod
    def of(cls, call: Callable[..., Any]) -> Self:
        named = cls(getattr(call, "__qualname__", type(call).__qualname__))
        named.call = call
        return named


class Kind(NamedTuple):
    """A value that is no number, string or choice. With no `metavar`, it has no flag."""

    annotation: Any
    metavar: str | None = None


WORDS = Kind(PathLike | Iterable[str] | None, "FILE")
PATTERNS = Kind(str | Iterable[str] | None, "PATTERN")
NAMES = Kind(str | Iterable[str] | None, "NAME")
VALUES = Kind(str | float | Iterable[str | float] | None, "VALUE")
# One of these stays a string, and several are a list.
COLUMNS = Kind(str | Iterable[str] | None, "COLUMN")
LISTS = (PATTERNS, NAMES, VALUES, COLUMNS)
FILE = Kind(PathLike | None, "FILE")
FUNCTION = Kind(Callable[[str], Iterable[str]] | None)
_WANTED = {bool: "True or False", str: "a string", FILE: "a path"}


class Prerequisite(NamedTuple):
    """An option has an effect only while the option `name` has, or has not, one of `values`."""

    name: str
    values: tuple[object, ...]
    required: bool

    def holds(self, settings: Mapping[str, Any]) -> bool:
        if self.name not in settings:
            return True
        value = settings[self.name]
        return (value in self.values if self.values else bool(value)) == self.required

    def failure(self) -> str:
        other = "=".join([flag(self.name), *map(str, self.values[:1])])
        return f"{'without' if self.required else 'with'} {other}"


def only_with(name: str, *values: object) -> Prerequisite:
    """With no `values`, the other option need only be set."""
    return Prerequisite(name, values, True)


def not_with(name: str, *values: object) -> Prerequisite:
    return Prerequisite(name, values, False)


class Option(NamedTuple):
    """One option's declaration. `kind` is int, float, bool, str, a `Kind` or a list of choices."""

    default: Any
    kind: Any
    help: str
    conditions: tuple[Prerequisite, ...]
    limits: dict[str, float]

    @property
    def annotation(self) -> Any:
        """The type of what a caller may pass."""
        if isinstance(self.kind, Kind):
            return self.kind.annotation
        return Literal.__getitem__(tuple(self.kind)) if isinstance(self.kind, list) else self.kind

    def checked(self, name: str, value: Any) -> Any:
        kind = str if self.kind is FUNCTION else self.kind
        if value is None and self.default is None:
            return None
        if isinstance(kind, list):
            return check_choice(name, value, tuple(kind))
        if kind in (int, float):
            return check_number(name, value, kind, **self.limits)
        if kind is FILE:
            if isinstance(value, str | os.PathLike):
                return os.fspath(value)
        elif kind in (WORDS, *LISTS):
            if kind is VALUES:
                values = value if isinstance(value, list | tuple) else [value]
                value = [str(each) if isinstance(each, Real) else each for each in values]
            if kind is COLUMNS and isinstance(value, str):
                return value
            if isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
                return value[0] if kind is COLUMNS and len(value) == 1 else tuple(value)
        elif isinstance(kind, Kind) or isinstance(value, kind):
            return value
        wanted = _WANTED.get(kind, "a list of strings")
        raise SettingError(f"{name} must be {wanted}; it is {value!r:.60}.")


def setting(default: Any, kind: Any, help: str, *conditions: Prerequisite, **limits: float) -> Any:
    """Declare an option in a group. Setting it while one of `conditions` fails gives a warning."""
    option = Option(default, kind, help, conditions, limits)
    return field(default=default, metadata={"option": option})


class SomeOptions(NamedTuple):
    """Some of a group's options, for a function that has no use for the others."""

    group: type["Settings"]
    names: tuple[str, ...]


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True)
class Settings:
    """A group of options. Each subclass is a frozen dataclass, validated when it is made.

    Help lists the options that a class declares under its `title`, or else under its base's.
    """

    title: ClassVar[str] = ""
    _options: ClassVar[dict[str, Option]] = {}

    def __init_subclass__(cls, title: str = "") -> None:
        cls.title = title or cls.title
        dataclass(frozen=True, kw_only=True)(cls)
        cls._options = {spec.name: spec.metadata["option"] for spec in fields(cls)}
        OPTION_NAMES.update(cls._options)

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            self._correct(name, option.checked(self.flag_of(name), getattr(self, name)))

    def _correct(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)

    @classmethod
    def flag_of(cls, name: str) -> str:
        return flag(name)

    @classmethod
    def options(cls) -> dict[str, Option]:
        return dict(cls._options)

    @classmethod
    def title_of(cls, name: str) -> str:
        declaring = [base for base in cls.__mro__ if name in vars(base)]
        return cast(type[Settings], declaring[-1]).title

    @classmethod
    def only(cls, *names: str) -> SomeOptions:
        return SomeOptions(cls, names)

    @classmethod
    def pick(cls, values: Mapping[str, Any]) -> Self:
        """Make the group from those of `values` that belong to it."""
        return cls(**{name: values[name] for name in cls.options() if name in values})

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.options()}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}
