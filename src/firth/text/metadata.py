"""What is known of whole files: fields in their names, and their rows in a table of metadata."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from unicodedata import normalize

from firth.errors import InputError, listed, plural, warn
from firth.settings import Reading, compiled
from firth.text.inputs import InputFile
from firth.text.tabular import Row, find_columns, matching

_PLACEHOLDER = re.compile(r"(?<!\\[pPN])\{([^\W\d]\w*)\}")


class NamePattern:
    """A template such as {year}_{party}.txt, or a regular expression whose groups are fields."""

    def __init__(self, pattern: str):
        self._typed, parts = pattern, _PLACEHOLDER.split(pattern)
        if len(parts) > 1:
            parts[::2] = [re.escape(text).replace(r"\*", "[^/]*") for text in parts[::2]]
            parts[1::2] = [f"(?P<{name}>[^/]+?)" for name in parts[1::2]]
            pattern = rf"(?:^|/){''.join(parts)}(?:\.\w+)*?$"
        self._pattern = compiled("fields", pattern)
        named = self._pattern.groupindex
        self.names = sorted(named, key=named.__getitem__) or [
            str(number) for number in range(bool(self._pattern.groups), self._pattern.groups + 1)
        ]

    def field(self, name: str, path: str) -> str:
        found = self._pattern.search(path.rpartition("/")[2]) or self._pattern.search(path)
        if found is None:
            raise InputError(
                f"--fields {self._typed} does not match {path}. Change it, or --exclude the file."
            )
        return found[int(name) if name.isdigit() else name] or ""


class FileFields:
    """The fields of each file. `table` is the metadata, with its header first."""

    def __init__(self, sources: Sequence[InputFile], settings: Reading, table: Sequence[Row]):
        self._pattern = None if settings.fields is None else NamePattern(settings.fields)
        self._header, self._table = table[0] if table else [], str(settings.metadata)
        self.in_names = self._pattern.names if self._pattern else []
        self.names = [*self.in_names, *self._header]
        self._rows = self._joined(sources, table[1:], settings.metadata_key) if table else {}

    def __contains__(self, name: str) -> bool:
        return name in self.in_names or bool(matching(self._header, name))

    def value(self, name: str, source: InputFile) -> str:
        """It is empty for a file that has no row."""
        if self._pattern and name in self.in_names:
            return self._pattern.field(name, normalize("NFC", source.label))
        row = self._rows.get(source.name)
        return row[find_columns(self._table, self._header, [name])[0]] if row else ""

    def every(self, source: InputFile) -> dict[str, str]:
        """All of a file's fields, by name."""
        row = dict(zip(self._header, self._rows.get(source.name, ()), strict=False))
        return row | {name: self.value(name, source) for name in self.in_names}

    def _joined(
        self, sources: Sequence[InputFile], rows: Sequence[Row], key: str | None
    ) -> dict[str, Row]:
        owners: dict[str, list[str]] = {}
        for source in sources:
            for spelling in _spellings(source):
                owners.setdefault(spelling, []).append(source.name)
        every = range(len(self._header))
        columns = every if key is None else find_columns(self._table, self._header, [key])
        matches = {at: [_named(row[at], owners) for row in rows] for at in columns}
        sizes = {at: len({name for each in matches[at] for name in each}) for at in columns}
        best, *tied = [at for at in columns if sizes[at] == max(sizes.values())]
        if not sizes[best]:
            raise InputError(
                f"No row of {self._table} names a file such as {sources[0].label}. Give it a "
                f"column of file names. Its columns: {listed(self._header, 30)}."
            )
        if rivals := [self._header[at] for at in tied if matches[at] != matches[best]]:
            raise InputError(
                f"In {self._table}, both {self._header[best]!r} and {rivals[0]!r} may name the "
                "files. Choose one with --metadata-key."
            )
        joined: dict[str, Row] = {}
        for row, names in zip(rows, matches[best], strict=True):
            if len(names) > 1:
                raise InputError(
                    f"In {self._table}, {row[best]!r} may mean {listed(names, 3)}. Write its path."
                )
            if names and joined.setdefault(names[0], row) != row:
                raise InputError(f"{self._table} has two rows for {names[0]}. Keep one.")
        if idle := [
            repr(row[best]) for row, names in zip(rows, matches[best], strict=True) if not names
        ]:
            warn(f"No file matches {plural(len(idle), 'row')} of {self._table}: {listed(idle)}.")
        if bare := [source.label for source in sources if source.name not in joined]:
            warn(f"{self._table} has no row for {plural(len(bare), 'file')}: {listed(bare)}.")
        return joined


def _plain(name: str) -> str:
    return normalize("NFC", name.strip().replace("\\", "/").removeprefix("./")).casefold()


def _spellings(source: InputFile) -> set[str]:
    """Each ending of the file's path, with each number of its suffixes."""
    parts = _plain(source.name).split("/")
    endings = [PurePosixPath("/".join(parts[at:])) for at in range(len(parts))]
    found = set()
    for path in endings:
        found.add(str(path))
        while path.suffix:
            found.add(str(path := path.with_suffix("")))
    return found


def _named(cell: str, owners: dict[str, list[str]]) -> list[str]:
    """The files that a cell names. It may give a longer path than the one that was typed."""
    parts = _plain(cell).split("/")
    endings = ("/".join(parts[at:]) for at in range(len(parts)))
    return next(
        (
            owners[each]
            for each in endings
            if each in owners and (each == _plain(cell) or "." in each)
        ),
        [],
    )
