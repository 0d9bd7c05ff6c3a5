"""Files that are named by an fsspec URL, such as s3://bucket/corpus.txt."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from firth.errors import FirthError, InputError, MissingPackageError, StorageError, need

HUB = "hf:"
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


def is_hub_name(name: str | os.PathLike[str]) -> bool:
    """Whether this names a pretrained model, as hf:OWNER/MODEL does."""
    return os.fspath(name).startswith(HUB) and not is_url(name)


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
    except Exception as error:
        if not is_failure(error):
            raise
        raise StorageError(f"Cannot {verb} {url}: {cause_of(error)}.") from error


def is_failure(error: Exception) -> bool:
    """Whether a store refused. Its client has errors of its own, as for missing credentials."""
    foreign = type(error).__module__ != "builtins" and not isinstance(error, FirthError)
    return foreign or isinstance(error, OSError | NotImplementedError)


def cause_of(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "it does not exist"
    cause = getattr(error, "strerror", None) or str(error) or "that is not offered there"
    return cause.rstrip(".")


def bucket_of(system: Any, path: str) -> str:
    """The bucket that holds a path, or nothing where paths start at a root."""
    return "" if "file" in system.protocol else path.partition("/")[0]


def check_bucket(url: str | os.PathLike[str]) -> None:
    with reaching(url, "save") as (system, path):
        if not (bucket := bucket_of(system, path)) or system.exists(bucket):
            return
        # Someone may be allowed to write under a prefix, and not to see its bucket.
        with suppress(PermissionError):
            try:
                system.ls(bucket)
            except FileNotFoundError:
                raise StorageError(
                    f"Cannot save {url}: the bucket {bucket} does not exist. Check its name."
                ) from None


def make_folder(system: Any, path: str) -> None:
    """A store with buckets needs no folders, and asking it for one would make the bucket."""
    if not bucket_of(system, path):
        system.makedirs(path, exist_ok=True)


def entries_of(system: Any, path: str) -> list[str]:
    """What is in a folder, apart from the empty key by which some stores mark it."""
    found = system.ls(path, detail=False) if system.exists(path) else []
    return [entry for entry in found if entry.rstrip("/") != path]


@contextmanager
def staging() -> Iterator[Path]:
    """A local folder for files on their way to or from a URL."""
    with tempfile.TemporaryDirectory(prefix="firth-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)
