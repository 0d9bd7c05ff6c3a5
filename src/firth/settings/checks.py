"""Check one value, and say what it must be. Messages name an option by its flag."""

import inspect
import math
from collections.abc import Callable, Sequence
from functools import wraps
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from firth.errors import KeywordError, SettingError, listed, suggest, warn

if TYPE_CHECKING:
    import regex


P = ParamSpec("P")
R = TypeVar("R")

# Firth's word for each of gensim's keywords.
GENSIM_OPTIONS = {
    **dict.fromkeys(["vector_size", "size", "num_topics"], "dim"),
    **dict.fromkeys(["max_final_vocab", "max_vocab_size", "restrict_vocab", "limit"], "max_words"),
    "workers": "threads",
    "sample": "subsample",
    "corpus_file": "corpus",
    "iter": "epochs",
    "topn": "n",
    "positive": "word",
    "negative": "unlike",
    "no_below": "min_df",
    "no_above": "max_df",
    "callbacks": "progress",
    "unicode_errors": "encoding_errors",
}


def flag(name: str) -> str:
    """An option's name as it is typed. One that has its dash, or is a phrase, stays as it is."""
    return name if name.startswith("-") or " " in name else "--" + name.replace("_", "-")


def warn_of_no_effect(names: Sequence[str], reason: str) -> None:
    if names:
        verb = "has" if len(names) == 1 else "have"
        warn(f"{listed(map(flag, names), len(names))} {verb} no effect {reason}.")


def unknown_option(function: str, name: str, known: Sequence[str]) -> SettingError:
    """Offer Firth's word for one of gensim's, or else a close spelling."""
    ours = GENSIM_OPTIONS[name] if GENSIM_OPTIONS.get(name) in known else None
    advice = f" Firth calls it {ours!r}." if ours else suggest(name, known)
    if name in ("sg", "hs", "negative", "ns_exponent", "cbow_mean", "min_alpha") and not ours:
        advice = " It belongs to word2vec's training, and Firth counts instead. Leave it out."
    return KeywordError(f"{function} has no option {name!r}.{advice}")


def explaining_keywords(method: Callable[P, R]) -> Callable[P, R]:
    """Answer an unknown keyword with advice, which Python's own error lacks."""
    known = list(inspect.signature(method).parameters)

    @wraps(method)
    def call(*arguments: P.args, **keywords: P.kwargs) -> R:
        for name in keywords.keys() - known:
            raise unknown_option(method.__name__, name, known)
        return method(*arguments, **keywords)

    return call


def check_number(
    name: str,
    value: Any,
    kind: type[int] | type[float],
    *,
    low: float | None = None,
    above: float | None = None,
    high: float | None = None,
) -> Any:
    """Return `value` as a plain int or float, or say what it must be."""
    number: Any = value
    valid = (
        isinstance(value, Integral if kind is int else Real)
        and not isinstance(value, bool)
        and (abs(number) < 2**1000 if isinstance(value, Integral) else math.isfinite(number))
        and (low is None or number >= low)
        and (above is None or number > above)
        and (high is None or number <= high)
    )
    if not valid:
        limits = {"at least": low, "above": above, "at most": high}
        wanted = " and ".join(f"{word} {at:,}" for word, at in limits.items() if at is not None)
        noun = "a whole number" if kind is int else "a number"
        raise SettingError(
            f"{flag(name)} must be {noun}{', ' if wanted else ''}{wanted}; it is {value!r}."
        )
    return kind(value)


def check_choice(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise SettingError(f"{flag(name)} must be one of {', '.join(choices)}; it is {value!r}.")
    return value


def compiled(name: str, pattern: str) -> "regex.Pattern[str]":
    import regex

    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError) as error:
        raise SettingError(f"{flag(name)} is not a regular expression: {error}.") from error
