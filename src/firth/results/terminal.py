"""A layout as lines for a terminal, in which users' text stays text."""

import unicodedata
from collections.abc import Callable, Iterator

from firth.results.layout import Heading, Layout, Quotation, ResultTable

_JOINERS = "\u200c\u200d"
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def plain(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(
        letter.encode("unicode_escape").decode()
        if unicodedata.category(letter) in _UNSAFE and letter not in _JOINERS
        else letter
        for letter in text
    )


def as_text(layout: Layout, bold: Callable[[str], str] = str) -> str:
    """An empty line stands before each heading, and between two tables."""
    lines: list[str] = []
    for part in layout:
        if isinstance(part, ResultTable):
            if body := list(_aligned(part, bold)) or [part.empty] * bool(part.empty):
                lines += ["", *([bold(plain(part.title))] if part.title else []), *body]
        elif isinstance(part, Quotation):
            name, left, word, right, label = map(plain, part)
            lines.append(f"{label} [{name}] {f'{left} {bold(word)} {right}'.strip()}".lstrip())
        elif isinstance(part, Heading):
            lines += ["", bold(plain(part))]
        elif isinstance(part, str):
            lines.append(plain(part))
    return "\n".join(lines).lstrip("\n")


def _aligned(table: ResultTable, bold: Callable[[str], str]) -> Iterator[str]:
    from rich.cells import cell_len

    columns = []
    for name, values, is_text in table.columns():
        cells = list(map(plain, [name, *values]))
        width = max(map(cell_len, cells))
        padded = ((cell, " " * (width - cell_len(cell))) for cell in cells)
        columns.append([cell + gap if is_text else gap + cell for cell, gap in padded])
    for number, row in enumerate(zip(*columns, strict=True)):
        line = "  ".join(row).rstrip()
        yield line if number else bold(line)
