"""Plain text as books are saved: wrapped lines, and Project Gutenberg's header and licence."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import regex

from firth.text.layout import whole_lines

# The start of a file says what it is. These are its length in characters, and in lines.
_START_LENGTH, _START_LINES = 200_000, 3000
_FEWEST_LINES, _FEWEST_BLOCKS, _LONGEST_PARAGRAPH = 8, 5, 100
_WIDTHS = range(35, 131)
_ENDS_SENTENCE = regex.compile(r"(?r)[\p{STerm}\u2026]\W{0,3}$")
_HOLDS_AN_END = re.compile(r"\w[.!?]\W? +\w")
_MARKER = re.compile(r"\W*\*\*\* ?(START|END) OF (?:THE|THIS) PROJECT GUTENBERG E", re.IGNORECASE)
_HEADER_LENGTH = 30_000


def with_start(blocks: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The first characters of some text, wherever its blocks are cut, and then all its blocks."""
    rest, held = iter(blocks), list[str]()
    while sum(map(len, held)) < _START_LENGTH and (block := next(rest, None)) is not None:
        held.append(block)
    return "".join(each[:_START_LENGTH] for each in held)[:_START_LENGTH], chain(held, rest)


def is_wrapped(start: str) -> bool:
    """Whether sentences run on from line to line, as in wrapped prose or in verse."""
    lines = [line.rstrip() for line in start.split("\n", _START_LINES)[:_START_LINES]]
    inner = [(line, after.split()[0]) for line, after in pairwise(lines) if line and after]
    if len(inner) < _FEWEST_LINES:
        return False
    last = [line for line, after in pairwise(lines) if line and not after]
    width = sorted(len(line) for line, _ in inner)[len(inner) * 9 // 10]
    open_ended = [(line, word) for line, word in inner if not _ENDS_SENTENCE.search(line)]
    # A line is full if the next word would not have fitted.
    full = sum(len(line) + len(word) >= width for line, word in open_ended) / len(inner)
    if width in _WIDTHS and full > 0.6:
        # Records of one width have no paragraphs, and no sentence ends inside them.
        holding = sum(map(bool, map(_HOLDS_AN_END.search, lines)))
        return len(last) >= _FEWEST_BLOCKS or holding > len(lines) / 10
    if width >= _WIDTHS.stop:
        return False
    # In verse, many lines end with a comma, as a record seldom does, and some end a sentence.
    paused = sum(line[-1] in ",;:" for line, _ in inner) / len(inner)
    if paused > 0.2 and 0.5 < len(open_ended) / len(inner) < 0.98:
        return True
    if len(last) < _FEWEST_BLOCKS:
        return False
    # Or else a stanza ends a sentence, and most of its other lines do not.
    closed = sum(map(bool, map(_ENDS_SENTENCE.search, last))) / len(last)
    return len(open_ended) / len(inner) > max(0.6, 1.4 - closed)


def has_licence(start: str) -> bool:
    """Whether this is the start of a file from Project Gutenberg."""
    head = start[:_HEADER_LENGTH]
    markers = map(_MARKER.match, head.split("\n") if "***" in head else ())
    return any(found and found[1].upper() == "START" for found in markers)


def without_licence(blocks: Iterable[str]) -> Iterator[str]:
    """Only the lines between each START and END. The others are emptied, so numbers stay."""
    inside = False
    for lines in whole_lines(chain(blocks, ["\n"])):
        for at, line in enumerate(lines):
            if found := "***" in line and _MARKER.match(line):
                inside = found[1].upper() == "START"
            if found or not inside:
                lines[at] = ""
        yield "\n".join([*lines, ""])


def lacks_paragraphs(start: str) -> bool:
    """Whether blank lines are too rare in this text to cut it into documents."""
    filled = [bool(line.strip()) for line in start.split("\n", _START_LINES)[:_START_LINES]]
    breaks = sum(this and not after for this, after in pairwise(filled))
    return sum(filled) > _LONGEST_PARAGRAPH * (breaks + 1)


def with_paragraphs(blocks: Iterable[str]) -> Iterator[str]:
    """The text with a blank line after each line that ends a sentence."""
    for lines in whole_lines(chain(blocks, ["\n"])):
        yield "".join(f"{s}\n\n" if _ENDS_SENTENCE.search(s.rstrip()) else f"{s}\n" for s in lines)
