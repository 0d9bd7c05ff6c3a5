"""Decide which of an index's documents the files of an update hold again.

A document with no column of ids is known by its file and its number there. It gets its id when it
enters the index, and keeps it however its file is named later.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from firth.data.document_store import BY_COLUMN, UNKNOWN_FILE, WHOLE_FILE
from firth.errors import InputError, listed, plural, warn
from firth.search.provenance import Provenance

# So many shared texts show that a file was read before, even if it is a small part of the index.
_ENOUGH_SHARED = 10
# A file that has none left of so many texts was overwritten, and not edited.
_TOO_MANY_TO_EDIT = 3


class Candidates(NamedTuple):
    """Documents' ids and provenance, and a function from a document's place to its text."""

    ids: Sequence[str]
    provenance: Provenance
    text: Callable[[int], str]

    def is_numbered(self, place: int) -> bool:
        """Whether the id is a bare number, and not the name of a file."""
        whole = self.provenance.files[place] and self.provenance.numbers[place] == WHOLE_FILE
        return self.ids[place].isdecimal() and not whole

    def file_name(self, place: int) -> str:
        """The part of an id that names the file."""
        name, colon, number = self.ids[place].rpartition(":")
        return name if colon and number.isdecimal() else self.ids[place]

    def wording(self, place: int) -> str:
        """The text, however its lines are broken."""
        return " ".join(self.text(place).split())

    def distinct_texts(self, places: Iterable[int]) -> set[int]:
        return {hash(text) for place in places if (text := self.wording(place))}


class Recognition:
    """The match between the `old` documents and the `new` ones, of which `removed` ids are no part.

    With `replace`, a file takes the place of any other of its name.

    Attributes:
        ids: The id of each new document, or None if it must be numbered on from the index's last.
        superseded: The places of the old documents that the new files stand in for.
        orphaned: The places of the old documents that stay, though their file has other text now.
    """

    def __init__(self, old: Candidates, new: Candidates, removed: Set[str], replace: bool):
        self._old, self._new, self._replace = old, new, replace
        self.ids: list[str | None] = list(new.ids)
        self.superseded: set[int] = set()
        self.orphaned: set[int] = set()
        self._of_file: dict[str, list[int]] = defaultdict(list)
        self._of_name: dict[str, list[int]] = defaultdict(list)
        for place, (file, number) in enumerate(zip(*old.provenance, strict=True)):
            if old.ids[place] not in removed and number != BY_COLUMN:
                self._of_file[file].append(place)
                if not old.is_numbered(place) or not file:
                    self._of_name[old.file_name(place)].append(place)
        rows_of: dict[str, list[int]] = defaultdict(list)
        for row, file in enumerate(new.provenance.files):
            rows_of[file].append(row)
        strangers = [rows for file, rows in rows_of.items() if not self._match_file(file, rows)]
        self._match_names(strangers)

    def _match_file(self, file: str, rows: list[int]) -> bool:
        """Return whether the file's documents are settled without looking at its name."""
        old, new = self._old, self._new
        own, alone = self._of_file.get(file, []) if file else [], new.is_numbered(rows[0])
        if own and not all(map(old.is_numbered, own)):
            self._match_numbers(own, rows)
            return True
        if not alone and not own and new.file_name(rows[0]) in self._of_name:
            return False
        # A file that was named alone may be one that is written anew with each batch of text.
        earlier = own or (self._numbered_strays if file else [])
        texts = old.distinct_texts(own) if own else self._stray_texts
        known = bool(earlier) and _mostly_shared(texts, new.distinct_texts(rows))
        if known and own and not alone:
            self._match_numbers(own, rows)
            return True
        fresh = self._match_texts(earlier, rows) if known else rows
        self.orphaned |= set(own) - self.superseded
        if alone and not (known and self._old_ids.isdisjoint(new.ids[row] for row in fresh)):
            for row in fresh:
                self.ids[row] = None
        return alone or known

    def _match_numbers(self, own: list[int], rows: list[int]) -> None:
        """The file takes the place of all that it held before."""
        old, new = self._old, self._new
        earlier = {old.provenance.numbers[place]: old.ids[place] for place in own}
        name = next((old.file_name(place) for place in own if not old.is_numbered(place)), None)
        texts = set() if self._replace else old.distinct_texts(own)
        if len(texts) >= _TOO_MANY_TO_EDIT and texts.isdisjoint(new.distinct_texts(rows)):
            raise InputError(
                f"{name} now has none of the {len(own):,} documents that the index holds from it. "
                "To keep both, give the new file another name. To put the new text in place of "
                "the old, pass --replace."
            )
        for row in rows:
            number = new.provenance.numbers[row]
            named = name if number == WHOLE_FILE else name and f"{name}:{number}"
            self.ids[row] = earlier.get(number, named or new.ids[row])
        self.superseded.update(own)

    def _match_texts(self, earlier: list[int], rows: list[int]) -> list[int]:
        """Give each row the id of an earlier document with its text, and return the other rows."""
        waiting: dict[int, deque[int]] = defaultdict(deque)
        for place in earlier:
            if place not in self.superseded:
                waiting[hash(self._old.wording(place))].append(place)
        fresh = []
        for row in rows:
            if same := waiting.get(hash(self._new.wording(row))):
                self.superseded.add(place := same.popleft())
                self.ids[row] = self._old.ids[place]
            else:
                fresh.append(row)
        return fresh

    def _match_names(self, strangers: list[list[int]]) -> None:
        """A file with the name of another replaces it only if that loses no text.

        An index that did not record its files is taken to be of these, if most of its text is.
        """
        old, new = self._old, self._new
        losing, unrecorded, lost = {}, 0, 0
        for rows in strangers:
            namesakes = self._of_name.get(name := new.file_name(rows[0]), [])
            self.superseded.update(namesakes)
            texts = old.distinct_texts(namesakes)
            missing = len(texts - new.distinct_texts(rows)) if texts else 0
            if not (recorded := any(old.provenance.files[place] for place in namesakes)):
                unrecorded, lost = unrecorded + len(texts), lost + missing
            if missing:
                losing[name] = recorded
        doubtful = [name for name, recorded in losing.items() if recorded or 2 * lost >= unrecorded]
        if doubtful and not self._replace:
            raise InputError(
                f"The index has other text under {plural(len(doubtful), 'name')} of these files, "
                f"which may be from another folder: {listed(doubtful, 5)}. To keep both, give a "
                "pattern such as 'FOLDER/*' in quotes, which puts the folder in each id. To put "
                "the new text in place of the old, pass --replace."
            )

    @cached_property
    def _old_ids(self) -> set[str]:
        return set(self._old.ids)

    @cached_property
    def _numbered_strays(self) -> list[int]:
        """Numbered documents whose file is not known."""
        return list(filter(self._old.is_numbered, self._of_file.get(UNKNOWN_FILE, [])))

    @cached_property
    def _stray_texts(self) -> set[int]:
        return self._old.distinct_texts(self._numbered_strays)


def _mostly_shared(old: set[int], new: set[int]) -> bool:
    return 2 * len(old & new) > min(len(old), max(len(new), 2 * _ENOUGH_SHARED))


def numbered_on(ids: Sequence[str | None], own: Sequence[str], taken: Iterable[str]) -> list[str]:
    """Number the documents that have no id, or let them keep their `own` if no number is taken."""
    if not (needed := sum(name is None for name in ids)):
        return list(map(str, ids))
    names = filter(None, (*taken, *ids))
    numbers = [int(name) for name in names if name.isdecimal() and len(name) < 100]
    if not numbers:
        return [usual if name is None else name for name, usual in zip(ids, own, strict=True)]
    first = 1 + max(numbers)
    warn(
        f"The new documents have no ids of their own, so they are numbered from {first}. To "
        "replace documents, name them with --id-column."
    )
    following = iter(range(first, first + needed))
    return [str(next(following)) if name is None else name for name in ids]
