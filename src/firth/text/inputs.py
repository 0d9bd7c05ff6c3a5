"""From the paths that a user gives to the files that are read, and those that are skipped."""

import glob
import os
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from fnmatch import fnmatch
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from firth.errors import InputError, listed, warn
from firth.settings import Reading
from firth.settings.reading import TABLES
from firth.storage.compression import suffixes, unpacked
from firth.storage.files import reading
from firth.storage.folder import is_firth_folder
from firth.storage.layout import GENERATION
from firth.storage.urls import is_url, locate
from firth.text import file_types

STDIN = "-"
EXCLUDED = "excluded"
_SAVED = "a saved Firth folder"
_ARRAYS = re.compile(rf"/{GENERATION.pattern}/words\.json$")
_SYSTEM = {"__macosx", "thumbs.db", "desktop.ini"}
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")

Opener = Callable[[], AbstractContextManager[Any]]


class Part(NamedTuple):
    """What a document is in the file that a part was cut from and, for Parquet, which are its."""

    documents: str
    rows: range | None = None


class InputFile(NamedTuple):
    """One file to read.

    `name` is for messages. `label` is the name within the folder or archive that was given.
    With a `part`, it is some whole documents of a larger file.
    """

    name: str
    label: str
    kind: str
    size: int
    raw: Opener
    part: Part | None = None

    @property
    def is_table(self) -> bool:
        return self.kind in TABLES

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with reading(self.name), self.raw() as raw, unpacked(raw, self.name) as file:
            yield file


