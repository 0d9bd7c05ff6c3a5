"""What every opened corpus does: give its documents in batches, or as lines of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import compress
from types import MappingProxyType
from typing import Any, NamedTuple

from firth.data.document_store import UNKNOWN_FILE
from firth.data.tokenizer import mend_hyphens
from firth.errors import InputError, listed, plural, warn
from firth.settings import Options, Reading, Tokenizing, compiled
from firth.text.conditions import Conditions
from firth.text.tabular import MissingColumnError

ROWS_PER_BATCH = 512
# Options that have this set allow --where to leave out every document.
MAY_CHOOSE_NONE = "may_choose_none"


class Batch(NamedTuple):
    """Documents of one source, their numbers there, and a list for each other column wanted.

    `others` has the columns and fields that were not named, if the corpus was asked for them.
    """

    source: str
    numbers: Sequence[int]
    documents: list[Any]
    fields: Sequence[Sequence[str]] = ()
    others: Mapping[str, Sequence[str]] = MappingProxyType({})

    def only(self, kept: Sequence[bool]) -> "Batch":
        """The documents for which `kept` is true."""
        return self._replace(
            numbers=list(compress(self.numbers, kept)),
            documents=list(compress(self.documents, kept)),
            fields=[list(compress(field, kept)) for field in self.fields],
            others={name: list(compress(cells, kept)) for name, cells in self.others.items()},
        )


class Corpus:
    """An opened corpus.

    `tokenised` says that documents are token lists. `share` is how much has been read. `is_shard`
    says that others read the rest, so that what is amiss is said of the whole. `orders`
    has the values of each wanted column that puts them in an order of its own.
    """

    tokenised = is_shard = False
    share: float | None = None
    orders: Mapping[str, list[str]] = MappingProxyType({})
    # It is told how many characters are held at once, and may refuse them.
    check_size: Callable[[int], object] | None = None
    # It is shown the documents that --where leaves out.
    watch_left_out: Callable[[Batch], object] | None = None

    def __init__(self, options: Options, fields: Sequence[str] = ()):
        self.settings = options[Reading]
        self.dehyphenate = options[Tokenizing].dehyphenate
        self._strips = [compiled("strip", pattern) for pattern in self.settings.strip or ()]
        self._inherited = "where" not in options.given
        self._may_choose_none = options.holds(MAY_CHOOSE_NONE)
        self._tally: tuple[int, int, list[str]] = 0, 0, []
        # The fields that were asked for, and then those that only --where needs.
        self._asked = len(fields)
        self._fields = [*fields, *Conditions(self.settings.where or ()).fields]
        if not self._fields:
            options.warn_of_unused(Reading, "date_format", "unless an option names a field")

    def batches(self) -> Iterator[Batch]:
        return self._chosen(self._all()) if self._fields[self._asked :] else self._all()

    def lines(self) -> Iterator[str]:
        """Blocks of text, cut anywhere, in which a line feed ends each document."""
        return (as_block(batch.documents) for batch in self.batches())

    def ids(self, batch: Batch) -> list[str]:
        """What to call documents that have no column of ids."""
        return list(map(str, batch.numbers))

    def provenance(self, batch: Batch) -> tuple[str, Sequence[int]]:
        """What tells the batch's file from every other, and the documents' numbers in it."""
        return UNKNOWN_FILE, batch.numbers

    def _all(self) -> Iterator[Batch]:
        raise NotImplementedError

    def _chosen(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        conditions = Conditions(self.settings.where or (), self.settings.date_format)
        names = self._fields[self._asked :]
        kept, total, seen = 0, 0, dict[str, None]()
        for batch in batches:
            fields = batch.fields
            met = conditions.met(dict(zip(names, fields[self._asked :], strict=True)))
            kept, total = kept + sum(met), total + len(met)
            seen |= dict.fromkeys(fields[self._asked] if len(seen) < 100 else ())
            asked = batch._replace(fields=fields[: self._asked])
            if self.watch_left_out is not None and not all(met):
                self.watch_left_out(asked.only([not each for each in met]))
            if any(met):
                yield asked.only(met)
        self._tally = kept, total, list(seen)
        if not self.is_shard:
            self._report_chosen(kept, total, "document", names[0], list(seen))

    def _report_chosen(self, kept: int, total: int, noun: str, field: str, seen: list[str]) -> None:
        where = f"--where {', '.join(self.settings.where or ())}"
        if total and not kept and not self._may_choose_none:
            raise InputError(
                f"No {noun} meets {where}. Some values of {field}: {listed(map(repr, seen))}."
            )
        if kept < total and self._inherited:
            warn(
                f"The model was made with {where}, which leaves out {plural(total - kept, noun)}. "
                "To read everything, pass --where=all."
            )

    def _cleaned(self, text: str) -> str:
        for pattern in self._strips:
            text = pattern.sub(" ", text)
        return mend_hyphens(text) if self.dehyphenate else text


@contextmanager
def explaining_inherited_where(options: Options) -> Iterator[None]:
    """If text lacks a field that only a model's --where needs, say so, and how to clear it."""
    try:
        yield
    except MissingColumnError as error:
        where = () if "where" in options.given else options[Reading].where or ()
        if error.column not in Conditions(where).fields:
            raise
        raise MissingColumnError(
            f"The model was made with --where {', '.join(where)}, and the new text lacks what that "
            f"needs. To read all of it, pass --where=all. {error.with_flags}"
        ) from error


def as_block(documents: list[str]) -> str:
    """A line feed ends each document, and its own line breaks become carriage returns."""
    block = "\n".join([*documents, ""])
    if block.count("\n") == len(documents):
        return block
    return "".join([each.replace("\r\n", "\r").replace("\n", "\r") + "\n" for each in documents])


def joined_cells(columns: Sequence[list[Any]]) -> list[Any]:
    """Each row's text. With several columns, each filled cell is on a line of its own."""
    if len(columns) == 1:
        return columns[0]
    rows = zip(*columns, strict=True)
    return ["\n".join(str(cell) for cell in row if cell not in (None, "")) for row in rows]
