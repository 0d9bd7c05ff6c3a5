"""Read the documents of an update, and find which of the index's own they supersede."""

from collections import Counter
from collections.abc import Set
from typing import Any, NamedTuple

from firth.engines.threads import Workers
from firth.errors import InputError, listed, plural, warn
from firth.search.index import Index
from firth.search.provenance import Provenance
from firth.search.reading import CountedDocuments, open_collection, read_opened
from firth.search.recognising import Candidates, Recognition, numbered_on
from firth.settings import DocumentCounting, Options, Reading
from firth.text.corpus import MAY_CHOOSE_NONE, Batch, Corpus
from firth.text.documents import NoDocumentsError
from firth.text.files import Files, file_key

# The file of a document whose own has since been written anew. No digest is this short.
_OVERWRITTEN = "-"


class Arrivals(NamedTuple):
    """The new documents if any, the ids that leave the index, and the old documents' provenance."""

    read: CountedDocuments | None
    leaving: set[str]
    provenance: Provenance


class _LeftOut:
    """The documents that --where leaves out."""

    def __init__(self, source: Corpus, by_column: bool):
        self._source, self._by_column = source, by_column
        self.ids: list[str] = []
        self.texts: list[str] = []
        self.provenance = Provenance([], [])

    def add(self, batch: Batch) -> None:
        file, numbers = self._source.provenance(batch)
        self.provenance.files.extend([file] * len(numbers))
        self.provenance.numbers.extend(numbers)
        self.ids += map(str.strip, batch.fields[0]) if self._by_column else self._source.ids(batch)
        if file and not self._by_column:
            self.texts += (text.replace("\n", " ") for text in batch.documents)


def read_arrivals(
    old: Index, corpus: Any, removed: Set[str], replace: bool, options: Options, workers: Workers
) -> Arrivals:
    """A document that fails the index's own --where leaves it. Another --where only chooses."""
    where, column = options[Reading].where, options[DocumentCounting].id_column
    standing = bool(where) and set(where or ()) == set(old.settings.get("where") or ())
    options = options.changed(**{MAY_CHOOSE_NONE: standing})
    source = open_collection(corpus, options)
    if isinstance(source, Files):
        # Files are cut into documents as the index's were, however many there are now.
        source.settings = options[Reading]
    source.watch_left_out = (left_out := _LeftOut(source, column is not None)).add
    read = None
    try:
        read = read_opened(source, options, workers, keep_text=True)
    except NoDocumentsError:
        if not (left_out.ids or (isinstance(source, Files) and source.left_out)):
            raise
    if read and "" in read.ids:
        raise InputError("A new document has an empty id, so it could replace any other such one.")
    before = Candidates(old.stored.ids, old.stored.provenance, old.stored.texts.__getitem__)
    new, count = _together(read, left_out), len(read.ids) if read else 0
    ids: list[str | None] = list(new.ids)
    leaving, files = set[str](), list(before.provenance.files)
    if column is None and isinstance(source, Files):
        found = Recognition(before, new, removed, replace)
        ids, leaving = found.ids, {before.ids[place] for place in found.superseded}
        leaving |= _of_emptied_files(before, new, source)
        for place in found.orphaned:
            files[place] = _OVERWRITTEN
        _refuse_repeats([*filter(None, ids[:count]), *set(before.ids) - leaving - removed])
    elif column is None and _has_only_places(corpus, new, old):
        ids = [None] * len(ids)
    kept = numbered_on(ids[:count], new.ids[:count], before.ids)
    failing = set(before.ids).intersection(ids[count:]) | _of_left_out_files(before, source, column)
    failing -= {*kept, *removed}
    if failing and not standing:
        warn(
            f"The index keeps {plural(len(failing), 'document')} that this --where leaves out, "
            f"because it was not made with it: {listed(sorted(failing), 5)}. To take documents "
            "out, use --remove."
        )
    leaving = leaving | failing if standing else leaving - failing
    provenance = before.provenance._replace(files=files)
    return Arrivals(read and read._replace(ids=kept), {*leaving, *kept}, provenance)


def _together(read: CountedDocuments | None, left_out: _LeftOut) -> Candidates:
    """The documents that were read, and after them those that were left out."""
    if read is None or (texts := read.texts) is None:
        return Candidates(left_out.ids, left_out.provenance, left_out.texts.__getitem__)
    count = len(read.ids)
    return Candidates(
        read.ids + left_out.ids,
        read.provenance.followed_by(left_out.provenance),
        lambda place: texts[place] if place < count else left_out.texts[place - count],
    )


def _has_only_places(corpus: Any, new: Candidates, old: Index) -> bool:
    """A data frame's labels are ids if they were set from a column, or while they are free."""
    if not hasattr(corpus, "iloc"):
        return True
    unnamed = corpus.index.name is None and corpus.index.dtype.kind in "iu"
    return bool(unnamed) and not set(new.ids).isdisjoint(old.stored.ids)


def _of_emptied_files(old: Candidates, new: Candidates, source: Files) -> set[str]:
    empty = set(map(file_key, source.sources)).difference(new.provenance.files)
    files, numbers = old.provenance
    places = (place for place, file in enumerate(files) if file and file in empty)
    return {old.ids[at] for at in places if not old.is_numbered(at) and numbers[at] > 0}


def _of_left_out_files(old: Candidates, source: Corpus, column: str | None) -> set[str]:
    """The documents of the files that fail --where on their own fields, and so were not read."""
    if not isinstance(source, Files) or not source.left_out:
        return set()
    keys, names = set(map(file_key, source.left_out)), {each.label for each in source.left_out}
    if column is not None and column in source.file_fields:
        names = {source.file_fields.value(column, each).strip() for each in source.left_out}
    return {
        old.ids[place]
        for place, file in enumerate(old.provenance.files)
        if (file in keys if file else old.file_name(place) in names)
    }


def _refuse_repeats(ids: list[str]) -> None:
    if repeats := [f"{name!r:.60}" for name, times in Counter(ids).items() if times > 1]:
        raise InputError(
            f"Other documents have the ids that the new ones would get: {listed(repeats, 5)}. "
            "Rename the new files, or take the others out with --remove."
        )
