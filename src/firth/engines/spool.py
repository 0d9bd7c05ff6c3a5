"""Arrays that go to disk as they are made, and come back memory-mapped.

The files have no name, so the system removes them however the process ends.
"""

import math
import os
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import DTypeLike

from firth.engines.arrays import Array, aligned_zeros, frozen, spans
from firth.engines.budget import Budget
from firth.engines.mapping import map_file
from firth.errors import StorageError

_SMALL = 1 << 20
_ZEROS_PER_WRITE = 1 << 22


class Spool:
    """Flat arrays. Those that the budget has no room for go to one file."""

    def __init__(self, budget: Budget):
        self._budget = budget
        self._held: list[Array] = []
        self._places: list[tuple[np.dtype[Any], int, int]] = []

    def append(self, part: Array) -> None:
        if not self._places and (self._budget.has_room(part.nbytes) or not len(part)):
            self._held.append(self._budget.hold(part))
            return
        with _spilling(self._budget.folder):
            if not self._places:
                self._file = _nameless(self._budget.folder)
            self._file.write(bytes(-self._file.tell() % part.itemsize))
            self._places.append((part.dtype, len(part), self._file.tell()))
            self._file.write(part.data)
            self._file.flush()

    def parts(self) -> list[Array]:
        """Finish the file, and give back what was appended."""
        written = []
        if self._places:
            with _spilling(self._budget.folder), self._file as file:
                whole = map_file(file)
            written = [np.frombuffer(whole, *place) for place in self._places]
        return [*map(frozen, self._held), *written]


class ByteSpool:
    """Bytes that are written in parts, and come back as one mapped file."""

    def __init__(self, budget: Budget):
        self._folder = budget.folder
        with _spilling(self._folder):
            self._file = _nameless(self._folder)
        weakref.finalize(self, self._file.close)

    def write(self, part: Any) -> None:
        with _spilling(self._folder):
            self._file.write(part)

    def whole(self) -> Any:
        with _spilling(self._folder), self._file as file:
            file.flush()
            return map_file(file)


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


def _nameless(folder: Path | None) -> BinaryIO:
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
