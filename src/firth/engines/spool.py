"""Arrays that go to disk as they are made, and come back memory-mapped.

The files have no name, so the system removes them however the process ends.
"""

import math
import mmap
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import DTypeLike

from firth.engines.arrays import Array, aligned_zeros, frozen, offsets_of, spans
from firth.engines.budget import Budget
from firth.engines.mapping import map_file
from firth.errors import StorageError

# The length of a flat array's .npy header.
_HEADER = 128
_SMALL = 1 << 20
_ZEROS_PER_WRITE = 1 << 22


class _Mapped(mmap.mmap):
    """Remembers its file, which a save may adopt."""

    file: BinaryIO | None = None

    def __del__(self) -> None:
        if self.file is not None:
            self.file.close()


class Spool:
    """Flat arrays of one type. Those that the budget has no room for go to one .npy file.

    An `eager` spool is on its way to a saved folder, so it writes them all.
    """

    def __init__(self, budget: Budget, *, eager: bool = False):
        self._budget, self._folder, self._eager = budget, budget.folder, eager
        self._held: list[Array] = []
        self._lengths: list[int] = []
        self._syncing = Thread()
        self._failure: OSError | None = None

    def append(self, part: Array) -> None:
        if not self._lengths and not self._eager and self._budget.has_room(part.nbytes):
            self._held.append(self._budget.hold(part))
            return
        with _spilling(self._folder):
            if not self._lengths:
                self._file, self._dtype = _nameless(self._folder), part.dtype
                self._file.seek(_HEADER)
            self._lengths.append(len(part))
            self._file.write(part.data)
            self._file.flush()
        if self._eager and not self._syncing.is_alive():
            # The disk works while the processors do, and a save finds little left to wait for.
            self._syncing = Thread(target=self._sync, daemon=True)
            self._syncing.start()

    def _sync(self) -> None:
        try:
            os.fsync(self._file.fileno())
        except OSError as error:
            self._failure = error

    def parts(self) -> list[Array]:
        """Finish the file, and give back what was appended."""
        if not self._lengths:
            return [frozen(part) for part in self._held]
        starts = offsets_of(np.array(self._lengths, np.int64))
        header = {"descr": self._dtype.str, "fortran_order": False, "shape": (int(starts[-1]),)}
        with _spilling(self._folder):
            if self._eager:
                self._syncing.join()
            if self._failure is not None:
                raise self._failure
            self._file.seek(0)
            np.lib.format.write_array_header_1_0(self._file, header)
            self._file.flush()
            mapped = _Mapped(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        mapped.file = self._file
        written = np.split(np.frombuffer(mapped, self._dtype, offset=_HEADER), starts[1:-1])
        return [*map(frozen, self._held), *written]


def large_zeros(budget: Budget, dtype: DTypeLike, *shape: int) -> Array:
    """A writable array that starts on a cache line: in memory if there is room, or else mapped."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    if size < _SMALL or budget.has_room(size):
        return budget.hold(aligned_zeros(*shape, dtype=dtype))
    with _spilling(budget.folder), _nameless(budget.folder) as file:
        _reserve(file, size)
        return np.frombuffer(map_file(file, writable=True), dtype).reshape(shape)


def _reserve(file: BinaryIO, size: int) -> None:
    """Writing to a mapped file on a full disk kills the process, so the space is taken first."""
    if hasattr(os, "posix_fallocate"):
        os.posix_fallocate(file.fileno(), 0, size)
        return
    zeros = memoryview(bytes(min(size, _ZEROS_PER_WRITE)))
    for part in spans(size, len(zeros)):
        file.write(zeros[: part.stop - part.start])
    file.flush()


def adopt(parts: Sequence[Array], path: Path) -> bool:
    """If these are all the parts of a spool on the same disk, name its file and copy nothing."""
    owner: Any = parts[0]
    while isinstance(owner, np.ndarray | memoryview):
        owner = owner.base if isinstance(owner, np.ndarray) else owner.obj
    if not isinstance(owner, _Mapped) or owner.file is None or not hasattr(os, "O_TMPFILE"):
        return False
    descriptor = owner.file.fileno()
    if _HEADER + sum(part.nbytes for part in parts) != len(owner) or os.fstat(descriptor).st_nlink:
        return False
    with suppress(OSError):
        # Only with a directory's descriptor does Python ask the system to follow the link.
        os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
    if linked := path.exists():
        os.fsync(descriptor)
    return linked


def _nameless(folder: Path | None) -> BinaryIO:
    if hasattr(os, "O_TMPFILE"):
        # Unlike the standard library's, this file can be given a name later.
        with suppress(OSError):
            flags = os.O_TMPFILE | os.O_RDWR
            return os.fdopen(os.open(folder or tempfile.gettempdir(), flags, 0o666), "w+b")
    return tempfile.TemporaryFile(dir=folder)


@contextmanager
def _spilling(folder: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"Cannot write temporary files in {folder or tempfile.gettempdir()}: "
            f"{error.strerror or error}. Choose another place with --temp-dir."
        ) from error
