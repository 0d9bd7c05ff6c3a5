"""Which columns of a file with one token on each line hold the word, its lemma and its tags."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from firth.errors import InputError, listed

_MISSING = ("", "_")
_NAMES = {
    "id": ("id",),
    "form": ("form", "word", "token"),
    "lemma": ("lemma", "plemma", "hw"),
    "tag": ("upos", "cpostag", "pos", "ppos", "postag", "xpos", "tag", "msd"),
}
# CoNLL-U Plus has the first header, and the vertical files of Korp have the second.
_HEADER = re.compile(
    r"(?:#\s*global\.columns\s*=|<!--\s*#vrt positional-attributes:)(.*?)(?:-->)?\s*$"
)
_CONLL = ("id", "form", "lemma", "upos", "xpos")
_CONLL_2009 = ("id", "form", "lemma", "plemma", "pos", "ppos")


class TokenColumns(NamedTuple):
    """The places of the columns, from 0. Lemmas and tags are in order of preference."""

    id: int | None
    form: int
    lemmas: Sequence[int]
    tags: Sequence[int]
    width: int

    @classmethod
    def named(cls, names: Iterable[str], where: str = "--token-columns") -> Self:
        """The columns with these names. One with any other name is not read."""
        names = [name.strip().lower() for name in names]
        places = {
            kind: [at for wanted in known for at, name in enumerate(names) if name == wanted]
            for kind, known in _NAMES.items()
        }
        if not places["form"]:
            raise InputError(
                f"No column is called form or word in {where}: {listed(names)}. Name the columns "
                "in order, as in --token-columns=word,lemma,tag."
            )
        width = 1 + max(at for each in places.values() for at in each)
        return cls(
            next(iter(places["id"]), None), places["form"][0], places["lemma"], places["tag"], width
        )

    def word(self, cells: Sequence[str]) -> list[str]:
        """A token's form, its lemma and its tags. A cell that is not there is empty."""
        cells = [*cells, *[""] * (self.width - len(cells))]
        lemma = next((cells[at] for at in self.lemmas if cells[at] not in _MISSING), "")
        return [cells[self.form], lemma, *(cells[at] for at in self.tags)]


def from_header(file: str, line: str) -> TokenColumns | None:
    """The columns that a line names, if it is a header."""
    header = _HEADER.match(line)
    return TokenColumns.named(header[1].split(), f"the header of {file}") if header else None


def of_conll(cells: Sequence[str]) -> TokenColumns:
    """The columns of CoNLL with no header. CoNLL-2009 has more, and has its heads further on."""
    is_2009 = len(cells) >= 12 and not cells[6].isdecimal() and any(map(str.isdecimal, cells[8:10]))
    return TokenColumns.named(_CONLL_2009 if is_2009 else _CONLL)


def of_vertical(lines: Sequence[str]) -> TokenColumns:
    """The columns of a vertical file with no header, from its first tokens.

    Word, tag and lemma is the usual order. A lemma is known by beginning as its word does.
    """
    rows = [line.casefold().split("\t") for line in lines if "\t" in line]
    if not rows:
        # With spaces between them, the columns after the tag are chunks, as in CoNLL-2003.
        return TokenColumns.named(("word", "tag"))
    words = [row for row in rows if row[0][:1].isalpha()]

    def likeness(at: int) -> int:
        return sum(len(row) > at and row[at][:2] == row[0][:2] for row in words)

    lemma_first = likeness(1) > max(likeness(2), len(words) / 3)
    return TokenColumns.named(("word", "lemma", "tag") if lemma_first else ("word", "tag", "lemma"))
