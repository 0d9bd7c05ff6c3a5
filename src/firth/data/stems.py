"""Stems, and the spellings by which they are shown."""

from collections import Counter
from collections.abc import Iterable

# How often a text had each stem under each spelling. A key is (stem, spelling).
Spellings = Counter[tuple[str, str]]


class Stem(str):
    """A token that has been stemmed, and is never stemmed again.

    Stemming twice gives another word: "governmental" has the stem "government", and the word
    "government" has the stem "govern". Only the type tells that stem from that word.
    """

    __slots__ = ()


def commonest_spellings(spellings: Spellings) -> dict[str, str]:
    """The commonest spelling of each stem. Of equally common ones, the first by code point."""
    commonest: dict[str, str] = {}
    for stem, spelling in sorted(spellings, key=lambda pair: (-spellings[pair], pair[1])):
        commonest.setdefault(stem, spelling)
    return commonest


def pool_spellings(parts: Iterable[Spellings]) -> Spellings:
    """The spellings of several texts together."""
    pooled = Spellings()
    for part in parts:
        pooled.update(part)
    return pooled
