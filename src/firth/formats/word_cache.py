"""The vectors that pretrained models have given to words, kept from one run to the next."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from firth.engines.arrays import Array, spans
from firth.errors import StorageError, need

VARIABLE = "FIRTH_CACHE_DIR"
_WORDS_PER_QUERY, _SECONDS_FOR_A_LOCK = 900, 60
_TABLES = """
CREATE TABLE IF NOT EXISTS revisions (name TEXT PRIMARY KEY, revision TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS vectors (
    revision TEXT, word BLOB, vector BLOB NOT NULL, PRIMARY KEY (revision, word)
);
"""


class WordCache:
    """One SQLite file, which several runs may use at once. Only its owner can read its words."""

    def __init__(self) -> None:
        chosen = os.environ.get(VARIABLE)
        folder = chosen or need("platformdirs", "A pretrained model").user_cache_dir("firth")
        self._path = Path(folder).expanduser() / "pretrained.sqlite"

    def revision(self, name: str) -> str | None:
        """The one that this name stood for when it was first used."""
        with self._opened() as cache:
            row = cache.execute("SELECT revision FROM revisions WHERE name = ?", [name]).fetchone()
        return str(row[0]) if row else None

    def note_revision(self, names: Sequence[str], revision: str) -> None:
        with self._opened() as cache:
            rows = ((name, revision) for name in names)
            cache.executemany("INSERT OR IGNORE INTO revisions VALUES (?, ?)", rows)

    def vectors(self, revision: str, words: Sequence[str]) -> dict[str, Array]:
        """Those that it has."""
        keys, found = {_key(word): word for word in words}, {}
        every = list(keys)
        with self._opened() as cache:
            for some in (every[part] for part in spans(len(every), _WORDS_PER_QUERY)):
                marks = ",".join("?" * len(some))
                query = f"SELECT word, vector FROM vectors WHERE revision = ? AND word IN ({marks})"
                for key, vector in cache.execute(query, [revision, *some]):
                    found[keys[key]] = np.frombuffer(vector, "<f4")
        return found

    def add(self, revision: str, words: Sequence[str], vectors: Array) -> None:
        pairs = zip(words, vectors.astype("<f4"), strict=True)
        with self._opened() as cache:
            rows = ((revision, _key(word), vector.tobytes()) for word, vector in pairs)
            cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)
            with closing(sqlite3.connect(self._path, _SECONDS_FOR_A_LOCK)) as cache, cache:
                cache.executescript(_TABLES)
                yield cache
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"Cannot use the cache {self._path}: {error}. Delete it, or name another folder in "
                f"the environment variable {VARIABLE}."
            ) from error


def _key(word: str) -> bytes:
    return word.encode(errors="surrogatepass")
