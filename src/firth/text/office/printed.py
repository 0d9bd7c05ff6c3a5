"""Undo what printing does to a text: running heads, and words broken at the ends of lines."""

from collections import Counter

import regex

_WORD = regex.compile(r"[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*")
_BROKEN = regex.compile(
    r"(?<![\p{L}\p{M}])([\p{L}\p{M}]++)[-\u2010\u00ad\u00ac][ \t]*\n[ \t]*(?=(\p{Ll}[\p{L}\p{M}]*))"
)
_NUMBER = regex.compile(r"\d+")
# A head stands at the same edge of this many pages, and of this share of them. Left and right
# pages often have different heads.
_FEWEST_PAGES, _SMALLEST_SHARE = 3, 0.3
# On a page of fewer lines, as on a slide, the first and the last are likely to be the text itself.
_FEWEST_LINES = 5
_MOST_HEAD_LINES = 2


def without_running_heads(pages: list[str]) -> tuple[list[str], list[str]]:
    """The pages without their heads and feet, and one example of each.

    Such a line recurs at one edge of the pages, or begins or ends with the page's number.
    """
    lines = [page.split("\n") for page in pages]
    full = {place: page for place, page in enumerate(lines) if len(page) >= _FEWEST_LINES}
    least = max(_FEWEST_PAGES, _SMALLEST_SHARE * len(full))
    examples: dict[str, str] = {}
    for edge in (0, -1) * _MOST_HEAD_LINES:
        signs = {place: _signs(page[edge].strip(), place) for place, page in full.items()}
        counts = Counter(sign for each in signs.values() for sign in each)
        for place, page in full.items():
            if any(counts[sign] >= least for sign in signs[place]):
                head = page.pop(edge).strip()
                examples.setdefault(_NUMBER.sub("0", head), head)
    return ["\n".join(page) for page in lines], list(examples.values())


def _signs(line: str, place: int) -> set[str | int]:
    """What a head shares with others: its words, or how far its number is from its page's place."""
    if not (items := line.split()):
        return set()
    numbers = (each for each in (items[0], items[-1]) if each.isdecimal() and len(each) < 5)
    return {_NUMBER.sub("0", line), *(int(each) - place for each in numbers)}


def with_whole_words(pages: list[str]) -> list[str]:
    """Join each broken word, unless the rest of the file shows that its hyphen belongs to it."""
    unbroken = (_BROKEN.sub(r"\1_", page) for page in pages)
    words = Counter(
        word.lower()
        for page in unbroken
        for item in page.split()
        if "_" not in item
        for word in _WORD.findall(item)
    )

    def mended(broken: "regex.Match[str]") -> str:
        first, second = broken[1].lower(), broken[2].lower()
        joined, hyphenated = words[first + second], words[f"{first}-{second}"]
        both_are_words = min(len(first), len(second)) > 2 and words[first] and words[second]
        has_other_hyphen = broken.string.endswith("-", 0, broken.start())
        is_compound = hyphenated > joined or (not joined and (both_are_words or has_other_hyphen))
        return broken[0] if is_compound else broken[1]

    return [_BROKEN.sub(mended, page) for page in pages]
