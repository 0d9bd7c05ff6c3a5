"""Compressed files, known by their names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import PurePath
from typing import Any, BinaryIO

from firth.errors import InputError

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
MODULES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": _ZSTD, ".zstd": _ZSTD}
_FAILURES = {"zlib", "_lzma", "zipfile", "_zstd", "backports.zstd", "backports.zstd._zstd"}


def zstandard() -> Any:
    return import_module(_ZSTD)


def suffixes(name: str) -> tuple[str, str]:
    """The suffix that tells the content's kind, and the compression's. Either may be empty."""
    path = PurePath(name.lower())
    return (
        (PurePath(path.stem).suffix, path.suffix) if path.suffix in MODULES else (path.suffix, "")
    )


@contextmanager
def unpacked(raw: BinaryIO, name: str) -> Iterator[BinaryIO]:
    """The file's content. Damage that shows while it is read becomes an InputError."""
    try:
        if packing := suffixes(name)[1]:
            module, more = import_module(MODULES[packing]), {}
            if MODULES[packing] == _ZSTD:
                # Reddit's dumps are made with --long=31, which is past the default limit.
                window = module.DecompressionParameter.window_log_max
                more["options"] = {window: window.bounds()[1]}
            with module.open(raw, "rb", **more) as file:
                yield file
        else:
            yield raw
    except Exception as error:
        # Each library has its own exception, and some raise an OSError with no number.
        unnumbered = isinstance(error, OSError) and error.errno is None
        if unnumbered or isinstance(error, EOFError) or type(error).__module__ in _FAILURES:
            raise InputError(
                f"{name} is damaged, cut short, or not what its name says: {error}."
            ) from error
        raise


@contextmanager
def packed(raw: BinaryIO, name: str) -> Iterator[BinaryIO]:
    packing = suffixes(name)[1]
    if not packing:
        yield raw
        return
    module: Any = import_module(MODULES[packing])
    # With no time and no name in it, a gzip file has the same bytes every run.
    with (
        module.GzipFile("", "wb", 6, raw, mtime=0) if packing == ".gz" else module.open(raw, "wb")
    ) as file:
        yield file
