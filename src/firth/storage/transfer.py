"""Copy saved folders to and from a URL. As on a disk, the manifest is replaced last."""

import json
from pathlib import Path
from typing import Any

from firth.errors import StorageError
from firth.remote import reaching
from firth.storage.layout import FORMAT, GENERATION, LOCK, MANIFEST, PathLike


def holds_folder(url: PathLike) -> bool:
    with reaching(url, "open") as (system, path):
        return _manifest(system, path).get("format") == FORMAT


def check_url(url: PathLike) -> None:
    with reaching(url, "save") as (system, path):
        taken = system.exists(path) and (system.isfile(path) or system.ls(path))
        if taken and not (holds_folder(url) or system.exists(f"{path}/{LOCK}")):
            raise StorageError(f"{url} is not a Firth folder, and is not empty. Choose a new name.")


def next_generation(url: PathLike) -> int:
    with reaching(url, "save") as (system, path):
        return max(_generations(system, path), default=0) + 1


def upload(arrays: Path, url: PathLike) -> None:
    """`arrays` is a local subfolder with the manifest in it."""
    with reaching(url, "save") as (system, path):
        older = _generations(system, path)
        system.makedirs(f"{path}/{arrays.name}", exist_ok=True)
        system.pipe_file(f"{path}/{LOCK}", b"")
        for file in sorted(arrays.iterdir()):
            system.put_file(str(file), f"{path}/{arrays.name}/{file.name}")
        system.mv(f"{path}/{arrays.name}/{MANIFEST}", f"{path}/{MANIFEST}")
        for stale in older.values():
            system.rm(stale, recursive=True)


def download(url: PathLike, to: Path) -> None:
    with reaching(url, "open") as (system, path):
        system.get_file(f"{path}/{MANIFEST}", str(to / MANIFEST))
        if GENERATION.fullmatch(name := str(_manifest(system, path).get("arrays"))):
            (to / name).mkdir()
            for file in system.ls(f"{path}/{name}", detail=False):
                system.get_file(file, str(to / name / Path(file).name))


def _manifest(system: Any, path: str) -> dict[str, Any]:
    try:
        manifest = json.loads(system.cat_file(f"{path}/{MANIFEST}"))
    except (FileNotFoundError, NotADirectoryError, ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _generations(system: Any, path: str) -> dict[int, str]:
    entries = system.ls(path, detail=False) if system.exists(path) else []
    return {int(m[1]): e for e in entries if (m := GENERATION.fullmatch(Path(e).name))}
