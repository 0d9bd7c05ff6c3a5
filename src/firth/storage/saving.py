"""Save a folder so that, whenever the process dies, either the old or the new one is whole.

A folder cannot be renamed over another. So the arrays go into a new subfolder, the manifest that
names it is replaced in one step, and only then are the older subfolders removed.
"""

import json
import math
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from io import BufferedWriter, BytesIO
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers
from firth.errors import StorageError
from firth.settings import PathLike
from firth.storage import transfer
from firth.storage.layout import FORMAT, FORMAT_VERSION, GENERATION, LOCK, MANIFEST, patiently
from firth.storage.replacing import FolderStates, claim_on, manifest_at, warn_if_other_kind
from firth.storage.urls import is_url, staging

_WRITE_BEHIND = 1 << 22
_WRITERS = 4
# The folder in or beside which a command will save what it is making.
DESTINATION: ContextVar[Path | None] = ContextVar("destination", default=None)


class Joined(NamedTuple):
    """One flat array, written from its parts without joining them in memory."""

    parts: list[Array]


# A function gives the parts of a file that has a form of its own.
Content = Array | Joined | list[str] | Callable[[], Iterable[bytes]]


def check_destination(destination: PathLike) -> Path:
    """Refuse a path that holds something other than Firth's, or that cannot be written.

    Return the local path at which it will be written: for a URL, the temporary folder.
    """
    if is_url(destination):
        transfer.check_url(destination)
        return Path(tempfile.gettempdir())
    path = Path(destination).expanduser()
    with writing(path):
        if path.exists() and not path.is_dir():
            raise StorageError(f"{path} is a file, and Firth saves a folder. Choose another name.")
        if path.is_dir() and any(path.iterdir()) and not _is_ours(path):
            raise StorageError(
                f"{path} is not a Firth folder, and is not empty. Choose a new or empty folder."
            )
        check_writable(path, path)
    return path


