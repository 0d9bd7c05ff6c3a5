"""How much memory a run may use. The budget decides where arrays lie, and never what they hold."""

import ctypes
import os
import re
import sys
import weakref
from contextlib import suppress
from pathlib import Path

import numpy as np

from firth.engines.arrays import Array
from firth.errors import SettingError

# Python, NumPy and the compiler.
BASE = 150_000_000
# The batches or blocks that one thread has in hand or waiting.
PER_THREAD = 80_000_000
# A distinct word's string, and its places in the tables that number it.
PER_WORD = 350
# A document's id, and its entries in the arrays that have one for each.
PER_DOCUMENT = 130
# A character of a document that is read whole, in all its copies.
PER_CHARACTER = 8
# This much text fits in what a thread is allowed.
_TEXT_PER_THREAD = 1 << 22
# Under this, every large array goes to disk, which leaves all the budget for what cannot.
_ROOMY = 2_000_000_000

_UNITS = {"": 0, "k": 1, "m": 2, "g": 3, "t": 4}
_SIZE = re.compile(r"(\d{1,18}(?:\.\d+)?) *([kmgt]?)(i?)b?", re.IGNORECASE)
# At most so much freed memory is left with the C library, which would not reuse all of it.
_MOST_FREED = 500_000_000


def parse_size(size: str | int) -> int:
    match = _SIZE.fullmatch(str(size).strip())
    if match is None:
        raise SettingError(f"--memory must be a size such as 500MB or 8GB; it is {size!r:.40}.")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** _UNITS[match[2].lower()])


def spell_size(size: float) -> str:
    """Rounded up, and as `--memory` takes it."""
    return f"{-(-size // 1e8) / 10:.1f}GB" if size > 1e9 else f"{-(-size // 1e7) * 10:.0f}MB"


def available_memory() -> int:
    """What the machine has free, within the limits of this container or job."""
    import psutil

    limits = [psutil.virtual_memory().available + psutil.Process().memory_info().rss]
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers in ("", "memory"):
                name = "memory.limit_in_bytes" if controllers else "memory.max"
                for folder in (Path(group), *Path(group).parents):
                    with suppress(OSError, ValueError):
                        limits.append(
                            int(Path(f"/sys/fs/cgroup/{controllers}{folder}", name).read_text())
                        )
    return int(min(limits))


def _return_freed_memory() -> None:
    """glibc keeps freed blocks for the thread that made them, where others cannot use them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _reuse_freed_memory() -> None:
    """glibc maps fresh pages for each large array, until it has seen a larger one freed."""
    np.empty(30 << 20, np.uint8)


class Budget:
    """Large arrays may fill half of a roomy budget; the others are mapped from temporary files.

    Attributes:
        folder: Where temporary files go, if the user said.
    """

    def __init__(
        self,
        memory: str | int | None = None,
        temp_dir: str | os.PathLike[str] | None = None,
        source: str = "--memory",
        *,
        spills: bool = True,
    ):
        self.folder = None if temp_dir is None else Path(temp_dir).expanduser()
        if self.folder is not None and not self.folder.is_dir():
            raise SettingError(f"--temp-dir must be a folder that exists; it is {temp_dir}.")
        self._given, self._source, self._spills = memory is not None, source, spills
        self.size = available_memory() if memory is None else parse_size(memory)
        self._room = self.size // 2 if spills and self.size >= _ROOMY else 0
        self._held: dict[int, int] = {}
        self._words = self._documents = self._freed = 0
        self.threads = 1
        if self._room:
            _reuse_freed_memory()
        self.require(0, "Firth", "")

    def limit_threads(self, wanted: int) -> int:
        """Threads may take half of what arrays leave."""
        self.threads = max(1, min(wanted, (self.size - self._room - BASE) // (2 * PER_THREAD)))
        return self.threads

    def has_room(self, size: int) -> bool:
        return not self._spills or sum(self._held.copy().values()) + size <= self._room

    def beyond_room(self, size: float) -> int:
        """How much of arrays of this size would go to disk, even if no others were held."""
        return int(max(size - self._room, 0))

    def hold(self, array: Array) -> Array:
        """Count an array's memory as taken for as long as it lives."""
        owner = array.base if isinstance(array.base, np.ndarray) else array
        if self._freed > min(self._room // 4, _MOST_FREED) > 0:
            self._freed = 0
            _return_freed_memory()
        self._held[id(owner)] = owner.nbytes
        weakref.finalize(owner, self._release, id(owner))
        return array

    def _release(self, key: int) -> None:
        self._freed += self._held.pop(key, 0)

    def hold_words(self, words: int) -> None:
        self._words = PER_WORD * words
        self.require(0, f"Reading {words:,} distinct words, and perhaps more,", "")

    def hold_documents(self, documents: int) -> None:
        self._documents = PER_DOCUMENT * documents
        self.require(0, f"Reading {documents:,} documents, and perhaps more,", "")

    def hold_text(self, characters: int) -> None:
        """For a document that is read whole. The estimate is too rough to refuse a free run."""
        if self._given:
            size = PER_CHARACTER * max(characters - _TEXT_PER_THREAD, 0)
            what = f"Reading {characters:,} characters as one text, and perhaps more,"
            self.require(size, what, "split it into shorter documents")

    def require(self, size: int, what: str, advice: str) -> None:
        """Refuse work for which `size` bytes cannot be held, beside the words and the threads."""
        data = size + self._words + self._documents
        if BASE + PER_THREAD * self.threads + data <= self.size - self._room:
            return
        # A larger budget may start more threads, so this allows for them.
        needed = BASE + max(PER_THREAD + data, 2 * data)
        needed = needed if needed < 0.95 * _ROOMY else 2 * needed
        limit = f"{self._source} allows" if self._given else "this machine has"
        step = f"Raise {self._source}" if self._given else "Use a larger machine"
        raise SettingError(
            f"{what} needs {spell_size(needed)} of memory, and {limit} {spell_size(self.size)}. "
            f"{step}{advice and ', or '}{advice}."
        )
