"""Firth's exceptions and its warning. A message gives the fact, the cause and the next step.

A message is written once, with options as flags: --min-count, or --documents=paragraph with its
value. Python shows them as keywords, and the command line as they are typed.
"""

import inspect
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import Any

# A task on another machine sets this, and sends the messages home with its result.
COLLECTED_WARNINGS: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


_FLAG = re.compile(r"(?<![^\s(])(?:--([a-z][a-z0-9-]*)(?:=([\w-]+(?:,[\w-]+)*))?|-(n)\b)")
# Only these are respelled, so that a user's word or path stays as it is. Settings add their own.
OPTION_NAMES = {
    "breaks",
    "dtype",
    "force",
    "formula",
    "group",
    "high",
    "low",
    "near",
    "neighbours",
    "second_high",
    "second_low",
    "like",
    "n",
    "no_counts",
    "rebuild",
    "remove",
    "replace_spaces",
    "score_column",
    "using",
    "what",
}
_COMMAND = re.compile(r"`firth (\w+)`")
_SPECIAL = {"no_counts": "counts=False", "force": "force=True", "group": "groups"}


def _respelled(message: str, spell: Callable[[str, str | None], str]) -> str:
    def option(found: re.Match[str]) -> str:
        name = (found[1] or found[3]).replace("-", "_")
        return spell(name, found[2]) if name in OPTION_NAMES else found[0]

    return _FLAG.sub(option, message)


def in_python(message: str) -> str:
    def keyword(name: str, value: str | None) -> str:
        name = _SPECIAL.get(name, name)
        return f"`{name}={value if value.isdigit() else repr(value)}`" if value else f"`{name}`"

    return _COMMAND.sub(r"`firth.\1`", _respelled(message, keyword))


def on_command_line(message: object) -> str:
    """The text of an error, a warning or a string."""

    def flag(name: str, value: str | None) -> str:
        return ("-n" if name == "n" else f"--{name.replace('_', '-')}") + (
            f" {value}" if value else ""
        )

    return _respelled(message.with_flags if isinstance(message, _Message) else str(message), flag)


class _Message(Exception):
    def __init__(self, *arguments: object):
        super().__init__(
            *(in_python(each) if isinstance(each, str) else each for each in arguments)
        )
        self.with_flags = " ".join(map(str, arguments))

    def __str__(self) -> str:
        # KeyError would wrap the whole message in quotes.
        return Exception.__str__(self)


class FirthError(_Message):
    """The base of every error that Firth raises on purpose."""


class SettingError(FirthError, ValueError):
    """A setting is impossible, alone or beside another."""


class KeywordError(SettingError, TypeError):
    """A function has no such keyword."""


class InputError(FirthError, ValueError):
    """A corpus, matrix or file cannot be used as it is."""


class StorageError(FirthError):
    """A folder or file cannot be saved or opened."""


class ClusterError(FirthError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class UnknownWordError(FirthError, KeyError):
    """A word is not in the vocabulary, or has nothing to answer with."""


class MissingPackageError(FirthError, ImportError):
    """A feature needs a package that is not installed."""


class FirthWarning(_Message, UserWarning):
    """The work went on, but its result may not be what was meant."""


def warn(message: str) -> None:
    """Issue a FirthWarning that points at the nearest caller outside Firth."""
    if (collected := COLLECTED_WARNINGS.get()) is not None:
        collected.append(message)
        return
    package = str(Path(__file__).parent)
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(FirthWarning(message), stacklevel=level)


def plural(number: int, noun: str) -> str:
    """`1 word`, `1,200 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], most: int = 10) -> str:
    """The first few items, and how many more there are."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def close_words(word: str, known: Sequence[str]) -> list[str]:
    """Up to three close spellings, earlier entries first."""
    from rapidfuzz import distance, process

    edits = 1 if len(word) < 5 else 2
    found = process.extract(
        word, known, scorer=distance.OSA.distance, processor=str.lower, score_cutoff=edits, limit=3
    )
    return [match[0] for match in found]


def suggest(word: str, known: Sequence[str]) -> str:
    """A sentence that offers close spellings, or nothing."""
    found = close_words(word, known)
    return f" Did you mean {' or '.join(map(repr, found))}?" if found else ""


def need(module: str, purpose: str, package: str | None = None) -> Any:
    """Import a package that only some features need."""
    try:
        return import_module(module)
    except ImportError as error:
        raise missing(package or module.partition(".")[0], purpose) from error


def missing(package: str, purpose: str) -> MissingPackageError:
    return MissingPackageError(f"{purpose} needs {package}. Install it: pip install '{package}'")
