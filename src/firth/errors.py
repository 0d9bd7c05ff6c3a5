"""Firth's exceptions and its warning. A message gives the fact, the cause and the next step."""

import warnings
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from pathlib import Path

# A task on another machine sets this, and sends the messages home with its result.
COLLECTED_WARNINGS: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


class FirthError(Exception):
    """The base of every error that Firth raises on purpose."""


class SettingError(FirthError, ValueError):
    """A setting is impossible, alone or beside another."""


class InputError(FirthError, ValueError):
    """A corpus, matrix or file cannot be used as it is."""


class StorageError(FirthError):
    """A folder or file cannot be saved or opened."""


class ClusterError(FirthError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class UnknownWordError(FirthError, KeyError):
    """A word is not in the vocabulary, or has nothing to answer with."""

    def __str__(self) -> str:
        # KeyError would wrap the whole message in quotes.
        return Exception.__str__(self)


class MissingPackageError(FirthError, ImportError):
    """A feature needs a package that is not installed."""


class FirthWarning(UserWarning):
    """The work went on, but its result may not be what was meant."""


def warn(message: str) -> None:
    """Issue a FirthWarning that points at the nearest caller outside Firth."""
    import inspect

    if (collected := COLLECTED_WARNINGS.get()) is not None:
        collected.append(message)
        return
    package = str(Path(__file__).parent)
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, FirthWarning, stacklevel=level)


def plural(number: int, noun: str) -> str:
    """`1 word`, `1,200 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], most: int = 10) -> str:
    """The first few items, and how many more there are."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def suggest(word: str, known: Sequence[str]) -> str:
    """A sentence that offers close spellings, earlier entries first, or nothing."""
    from rapidfuzz import distance, process

    edits = 1 if len(word) < 5 else 2
    found = process.extract(
        word, known, scorer=distance.OSA.distance, processor=str.lower, score_cutoff=edits, limit=3
    )
    return f" Did you mean {' or '.join(repr(match[0]) for match in found)}?" if found else ""
