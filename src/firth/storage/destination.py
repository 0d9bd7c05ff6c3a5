"""Where an export goes: its format, its files, and whether they may be written."""

import os
from collections.abc import Callable, Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from firth.errors import InputError, SettingError, StorageError
from firth.settings import PathLike, check_choice
from firth.storage.compression import packed, suffixes
from firth.storage.saving import check_file, replacing
from firth.storage.urls import check_bucket, is_url, make_folder, reaching, staging

_BY_SUFFIX = {
    ".txt": "word2vec",
    ".vec": "word2vec",
    ".bin": "word2vec-binary",
    ".csv": "csv",
    ".parquet": "parquet",
    ".npz": "npz",
    ".tsv": "projector",
    ".mtx": "mtx",
}
_COMPANIONS = {"projector": [".metadata.tsv"], "mtx": [".rows.txt", ".columns.txt"]}
_FOLDERS = {
    "sentence-transformers": [
        "model.safetensors",
        "tokenizer.json",
        "config.json",
        "modules.json",
        "README.md",
    ]
}


class Destination:
    """The files of an export, which are checked before any work."""

    def __init__(self, path: PathLike, format: str | None, formats: Collection[str], force: bool):
        if inside := _FOLDERS.get(format or "", []):
            path = f"{os.fspath(path).rstrip('/')}/{inside[0]}"
        self._url = os.fspath(path) if is_url(path) else None
        first = check_file(path) if self._url is None else Path(Path(path).name)
        kind, self._packing = suffixes(first.name)
        if format is None and kind not in _BY_SUFFIX:
            raise SettingError(
                f"The name {first.name} shows no format. Give --format: {', '.join(formats)}."
            )
        self.format = check_choice("format", format or _BY_SUFFIX[kind], tuple(formats))
        if self._packing and self.format in ("parquet", "npz"):
            raise SettingError(f"A {self.format} file cannot be compressed. Drop {self._packing}.")
        stem = first.name[: len(first.name) - len(kind + self._packing)]
        others = [first.with_name(stem + ending) for ending in _COMPANIONS.get(self.format, ())]
        self.paths = [first, *others, *map(first.with_name, inside[1:])]
        if self._url is not None:
            check_bucket(self._url)
        for each in self.paths:
            if self._url is not None:
                with reaching(self._beside(each), "save") as (system, inner):
                    taken = system.exists(inner)
            elif (taken := check_file(each).exists()) and not each.is_file():
                raise StorageError(f"{each} is not an ordinary file. Name a file to write.")
            if taken and not force:
                raise StorageError(f"{each} exists. Choose another name, or pass --force.")

    def write(self, writer: Callable[..., None], content: Any) -> list[PathLike]:
        """No file takes its name until all are whole."""
        if self._url is None:
            self._write(self.paths, writer, content)
            return list(self.paths)
        with staging() as folder:
            self._write([folder / each for each in self.paths], writer, content)
            for each in self.paths:
                with reaching(self._beside(each), "save") as (system, inner):
                    make_folder(system, inner.rpartition("/")[0])
                    system.put_file(str(folder / each), inner)
        return [self._beside(each) for each in self.paths]

    def _beside(self, file: Path) -> str:
        return f"{str(self._url).rpartition('/')[0]}/{file.name}"

    def _write(self, paths: list[Path], writer: Callable[..., None], content: Any) -> None:
        with ExitStack() as stack:
            files = [stack.enter_context(replacing(path)) for path in paths]
            try:
                with packed(files[0], self.paths[0].name) as first:
                    writer(content, first, *files[1:])
            except UnicodeError as error:
                raise InputError(f"A word cannot be written as UTF-8: {error}.") from error
            for file in files:
                file.flush()
