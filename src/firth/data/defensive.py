"""Defensive copies: a caller may change such a value, without changing any later answer."""

from contextlib import suppress
from typing import Any, Generic, TypeVar, cast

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


def spare_copy(holder: object, name: str, original: list[T]) -> list[T]:
    """A copy of a long list, which `holder` hands out again until a caller has changed it.

    Comparing the two is several times quicker than making a copy for every `model.words[i]`.
    """
    key = f"_spare_{name}"
    # A caller may have put in an array, of which a comparison is neither true nor false.
    with suppress(TypeError, ValueError):
        if (spare := vars(holder).get(key)) == original:
            return cast(list[T], spare)
    spare = vars(holder)[key] = list(original)
    return spare
