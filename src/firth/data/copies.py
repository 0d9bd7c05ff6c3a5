"""Attributes whose values a caller may change, without changing any later answer."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
D = TypeVar("D", bound=dict[str, Any])


class Copied(Generic[D]):
    """A dictionary attribute that is copied, with the lists in it, each time that it is read."""

    def __init__(self, meaning: str = ""):
        self.__doc__ = meaning

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, holder: object, value: D) -> None:
        holder.__dict__[self._name] = value

    def __get__(self, holder: object, owner: type | None = None) -> D:
        if holder is None:
            return self  # type: ignore[return-value]
        held = holder.__dict__[self._name]
        copy: Any = {key: list(v) if isinstance(v, list) else v for key, v in held.items()}
        return copy  # type: ignore[no-any-return]


class Lent(list[T]):
    """A list that knows whether it has been changed."""

    changed = False

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _noting(name: str) -> Callable[..., Any]:
    def change(self: Lent[Any], /, *arguments: Any, **keywords: Any) -> Any:
        self.changed = True
        return getattr(list, name)(self, *arguments, **keywords)

    return change


for _name in ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"):
    setattr(Lent, _name, _noting(_name))
for _name in ("__setitem__", "__delitem__", "__iadd__", "__imul__"):
    setattr(Lent, _name, _noting(_name))


def lend(
    holder: object, name: str, make: Callable[[], Iterable[T]], kind: type[Lent[Any]] = Lent
) -> list[T]:
    """A copy of a long list, which is made again only after a caller has changed it.

    A copy for every use would make a loop over `model.words[i]` take quadratic time.
    """
    lent = holder.__dict__.get(key := f"_lent_{name}")
    if not isinstance(lent, Lent) or lent.changed:
        lent = holder.__dict__[key] = kind(make())
    return lent
