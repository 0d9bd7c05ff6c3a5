"""Read a query as a person types it: a minus excludes, and quotes ask for a phrase."""

import re
from collections.abc import Callable
from typing import NamedTuple

from firth.data.vocabulary import TextOrTokens, Vocabulary

# Tokens that must stand in a row.
Run = tuple[str, ...]

_QUOTED = r"[\"\u201c\u201e](?P<phrase>[^\"\u201c\u201d]+)[\"\u201c\u201d]"
# A mark inside a word, as in x-ray or 12", is not one of these, and nor is a number's sign.
_MARKED = re.compile(
    rf"(?<![^\s(])(?P<minus>-)?(?:{_QUOTED}(?!\w)|(?(minus)(?P<word>[#@]?[^\W\d_]\S*)|(?!)))"
)
# A longer query is a description, and not a name.
_LONGEST_NAME = 6


class ProperName(NamedTuple):
    """Words that may be a name. `marked` says that they have its capitals or its ampersand."""

    spellings: tuple[Run, ...]
    marked: bool


class Wording(NamedTuple):
    """What a query asks for.

    Attributes:
        tokens: What documents are scored by.
        required: The runs that a hit must have.
        excluded: The runs that a hit must not have.
        names: What may be names, the longest first. Documents that have one rank higher.
        empty: What was quoted or excluded, and has no token, such as a stop word.
    """

    tokens: list[str]
    required: tuple[Run, ...] = ()
    excluded: tuple[Run, ...] = ()
    names: tuple[ProperName, ...] = ()
    empty: tuple[str, ...] = ()


def read_query(query: TextOrTokens, vocabulary: Vocabulary) -> Wording:
    """A list of tokens is taken as it is, and so is a word that the index has with its marks."""
    if not isinstance(query, str):
        return Wording(vocabulary.tokens(query))
    split = vocabulary.tokenizer.unjoined.tokens
    required: list[Run] = []
    excluded: list[Run] = []
    empty: list[str] = []

    def scored_part(found: re.Match[str]) -> str:
        if vocabulary.tokenizer.normalize(found[0]) in vocabulary.rows:
            return found[0]
        if run := tuple(split(text := found["phrase"] or found["word"])):
            (excluded if found["minus"] else required).append(run)
        else:
            empty.append(found[0])
        return " " if found["minus"] else text

    plain = _MARKED.sub(scored_part, query)
    # The tokeniser cuts a name such as AT&T into common words.
    texts = dict.fromkeys([plain.strip(), *(word for word in plain.split() if "&" in word)])
    names = [name for text in texts if (name := _as_name(text, split))]
    return Wording(
        vocabulary.tokens(plain),
        tuple(required),
        tuple(excluded),
        tuple(name for name in names if name.spellings[0] not in required),
        tuple(empty),
    )


def _as_name(text: str, split: Callable[[str], list[str]]) -> ProperName | None:
    if not 1 < len(run := tuple(split(text))) <= _LONGEST_NAME:
        return None
    spellings = dict.fromkeys([run, tuple(split(text.replace("&", " and ")))])
    words = text.split()
    capitals = all(word != word.lower() for word in (words[0], words[-1]))
    return ProperName(tuple(spellings), capitals or "&" in text)