def check_file(destination: PathLike) -> Path:
    path = Path(destination).expanduser()
    with writing(path):
        if path.is_dir():
            raise StorageError(f"{path} is a folder. Name a file to write.")
        check_writable(path.parent, path)
    return path


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    with writing(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")
        try:
            with durable(partial) as file:
                yield file
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def nearest_existing(path: Path) -> Path:
    return next(at for at in (path, *path.absolute().parents) if os.path.lexists(at))


def check_writable(folder: Path, destination: Path) -> None:
    """Whether `folder` can be made or written in, without doing either."""
    nearest = nearest_existing(folder)
    if not nearest.is_dir():
        raise StorageError(f"Cannot save {destination}: {nearest} is not a folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise StorageError(f"Cannot save {destination}: no permission to write in {nearest}.")


def save_folder(
    destination: PathLike,
    manifest: Mapping[str, Any],
    contents: Mapping[str, Content],
    folders: FolderStates,
    *,
    guarded: bool,
) -> None:
    """A `guarded` save is refused if the folder is no longer as `folders` last saw it."""
    from filelock import FileLock

    claim = claim_on(destination)

    def check() -> None:
        for states in (claim, folders) if guarded else (claim,):
            states.check(destination)

    def note() -> None:
        for states in (claim, folders):
            states.note(destination, json.loads(_manifest_bytes(manifest, arrays.name)))

    path = check_destination(destination)
    warn_if_other_kind(destination, manifest["kind"])
    if is_url(destination):
        with writing(path), staging() as local:
            arrays = local / f"arrays-{transfer.next_generation(destination):06}"
            _write_generation(arrays, manifest, contents)
            transfer.upload(arrays, destination, check)
        note()
        return
    with writing(path):
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK):
            check()
            older = {
                int(match[1]): entry
                for entry in path.iterdir()
                if (match := GENERATION.fullmatch(entry.name))
            }
            arrays = path / f"arrays-{max(older, default=0) + 1:06}"
            try:
                _write_generation(arrays, manifest, contents)
            except BaseException:
                shutil.rmtree(arrays, ignore_errors=True)
                raise
            patiently(lambda: (arrays / MANIFEST).replace(path / MANIFEST))
            _sync_folder(path)
            note()
            for stale in older.values():
                # Windows keeps a file that is mapped; the next save removes it.
                shutil.rmtree(stale, ignore_errors=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot save {path}: {error.strerror or error}.") from error


@contextmanager
def durable(path: Path) -> Iterator[BinaryIO]:
    """A new file that has reached the disk when the block ends."""
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _is_ours(path: Path) -> bool:
    """A lock with no manifest, or with a damaged one, is left by an interrupted save."""
    return bool(manifest_at(path)) or (path / LOCK).is_file()


def pack_folder(manifest: Mapping[str, Any], contents: Mapping[str, Content]) -> dict[str, bytes]:
    """The files that `save_folder` would write."""
    files = {MANIFEST: _manifest_bytes(manifest, "arrays-000001")}
    for name, content in contents.items():
        whole = np.concatenate(content.parts) if isinstance(content, Joined) else content
        _write(file := BytesIO(), whole)
        files[_file_name(name, content)] = file.getvalue()
    return files


def _write_generation(
    folder: Path, manifest: Mapping[str, Any], contents: Mapping[str, Content]
) -> None:
    def write(name: str) -> None:
        with durable(folder / _file_name(name, contents[name])) as file:
            _write(file, contents[name])

    folder.mkdir()
    # Most of a save is packing, or waiting for the disk, which takes several files at once.
    with Workers(_WRITERS) as workers:
        workers.map(write, sorted(contents, key=lambda name: -_bulk(contents[name])))
    with durable(folder / MANIFEST) as file:
        file.write(_manifest_bytes(manifest, folder.name))
    _sync_folder(folder)


def _bulk(content: Content) -> float:
    """For starting on the largest files first."""
    if isinstance(content, np.ndarray):
        return content.nbytes
    return 0 if isinstance(content, list) else math.inf


def _manifest_bytes(manifest: Mapping[str, Any], arrays: str) -> bytes:
    header = {"format": FORMAT, "format_version": FORMAT_VERSION, "arrays": arrays}
    return json.dumps({**header, **manifest}, indent=2, allow_nan=False).encode() + b"\n"


def _file_name(name: str, content: Content) -> str:
    return name + (
        ".json" if isinstance(content, list) else ".bin" if callable(content) else ".npy"
    )


def _write(file: BinaryIO, content: Content) -> None:
    if isinstance(content, list):
        file.write(json.dumps(content, separators=(",\n", ":")).encode())
        return
    if callable(content):
        _write_behind(file, content())
        return
    parts = content.parts if isinstance(content, Joined) else [content]
    shape = (sum(map(len, parts)), *parts[0].shape[1:])
    header = {"descr": parts[0].dtype.str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    rows = max(_WRITE_BEHIND // max(parts[0][:1].nbytes, 1), 1)
    pieces = (part[at] for part in parts for at in spans(len(part), rows))
    _write_behind(file, (np.ascontiguousarray(piece).reshape(-1).data for piece in pieces))


def _write_behind(file: BinaryIO, parts: Iterable[bytes | memoryview]) -> None:
    """Start the disk on each stretch once it is written, so that little is left to wait for."""
    started = 0
    for part in parts:
        file.write(part)
        behind = file.tell() - started
        if (
            behind >= _WRITE_BEHIND
            and hasattr(os, "posix_fadvise")
            and isinstance(file, BufferedWriter)
        ):
            file.flush()
            # Pages that are not yet on the disk stay in the cache.
            os.posix_fadvise(file.fileno(), started, behind, os.POSIX_FADV_DONTNEED)
            started += behind


def _sync_folder(path: Path) -> None:
    # Windows and some network file systems cannot open or sync a folder.
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
