"""Warnings about text that is probably not what its owner thinks it is."""

from dataclasses import replace

import numpy as np
import regex

from firth.data.tokenizer import MAX_TOKEN_LENGTH, Tokenizer
from firth.data.tokens import Tokens
from firth.errors import listed, plural, warn

_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\u30fc]{7,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20,}"
)
_UNSPACED_SHARE = 0.2


def blank_overlong(text: str, skipped: list[str]) -> str:
    """Remove each run without white space that is too long to be a word, and note its start."""
    long_run = regex.compile(rf"(?<![^\s\p{{Cc}}])[^\s\p{{Cc}}]{{{MAX_TOKEN_LENGTH + 1},}}")
    skipped += [run[:30] for run in long_run.findall(text)]
    return long_run.sub(" ", text)


def warn_of_overlong(skipped: list[str]) -> None:
    if skipped:
        warn(
            f"Skipped {plural(len(skipped), 'run')} of more than {MAX_TOKEN_LENGTH:,} characters "
            f"with no space, starting {skipped[0]!r}. If that is text, split it into words first."
        )


def warn_if_unsegmented(tokens: Tokens) -> None:
    """Scripts written without spaces come out as one token for each clause."""
    if all(map(str.isascii, tokens.words)):
        return
    letters = tokens.frequencies * np.fromiter(map(len, tokens.words), np.int64)
    clauses = [row for row, word in enumerate(tokens.words) if _UNSPACED.search(word)]
    if letters[clauses].sum() > _UNSPACED_SHARE * letters.sum():
        warn(
            f"Much of the text has no spaces between words, such as "
            f"{tokens.words[clauses[0]][:20]!r}, so whole clauses count as words. Pass "
            "--segment, or else put spaces between the words or, in Python, pass token lists."
        )


def warn_of_idle_stop_words(tokenizer: Tokenizer) -> None:
    """A list with commas or comments in it would otherwise remove nothing, in silence."""
    plain = replace(tokenizer, stop_words=None, drop_numbers=False, stem=None)
    idle = [word for word in sorted(tokenizer.stopped) if plain.tokens(word) != [word]]
    # A list may have both "l'on" and its parts.
    if idle := [w for w in idle if not tokenizer.stopped.issuperset(plain.tokens(w) or [""])]:
        warn(
            f"These stop words are not single tokens, so they remove nothing: "
            f"{listed((f'{word!r:.40}' for word in idle), 5)}. Put one word on each line."
        )