class Listing:
    """Files in a fixed order: as given, and by name within a folder, an archive or a glob.

    `collected` says that more than a single file was named.
    """

    def __init__(self, names: Iterable[str], settings: Reading):
        self.sources: list[InputFile] = []
        self.skipped: dict[str, str] = {}
        self._settings, found = settings, []
        for name in names:
            first = len(self.sources)
            with reading(name):
                if self._add_given(name):
                    found.append(name)
                    self._keep_the_format(first)
                    self._keep_one_kind(first)
        self.collected = len(self.sources) > 1 or bool(found)
        if twice := [name for name, n in Counter(s.name for s in self.sources).items() if n > 1]:
            warn(f"Given more than once, and so read more than once: {listed(twice)}.")

    def describe_skipped(self, but: str = "") -> str:
        return listed(f"{name} ({why})" for name, why in self.skipped.items() if why != but)

    def warn_of_skipped(self) -> None:
        if skipped := self.describe_skipped(but=EXCLUDED):
            warn(f"Skipped {skipped}.")

    def _add_given(self, name: str) -> bool:
        """Return whether the name stood for a collection of files."""
        if name == STDIN:
            kind = self._kind("", found=False)
            self.sources.append(InputFile("standard input", "stdin", kind, 0, _standard_input))
            return False
        if is_url(name):
            return self._add_remote(name)
        path = Path(name).expanduser()
        if path.is_dir():
            if is_firth_folder(path):
                raise InputError(f"{name} is a saved Firth folder, and text is needed here.")
            self._add_folder(path, "")
            return True
        if not path.exists() and glob.has_magic(name):
            found = glob.glob(str(path), recursive=True)  # noqa: PTH207
            if not (matches := sorted(Path(match).as_posix() for match in found)):
                raise InputError(f"No file matches {name}.")
            for match in matches:
                if not (Path(match).is_dir() and "**" in name):
                    self._add_entry(Path(match), match)
            return True
        opener = partial(path.absolute().open, "rb")
        return self._add_file(str(path), path.name, path.stat().st_size, opener, found=False)

    def _add_remote(self, url: str) -> bool:
        system, path = locate(url)
        single = not glob.has_magic(path) and not system.isdir(path)
        if single:
            entries = {path: system.info(path)}
        else:
            entries = (system.glob if glob.has_magic(path) else system.find)(path, detail=True)
        # A store lists every key at once, with an empty one for each folder that was made by hand.
        keys = [key for key, facts in entries.items() if facts["type"] != "directory"]
        keys = [key for key in keys if single or not (key.endswith("/") or key == path)]
        saved = tuple(f"{key[: found.start()]}/" for key in keys if (found := _ARRAYS.search(key)))
        top = re.split(r"[^/]*[*?[]", path)[0]
        for inner in sorted(keys, key=lambda key: key.split("/")):
            name = system.unstrip_protocol(inner)
            label = inner.rpartition("/")[2] if single else inner.removeprefix(path).lstrip("/")
            if not single and (folder := next(filter(inner.startswith, saved), None)):
                self.skipped[system.unstrip_protocol(folder.rstrip("/"))] = _SAVED
            elif single or not self._passes_over(name, label, inner.removeprefix(top)):
                opener = partial(system.open, inner, "rb")
                size = entries[inner].get("size") or 0
                self._add_file(name, label, size, opener, found=not single)
        return not single

    def _add_folder(self, folder: Path, prefix: str) -> None:
        for name in sorted(os.listdir(folder)):  # noqa: PTH208
            self._add_entry(folder / name, prefix + name)

    def _add_entry(self, path: Path, label: str) -> None:
        name = str(path)
        if self._passes_over(name, label):
            return
        with reading(name):
            if path.is_file():
                self._add_file(
                    name, label, path.stat().st_size, partial(path.absolute().open, "rb")
                )
            elif not path.is_dir():
                self.skipped[name] = "not a file"
            elif is_firth_folder(path):
                self.skipped[name] = _SAVED
            elif path.is_symlink() and any(map(path.samefile, path.absolute().parents)):
                self.skipped[name] = "a link to a folder above it"
            else:
                self._add_folder(path, f"{label}/")

    def _passes_over(self, name: str, label: str, within: str = "") -> bool:
        """`within` is the part of the path whose folders have not been looked at one by one."""
        parts = label.split("/")
        hidden = any(
            part.startswith((".", "~$")) and part not in (".", "..")
            for part in (parts[-1], *within.split("/"))
        )
        patterns = [pattern.rstrip("/") for pattern in self._settings.exclude or ()]
        if any(fnmatch(each, pattern) for pattern in patterns for each in (name, label, *parts)):
            self.skipped[name] = EXCLUDED
        elif hidden or not _SYSTEM.isdisjoint(map(str.lower, parts)):
            self.skipped[name] = "a hidden or system file"
        return name in self.skipped

    def _add_file(self, name: str, label: str, size: int, raw: Opener, found: bool = True) -> bool:
        suffix = suffixes(name)[0]
        if suffix == ".zip":
            for member in sorted(_archive(raw, name).infolist(), key=lambda each: each.filename):
                inner = f"{name}/{member.filename}"
                if not member.is_dir() and not self._passes_over(
                    inner, member.filename, member.filename
                ):
                    opener = partial(_open_member, raw, name, member)
                    where = f"{label}/{member.filename}" if found else member.filename
                    self._add_file(inner, where, member.file_size, opener)
            return True
        source = InputFile(name, label, self._kind(suffix, found=found), size, raw)
        foreign = None if source.kind in file_types.OFFICE else file_types.foreign_name(name)
        plain = suffix in file_types.PLAIN or source.is_table or source.kind in file_types.OFFICE
        if found and not foreign and not plain:
            foreign = self._foreign_content(source)
        if foreign and found:
            own = file_types.FORMAT_OF.get(suffix)
            self.skipped[name] = foreign[0] + (f", which --format={own} reads" if own else "")
        elif foreign:
            raise InputError(f"{name} is {foreign[0]}. {foreign[1]}.")
        elif source.kind in file_types.OFFICE and Path(name).name.startswith("~$"):
            self.skipped[name] = "the lock file of a document that is open"
        elif found or not (self._settings.exclude and self._passes_over(name, label)):
            self.sources.append(source)
        return False

    def _kind(self, suffix: str, *, found: bool) -> str:
        asked, own = self._settings.format, file_types.FORMAT_OF.get(suffix, "text")
        if asked == "legacy":
            asked = None if own in (*TABLES, *file_types.OFFICE) else "text"
        if asked == "auto" or (asked is None and own in file_types.OFFICE and not found):
            return own
        return asked or ("text" if own in file_types.OFFICE else own)

    def _foreign_content(self, source: InputFile) -> tuple[str, str] | None:
        start = _start(source, 1024)
        wide = start.startswith(_WIDE_MARKS) or b"\0" in "a".encode(self._settings.encoding)
        return file_types.foreign_start(start) or (
            file_types.BINARY if b"\0" in start and not wide else None
        )

    def _keep_the_format(self, first: int) -> None:
        """A published corpus comes with a README, a licence and lists, in no such format."""
        if (asked := self._settings.format) not in (*file_types.NAMES, *file_types.OFFICE):
            return

        def fits(source: InputFile) -> bool:
            if file_types.FORMAT_OF.get(suffixes(source.name)[0]) == asked:
                return True
            start = _start(source, file_types.SAMPLE).decode(self._settings.encoding, "replace")
            seen = file_types.looks_like(start)
            return seen == asked or (seen, asked) == ("xml", "html")

        fitting = {source.name for source in self.sources[first:] if fits(source)}
        if fitting or asked in file_types.OFFICE:
            self._skip(first, lambda s: s.name not in fitting, f"not in the format {asked}")

    def _keep_one_kind(self, first: int) -> None:
        """Books come with a table of metadata, and tables come with a README."""
        if (metadata := self._settings.metadata) is not None:
            table = Path(metadata).expanduser().resolve()
            self._skip(first, lambda s: s.is_table and Path(s.name).resolve() == table, EXCLUDED)
        tables = self._settings.column is not None
        if len({source.is_table for source in self.sources[first:]}) == 2:
            why = "not a table, and --column is given" if tables else "a table, with no --column"
            self._skip(first, lambda source: source.is_table != tables, why)

    def _skip(self, first: int, unwanted: Callable[[InputFile], bool], why: str) -> None:
        self.skipped |= {source.name: why for source in self.sources[first:] if unwanted(source)}
        self.sources[first:] = [source for source in self.sources[first:] if not unwanted(source)]


def _start(source: InputFile, size: int) -> bytes:
    with source.open() as file:
        return file.read(size)


def _standard_input() -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer)


@lru_cache(1)
def _archive(raw: Opener, name: str) -> zipfile.ZipFile:
    """Kept open between members, because opening reads the list of them all."""
    with unpacked(raw().__enter__(), name) as file:
        return zipfile.ZipFile(file)


@contextmanager
def _open_member(raw: Opener, name: str, member: zipfile.ZipInfo) -> Iterator[Any]:
    try:
        opened = _archive(raw, name).open(member.filename)
    except (RuntimeError, zipfile.BadZipFile) as error:
        raise InputError(f"Cannot read {name}: {error}. Unpack it first.") from error
    with opened:
        yield opened
