"""From a caller's keywords to frozen settings: an option has its effect, or gets a message."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from firth.settings.checks import warn_of_no_effect
from firth.settings.declaring import Settings
from firth.settings.reading import implied_split

S = TypeVar("S", bound=Settings)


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

    def holds(self, name: str) -> bool:
        """Whether a switch that belongs to no group is on."""
        return bool(self._values.get(name))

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


class Given(dict[str, Any]):
    """The keywords that a caller gave. Only `resolve` makes settings of them."""

    def __init__(self, values: Mapping[str, Any], groups: Sequence[type[Settings]]):
        super().__init__(values)
        self._groups = groups

    def resolve(self, *bases: Mapping[str, Any], groups: Sequence[type[Settings]] = ()) -> Options:
        """Lay the keywords over `bases`, such as a recipe and then a model's settings.

        Every group is validated, and a keyword that the others leave idle gets a warning.
        """
        base = {name: value for each in bases for name, value in each.items()}
        values, groups = base | self, groups or self._groups
        options = Options(implied_split(values) | values, self)
        settings = {name: getattr(options[g], name) for g in groups for name in g.options()}
        idle: dict[str, list[str]] = {}
        for name, option in (each for group in groups for each in group.options().items()):
            failed = [each for each in option.conditions if not each.holds(settings)]
            usual = option.default, base.get(name, option.default)
            if failed and name in self and any(self[name] != each for each in usual):
                idle.setdefault(failed[0].failure(), []).append(name)
        for reason, names in idle.items():
            warn_of_no_effect(names, reason)
        return options
