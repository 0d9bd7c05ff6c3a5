"""Where documents and sentences end in running text, which arrives in blocks cut anywhere."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import regex

from firth.data.tokenizer import mend_hyphens

BATCH = 1 << 22

_BLANK_LINES = re.compile(r"\n\s*\n")
_TITLES = "mr|mrs|ms|dr|prof|st|sr|jr|vs|cf|fig|mme|mlle|sra|hr"
_BREAK_LENGTH = 200


def as_lines(blocks: Iterable[str], documents: str) -> Iterator[str]:
    """The same text in blocks, with a line feed after each document and nowhere else.

    A line break within a document becomes a carriage return, which is read as a space.
    """
    if documents == "paragraph":
        blocks = ("\n".join(map(_unwrapped, part)) for part in _paragraph_parts(blocks))
    elif documents == "file":
        blocks = map(_unwrapped, blocks)
    last = "\n" if documents != "file" else ""
    for block in filter(None, blocks):
        yield block
        last = block[-1]
    if last != "\n":
        yield "\n"


def whole_lines(blocks: Iterable[str]) -> Iterator[list[str]]:
    """The documents of `as_lines`, many at a time."""
    held: list[str] = []
    for block in blocks:
        *lines, rest = block.split("\n")
        if lines:
            lines[0], held = "".join([*held, lines[0]]), []
            yield lines
        held.append(rest)


def as_batches(texts: Iterable[str]) -> Iterator[bytes]:
    """Regroup text into batches of about one size, each cut after white space."""
    held: list[str] = []
    size = 0
    for text in texts:
        for start in range(0, len(text), BATCH):
            part = text[start : start + BATCH]
            size += len(part)
            if size >= BATCH and (cut := 1 + max(map(part.rfind, " \n\t\r"))):
                # Only a lone surrogate cannot be encoded, and it is no letter.
                yield "".join([*held, part[:cut]]).encode(errors="replace")
                held, part, size = [], part[cut:], len(part) - cut
            held.append(part)
    yield "".join(held).encode(errors="replace")


def dehyphenated(blocks: Iterable[str]) -> Iterator[str]:
    """A block's last characters wait for the next, which may hold the rest of a word."""
    held = ""
    for block in blocks:
        text = mend_hyphens(held + block)
        yield text[:-_BREAK_LENGTH]
        held = text[-_BREAK_LENGTH:]
    yield held


def in_blocks(lines: Iterable[str], *, paragraphs: bool) -> Iterator[str]:
    """Text from lines. An empty one marks the end of a paragraph, and is no document."""
    held: list[str] = []
    size = 0
    for line in lines:
        if line or paragraphs:
            held.append(line + "\n")
            if (size := size + len(line) + 1) >= BATCH // 16:
                yield "".join(held)
                held, size = [], 0
    yield "".join(held)


def mark_sentences(text: str) -> str:
    """Put a carriage return after each sentence, in text that has none."""
    return _sentence_end().sub("\\g<0>\r", text)


@cache
def _sentence_end() -> "regex.Pattern[str]":
    """A full stop after an initial or a title ends nothing. Other scripts' stops need no space."""
    abbreviation = rf"(?<![\p{{L}}\p{{M}}\p{{N}}'\u2019])(?:\p{{Lu}}|\p{{Ll}}|(?i:{_TITLES}))"
    spaced = rf"""(?:\.(?<!{abbreviation}\.)|[!?\u2026])["'\p{{Pf}}\p{{Pi}}\p{{Pe}}]*(?!\S)"""
    return regex.compile(rf"{spaced}|(?![.!?])\p{{STerm}}")


def _paragraph_parts(blocks: Iterable[str]) -> Iterator[list[str]]:
    """White space at a block's end may be half of a break, so it waits for the next block."""
    space, started = "", False
    for block in blocks:
        text = space + block if started else block.lstrip()
        body = text.rstrip()
        space, started = "\n" * min(text.count("\n", len(body)), 2), started or bool(body)
        space = space or text[len(body) :][:1]
        yield _BLANK_LINES.split(body)


def _unwrapped(text: str) -> str:
    return text.replace("\n", "\r")
