"""Give a function its declared options as real keywords, with their defaults and meanings."""

import inspect
import os
import textwrap
from collections.abc import Callable, Iterable, Mapping, Set
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

from firth.errors import InputError, KeywordError, SettingError, in_python
from firth.settings import Function, Given, PathLike, flag
from firth.settings.checks import unknown_option
from firth.settings.declaring import FUNCTION, LISTS, VALUES, WORDS, Option
from firth.settings.keywords import Chosen, Keywords
from firth.settings.languages import stop_languages, stop_list
from firth.storage.files import read_words
from firth.text.conditions import as_conditions

R = TypeVar("R")

CorpusLike = PathLike | Iterable[os.PathLike[str]] | Iterable[str] | Iterable[Iterable[str]]


def takes(keywords: Keywords) -> Callable[[Callable[..., R]], Callable[..., R]]:
    """The function receives the options as `given`. Its docstring lists them before `Returns`."""

    def decorate(function: Callable[..., R]) -> Callable[..., R]:
        signature = inspect.signature(function)
        own = {name: each for name, each in signature.parameters.items() if name != "given"}
        called = function.__qualname__.removesuffix(".__init__")

        @wraps(function)
        def call(*arguments: Any, **passed: Any) -> R:
            named = {name: passed.pop(name) for name in own if name in passed}
            given = given_to(keywords, passed, called, own)
            try:
                signature.bind(*arguments, **named, given=None)
            except TypeError as error:
                hint = " Pass the text first." if "corpus" in str(error) else ""
                raise KeywordError(f"{called}: {error}.{hint}") from None
            return function(*arguments, **named, given=given)

        parameters = [*own.values(), *(_parameter(keywords, name) for name in keywords.options)]
        call.__dict__["__signature__"] = signature.replace(parameters=parameters)
        listing = "".join(_described(keywords, name) for name in keywords.options)
        head, returns, rest = f"{inspect.getdoc(function)}\n".partition("\nReturns:")
        call.__doc__ = f"{head}{listing}{returns}{rest}".rstrip()
        return call

    return decorate


def given_to(
    keywords: Keywords, passed: Mapping[str, Any], function: str, own: Iterable[str] = ()
) -> Given:
    """The options that were passed, checked by name. `own` are the function's other keywords."""
    options, given = keywords.options, {}
    for name, value in passed.items():
        if name not in options:
            raise unknown_option(function, name, [*own, *options])
        if value is not None or options[name].default is None:
            given[name] = _accepted(name, options[name], value)
    return Given(given, keywords.groups)


def _parameter(keywords: Keywords, name: str) -> inspect.Parameter:
    default, kind = keywords.default(name), keywords.options[name].annotation
    if default is None or isinstance(default, Chosen):
        default, kind = None, kind if kind is Any else kind | None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _described(keywords: Keywords, name: str) -> str:
    option, notes = keywords.options[name], "; ".join(keywords.notes(name))
    form = " Give a list, or a file with one on each line." if option.kind is WORDS else ""
    text = in_python(f"{name}: {option.help}{form}" + (f" [{notes}]" if notes else ""))
    return textwrap.fill(text, 92, initial_indent=" " * 4, subsequent_indent=" " * 8) + "\n"


def _accepted(name: str, option: Option, value: Any) -> Any:
    """Name a function, read a word list that is given as a file, and fix an iterable's order."""
    if option.kind is FUNCTION and not isinstance(value, Function | None):
        if not callable(value):
            raise SettingError(f"{name} must be a function; it is {value!r:.60}.")
        return Function.of(value)
    if option.kind in (WORDS, *LISTS) and isinstance(value, str | os.PathLike):
        if option.kind in LISTS:
            return [os.fspath(value)]
        return _words_in(name, os.fspath(value))
    if name == "where" and isinstance(value, Mapping):
        return as_conditions(value)
    if option.kind in (WORDS, *LISTS) and isinstance(value, Iterable):
        if option.kind is VALUES and isinstance(value, Mapping):
            raise SettingError('--missing takes values, and one for a column as in "age=99".')
        return sorted(value, key=str) if isinstance(value, Set) else list(value)
    return value


def _words_in(name: str, path: str) -> list[str]:
    """The words of a file or, for stop words, of a language that is not the name of a file."""
    languages = stop_languages() if name == "stop_words" and not Path(path).is_file() else []
    if path.lower() in languages:
        return stop_list(path.lower())
    try:
        return read_words(path, phrases=name == "phrase_list")
    except InputError as error:
        others = f" It may also name a language: {', '.join(languages)}." if languages else ""
        raise InputError(f"{flag(name)} names a file. {error.with_flags}{others}") from error
