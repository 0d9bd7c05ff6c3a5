"""The layout of the classic retrieval collections, such as Cranfield and MED."""

import re
from collections.abc import Iterable, Iterator

START = re.compile(r"\s*\.I[ \t]+\d+\s*\n\.[A-Z]\s*\n")
_RECORD, _SECTION = re.compile(r"\.I\s+(\d+)\s*$"), re.compile(r"\.([A-Z])\s*$")


def records(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each record's number, and its title (.T) and text (.W). Other parts are left out."""
    number, section, text = "", "", list[str]()
    for line in lines:
        if found := _RECORD.match(line):
            if number:
                yield number, " ".join(text)
            number, section, text = found[1].lstrip("0") or "0", "", []
        elif found := _SECTION.match(line):
            section = found[1]
        elif section in ("T", "W") and line.strip():
            text.append(line.strip())
    if number:
        yield number, " ".join(text)
