"""Copy saved folders to and from a URL. As on a disk, the manifest is replaced last."""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from shutil import copyfileobj
from typing import Any, BinaryIO

from firth.errors import StorageError
from firth.settings import PathLike
from firth.storage.layout import FORMAT, GENERATION, LOCK, MANIFEST
from firth.storage.urls import check_bucket, entries_of, make_folder, reaching

_BYTES_PER_READ = 1 << 24


def read_manifest(url: PathLike) -> bytes:
    with reaching(url, "open") as (system, path):
        # Another process may have saved since the folder was last listed.
        system.invalidate_cache()
        return bytes(system.cat_file(f"{path}/{MANIFEST}"))


def manifest_at(url: PathLike) -> dict[str, Any]:
    """Empty if there is none that is Firth's."""
    with reaching(url, "open") as (system, path):
        system.invalidate_cache()
        try:
            manifest = json.loads(system.cat_file(f"{path}/{MANIFEST}"))
        except (FileNotFoundError, NotADirectoryError, ValueError, RecursionError):
            return {}
    return manifest if isinstance(manifest, dict) and manifest.get("format") == FORMAT else {}


def check_url(url: PathLike) -> None:
    check_bucket(url)
    with reaching(url, "save") as (system, path):
        taken = system.isfile(path) or entries_of(system, path)
        if taken and not (manifest_at(url) or system.exists(f"{path}/{LOCK}")):
            raise StorageError(f"{url} is not a Firth folder, and is not empty. Choose a new name.")


def next_generation(url: PathLike) -> int:
    with reaching(url, "save") as (system, path):
        return max(_generations(system, path), default=0) + 1


def upload(arrays: Path, url: PathLike, check: Callable[[], object]) -> None:
    """`arrays` is a local subfolder with the manifest in it. `check` may refuse the save."""
    with reaching(url, "save") as (system, path):
        check()
        older = _generations(system, path)
        make_folder(system, f"{path}/{arrays.name}")
        system.pipe_file(f"{path}/{LOCK}", b"")
        for file in sorted(arrays.iterdir()):
            system.put_file(str(file), f"{path}/{arrays.name}/{file.name}")
        check()
        system.mv(f"{path}/{arrays.name}/{MANIFEST}", f"{path}/{MANIFEST}")
        for stale in older.values():
            system.rm(stale, recursive=True)


def download(url: PathLike, subfolder: str) -> Iterator[tuple[str, BinaryIO]]:
    """Each file's name and a copy, which the system removes once it is neither open nor mapped."""
    with reaching(url, "open") as (system, path):
        for entry in entries_of(system, f"{path}/{subfolder}"):
            with tempfile.TemporaryFile() as copy, system.open(entry, "rb") as source:
                copyfileobj(source, copy, _BYTES_PER_READ)
                copy.flush()
                yield Path(entry).name, copy


def _generations(system: Any, path: str) -> dict[int, str]:
    entries = entries_of(system, path)
    return {int(m[1]): e for e in entries if (m := GENERATION.fullmatch(Path(e).name))}
