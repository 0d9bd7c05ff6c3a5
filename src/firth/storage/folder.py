"""Open a saved folder, trusting nothing in it."""

import json
import math
import mmap
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from threading import Lock
from tokenize import TokenError
from typing import Any, BinaryIO, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from firth.engines.arrays import Array
from firth.engines.mapping import map_file
from firth.errors import SettingError, StorageError
from firth.settings import PathLike, Settings
from firth.settings.reading import IMPLIED_BY_FORMAT_1, IMPLIED_BY_FORMAT_2
from firth.storage import transfer
from firth.storage.layout import FORMAT, FORMAT_VERSION, GENERATION, LOCK, MANIFEST, patiently
from firth.storage.urls import is_url

T = TypeVar("T")
S = TypeVar("S", bound=Settings)

_LONGEST_HEADER = 4096
# NumPy reads a header with `ast`, which in Python 3.11 may fail if two threads use it at once.
_PARSER = Lock()


class Folder:
    """Every file is mapped on opening, so a later save at the same path cannot pull one away.

    Nothing is read or parsed until it is asked for.
    """

    def __init__(self, path: PathLike):
        self.path: PathLike = path if is_url(path) else Path(path).expanduser()
        try:
            self._open()
        except OSError as error:
            raise StorageError(f"Cannot open {self.path}: {error.strerror or error}.") from error

    @property
    def size(self) -> int:
        return sum(map(len, self._files.values()))

    def has(self, file: str) -> bool:
        return file in self._files

    def damaged(self, detail: str) -> StorageError:
        return StorageError(f"{self.path} is damaged: {detail}. Restore it, or make it again.")

    def newer(self, detail: str) -> StorageError:
        return StorageError(f"{self.path} is from a newer release: {detail}. Upgrade Firth.")

    def get(self, key: str, kind: type[T], within: Any = None) -> T:
        """A field of the manifest, or of the object `within` it."""
        source = self.manifest if within is None else within
        value = source.get(key) if isinstance(source, dict) else None
        if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
            raise self.damaged(f"its manifest has no valid {key!r}")
        return value

    def settings(self, group: type[S]) -> S:
        try:
            return group.pick(self.get("settings", dict))
        except SettingError as error:
            raise self.damaged(error.with_flags.rstrip(".")) from error

    def array(self, name: str, dtype: DTypeLike, *shape: int | None) -> Array:
        """A read-only, memory-mapped array. None in `shape` allows any length."""
        content = self._content(f"{name}.npy")
        header = BytesIO(content[:_LONGEST_HEADER])
        with self._parsing(f"{name}.npy"), _PARSER:
            np.lib.format.read_magic(header)
            found, by_column, held = np.lib.format.read_array_header_1_0(header)
            fits = all(a in (b, None) and b >= 0 for a, b in zip(shape, found, strict=True))
            whole = header.tell() + math.prod(found) * held.itemsize == len(content)
            if by_column or held != dtype or not fits or not whole or header.tell() % 16:
                raise ValueError
            return np.frombuffer(content, dtype, offset=header.tell()).reshape(found)

    def finite(self, name: str, dtype: DTypeLike, *shape: int | None) -> Array:
        """An array, read through once to see that it holds only numbers."""
        array = self.array(name, dtype, *shape)
        if array.size and not (np.isfinite(array.min()) and np.isfinite(array.max())):
            raise self.damaged(f"{name}.npy holds values that are not numbers")
        return array

    def raw(self, name: str) -> mmap.mmap | bytes:
        return self._content(f"{name}.bin")

    def strings(self, name: str, length: int | None = None) -> list[str]:
        content = self._content(f"{name}.json")
        with self._parsing(f"{name}.json"):
            strings = json.loads(content[:])
            if not isinstance(strings, list) or length not in (None, len(strings)):
                raise ValueError
            if not set(map(type, strings)) <= {str}:
                raise ValueError
            return strings

    def _open(self) -> None:
        self.manifest = self._read_manifest()
        while True:
            name = self.get("arrays", str)
            if not GENERATION.fullmatch(name):
                raise self.damaged("its manifest has no valid 'arrays'")
            files, refusal = {}, None
            try:
                files = self._map_files(name)
            except (FileNotFoundError, NotADirectoryError):
                pass
            except PermissionError as error:
                # Windows says this of a file that is being removed.
                refusal = error
            # A save that finished meanwhile may have removed some of these files.
            earlier, self.manifest = self.manifest, self._read_manifest()
            if self.manifest.get("arrays") == earlier["arrays"]:
                if refusal is not None:
                    raise refusal
                self._files = files
                return

    def _map_files(self, subfolder: str) -> dict[str, mmap.mmap | bytes]:
        if is_url(self.path):
            return {name: _map(file) for name, file in transfer.download(self.path, subfolder)}
        files = {}
        for path in filter(Path.is_file, Path(self.path, subfolder).iterdir()):
            with path.open("rb") as file:
                files[path.name] = _map(file)
        return files

    def _manifest_bytes(self) -> bytes:
        if is_url(self.path):
            return transfer.read_manifest(self.path)
        folder = Path(self.path)
        if not folder.exists():
            raise StorageError(f"{self.path} does not exist.")
        if not (folder / MANIFEST).is_file():
            if (folder / LOCK).is_file():
                raise self.damaged(f"it has no {MANIFEST}, as when a first save is interrupted")
            raise StorageError(f"{self.path} is not a Firth folder: it has no {MANIFEST}.")
        return patiently((folder / MANIFEST).read_bytes)

    def _read_manifest(self) -> dict[str, Any]:
        content = self._manifest_bytes()
        with self._parsing(MANIFEST):
            manifest = json.loads(content)
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise StorageError(f"{self.path} is not a Firth folder: its {MANIFEST} is another's.")
        version = self.get("format_version", int, manifest)
        if version in (1, 2) and "split" in (settings := self.get("settings", dict, manifest)):
            implied = IMPLIED_BY_FORMAT_2 | (IMPLIED_BY_FORMAT_1 if version == 1 else {})
            licence = {"keep_licence": True} if "documents" in settings else {}
            manifest["settings"] = implied | licence | settings
            if "documents" in settings and settings.get("format") is None:
                manifest["settings"]["format"] = "legacy"
        if version > FORMAT_VERSION:
            raise self.newer(f"it has format {version}, and this one reads {FORMAT_VERSION}")
        if version < 1:
            raise self.damaged("its manifest has no valid 'format_version'")
        return manifest

    def _content(self, file: str) -> mmap.mmap | bytes:
        if file not in self._files:
            raise self.damaged(f"{file} is missing")
        return self._files[file]

    @contextmanager
    def _parsing(self, file: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, SyntaxError, TokenError, RecursionError) as error:
            raise self.damaged(f"{file} is cut short, or is not what it should be") from error


class PackedFolder(Folder):
    """A folder's files in memory, as a pickle holds them."""

    def __init__(self, files: dict[str, bytes]):
        self._packed = files
        super().__init__("The pickle")

    def _manifest_bytes(self) -> bytes:
        return self._packed[MANIFEST]

    def _map_files(self, subfolder: str) -> dict[str, mmap.mmap | bytes]:
        return dict(self._packed)


def is_firth_folder(path: PathLike) -> bool:
    """Whether a folder given as input is a saved result and not a folder of texts."""
    if is_url(path):
        return bool(transfer.manifest_at(path))
    path = Path(path).expanduser()
    return (path / MANIFEST).is_file() and any(
        GENERATION.fullmatch(entry.name) for entry in path.iterdir()
    )


def _map(file: BinaryIO) -> mmap.mmap | bytes:
    return map_file(file) if os.fstat(file.fileno()).st_size else b""
