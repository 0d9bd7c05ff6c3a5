"""Files that are named by an fsspec URL, such as s3://bucket/corpus.txt."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from firth.errors import InputError, MissingPackageError, StorageError
from firth.extras import need

_URL = re.compile(r"([a-z][a-z0-9+]+::)*[a-z][a-z0-9+]+://")


class Name(os.PathLike[str]):
    """A path or a URL as it was typed. `Path` would merge a URL's two slashes."""

    def __init__(self, text: str):
        self._text = text

    def __fspath__(self) -> str:
        return self._text

    def __str__(self) -> str:
        return self._text


def is_url(name: str | os.PathLike[str]) -> bool:
    return bool(_URL.match(os.fspath(name)))


def locate(url: str | os.PathLike[str]) -> tuple[Any, str]:
    """The file system, and the path within it."""
    fsspec = need("fsspec", "A URL")
    try:
        system, path = fsspec.url_to_fs(os.fspath(url))
    except ImportError as error:
        raise MissingPackageError(f"Cannot open {url}: {error}") from error
    except ValueError as error:
        raise InputError(f"Cannot open {url}: {error}.") from error
    return system, path


@contextmanager
def reaching(url: str | os.PathLike[str], verb: str) -> Iterator[tuple[Any, str]]:
    system, path = locate(url)
    try:
        yield system, path.rstrip("/")
    except (OSError, NotImplementedError) as error:
        why = "it does not exist" if isinstance(error, FileNotFoundError) else str(error)
        raise StorageError(f"Cannot {verb} {url}: {why or 'that is not offered there'}.") from error


@contextmanager
def staging() -> Iterator[Path]:
    """A local folder for files on their way to or from a URL."""
    with tempfile.TemporaryDirectory(prefix="firth-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)
