"""Words as other programs' files can hold them."""

import csv
import re
from collections import Counter
from types import SimpleNamespace

from firth.errors import InputError, listed, plural
from firth.results.spreadsheets import guarded

SPACES = re.compile(r"[ \t\n\r\v\f]")
BREAKS = re.compile(r"[\t\n\r]")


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
    """Each word as a cell of CSV. Numbers need no quotes, and are written faster without `csv`."""
    cells: list[str] = []
    writer = csv.writer(
        SimpleNamespace(write=cells.append), quoting=csv.QUOTE_ALL, lineterminator=""
    )
    writer.writerows([word] for word in guarded(words))
    return cells


def _shown(words: list[str]) -> str:
    return listed((f"{word!r:.40}" for word in words), 5)
