"""What every opened corpus does: give its documents in batches, or as lines of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from types import MappingProxyType
from typing import Any, NamedTuple

from firth.data.conditions import Conditions
from firth.data.tokenizer import mend_hyphens
from firth.errors import InputError, listed, plural, warn
from firth.settings import Options, Reading, Tokenizing, compiled

ROWS_PER_BATCH = 512


class Batch(NamedTuple):
    """Documents of one source, their numbers there, and a list for each other column wanted.

    `others` has the columns and fields that were not named, if the corpus was asked for them.
    """

    source: str
    numbers: Sequence[int]
    documents: list[Any]
    fields: Sequence[Sequence[str]] = ()
    others: Mapping[str, Sequence[str]] = MappingProxyType({})


class Corpus:
    """An opened corpus.

    `tokenised` says that documents are token lists. `share` is how much has been read. `is_shard`
    says that others read the rest, so that this part may lack what an option asks for. `orders`
    has the values of each wanted column that puts them in an order of its own.
    """

    tokenised = is_shard = False
    share: float | None = None
    orders: Mapping[str, list[str]] = MappingProxyType({})
    # It is told how many characters are held at once, and may refuse them.
    check_size: Callable[[int], object] | None = None

    def __init__(self, options: Options, fields: Sequence[str] = ()):
        self.settings = options[Reading]
        self.dehyphenate = options[Tokenizing].dehyphenate
        self._strips = [compiled("strip", pattern) for pattern in self.settings.strip or ()]
        self._inherited = "where" not in options.given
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

    def _all(self) -> Iterator[Batch]:
        raise NotImplementedError

    def _chosen(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        conditions = Conditions(self.settings.where or (), self.settings.date_format)
        names = self._fields[self._asked :]
        kept, total, seen = 0, 0, dict[str, None]()
        for source, numbers, documents, fields, others in batches:
            met = conditions.met(dict(zip(names, fields[self._asked :], strict=True)))
            kept, total = kept + sum(met), total + len(met)
            seen |= dict.fromkeys(fields[self._asked] if len(seen) < 100 else ())
            if any(met):
                columns = [list(compress(field, met)) for field in fields[: self._asked]]
                rest = {name: list(compress(cells, met)) for name, cells in others.items()}
                chosen = [*compress(numbers, met)], [*compress(documents, met)]
                yield Batch(source, *chosen, columns, rest)
        self._report_chosen(kept, total, "document", names[0], list(seen))

    def _report_chosen(self, kept: int, total: int, noun: str, field: str, seen: list[str]) -> None:
        where = f"--where {', '.join(self.settings.where or ())}"
        if total and not kept and not self.is_shard:
            raise InputError(
                f"No {noun} meets {where}. Some values of {field}: {listed(map(repr, seen))}."
            )
        if kept < total and self._inherited:
            warn(f"The model was made with {where}, which leaves out {plural(total - kept, noun)}.")

    def _cleaned(self, text: str) -> str:
        for pattern in self._strips:
            text = pattern.sub(" ", text)
        return mend_hyphens(text) if self.dehyphenate else text


def as_block(documents: list[str]) -> str:
    block = "\n".join([*documents, ""])
    if block.count("\n") == len(documents):
        return block
    return "".join([document.replace("\n", " ") + "\n" for document in documents])


def joined_cells(columns: Sequence[list[Any]]) -> list[Any]:
    """Each row's text. With several columns, each filled cell is on a line of its own."""
    if len(columns) == 1:
        return columns[0]
    return ["\n".join(map(str, filter(None, row))) for row in zip(*columns, strict=True)]
