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
    """The pages without the lines that recur at their tops and feet, and one example of each."""
    lines = [page.split("\n") for page in pages]
    full = [page for page in lines if len(page) >= _FEWEST_LINES]
    least = max(_FEWEST_PAGES, _SMALLEST_SHARE * len(full))
    examples: dict[str, str] = {}
    for edge in (0, -1) * _MOST_HEAD_LINES:
        shapes = [_NUMBER.sub("0", page[edge].strip()) for page in full]
        counts = Counter(shapes)
        for page, shape in zip(full, shapes, strict=True):
            if shape and counts[shape] >= least:
                examples.setdefault(shape, page.pop(edge).strip())
    return ["\n".join(page) for page in lines], list(examples.values())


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
        is_compound = hyphenated > joined or (not joined and both_are_words)
        return broken[0] if is_compound else broken[1]

    return [_BROKEN.sub(mended, page) for page in pages]
