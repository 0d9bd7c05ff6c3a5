"""Words as other programs' files can hold them."""

import re
from collections import Counter

from firth.errors import InputError, listed, plural, warn

SPACES = re.compile(r"[ \t\n\r\v\f]")
BREAKS = re.compile(r"[\t\n\r]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def without(forbidden: re.Pattern[str], words: list[str], replacement: str | None) -> list[str]:
    """Refuse words that would break the format's lines or, if asked, respell them."""
    unfit = [word for word in words if not word or forbidden.search(word)]
    if not unfit:
        return words
    if replacement is None or not replacement or forbidden.search(replacement):
        raise InputError(
            f"This format cannot hold white space in a word, and {plural(len(unfit), 'word')} "
            f"would break it: {_shown(unfit)}. Pass --replace-spaces=_ or export to Parquet."
        )
    respelled = [forbidden.sub(lambda _: replacement, word) or replacement for word in words]
    if repeats := [word for word, times in Counter(respelled).items() if times > 1]:
        raise InputError(
            f"With --replace-spaces {replacement}, different words become {_shown(repeats)}. "
            "Choose another replacement."
        )
    return respelled


def csv_cells(words: list[str]) -> list[str]:
    """Quoted, and with an apostrophe before what a spreadsheet would run as a formula."""
    if risky := [word for word in words if _FORMULA.match(word)]:
        warn(
            f"A spreadsheet would take {_shown(risky)} for a formula, so an apostrophe stands "
            "before each such cell. Parquet and npz keep every word as it is."
        )
    safe = ("'" + word if _FORMULA.match(word) else word for word in words)
    return ['"' + word.replace('"', '""') + '"' for word in safe]


def from_csv(cell: str) -> str:
    """The word that `csv_cells` wrote."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell[1:]) else cell


def _shown(words: list[str]) -> str:
    return listed((f"{word!r:.40}" for word in words), 5)
