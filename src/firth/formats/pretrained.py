"""A sentence-transformers model as a source of word vectors: each word is encoded by itself.

The libraries are imported, and the hub is asked, only for what the cache lacks.
"""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np

from firth.data.tokenizer import JOINER
from firth.engines import tensors
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers
from firth.errors import InputError, missing, need
from firth.formats.word_cache import WordCache
from firth.storage.urls import HUB, is_hub_name

STAGE = "Encoding words"
_PURPOSE, _PACKAGE = "A pretrained model", "sentence-transformers"
_MODULES = "modules.json"
_WORDS_PER_BATCH, _BATCHES_PER_SAVE = 64, 16


class Pretrained:
    """A model on the Hugging Face hub or in a folder. Making one shows that it can be used.

    Attributes:
        name: As it was given, without a revision.
        revision: The hub's commit, or a digest of the folder's files.
    """

    def __init__(self, name: str):
        if find_spec("sentence_transformers") is None:
            raise missing(_PACKAGE, _PURPOSE)
        place, self._word_cache = name.removeprefix(HUB), WordCache()
        self._folder = folder if (folder := Path(place).expanduser()).is_dir() else None
        if self._folder is None:
            self._place, _, asked = place.partition("@")
            self.name, key = HUB + self._place, place
        else:
            self.name, self._place = name, str(self._folder.absolute())
            key = _digest(self._folder, _stamp)
        if (known := self._word_cache.revision(key)) is not None:
            self.revision = known
            return
        self.revision = self._on_hub(asked) if self._folder is None else self._in_folder()
        _ = self._model
        self._word_cache.note_revision([key, f"{self._place}@{self.revision}"], self.revision)

    @classmethod
    def named_by(cls, source: object) -> Self | None:
        """If `source` starts with hf:, or is a folder that holds such a model."""
        if isinstance(source, cls):
            return source
        if not isinstance(source, str | os.PathLike):
            return None
        name = os.fspath(source)
        return (
            cls(name) if is_hub_name(name) or Path(name, _MODULES).expanduser().exists() else None
        )

    @property
    def pinned(self) -> str:
        """A name that finds this model again, from any working folder."""
        return f"{HUB}{self._place}@{self.revision}" if self._folder is None else self._place

    def vectors(self, words: Sequence[str], workers: Workers) -> Array:
        """A row for each word. A phrase is encoded with spaces between its words."""
        texts = [word.replace(JOINER, " ") for word in words]
        found = self._word_cache.vectors(self.revision, texts)
        if new := [text for text in dict.fromkeys(texts) if text not in found]:
            workers.report(STAGE, 0, None)
            batches, done = self._batches(new), 0
            for some in (batches[part] for part in spans(len(batches), _BATCHES_PER_SAVE)):
                own = [text for batch in some for text in batch]
                rows = np.concatenate([self._encoded(batch, workers.threads) for batch in some])
                self._word_cache.add(self.revision, own, rows)
                found |= zip(own, rows, strict=True)
                workers.report(STAGE, done := done + len(own), len(new))
        return np.array([found[text] for text in texts], np.float32)

    def _batches(self, texts: list[str]) -> list[list[str]]:
        """Words of as many pieces go together, so that no word's vector depends on the others."""
        by_length: defaultdict[int, list[str]] = defaultdict(list)
        tokenizer = self._model.tokenizer
        pieces = tokenizer(texts)["input_ids"] if callable(tokenizer) else [()] * len(texts)
        for text, own in zip(texts, pieces, strict=True):
            by_length[len(own)].append(text)
        return [
            each[at] for each in by_length.values() for at in spans(len(each), _WORDS_PER_BATCH)
        ]

    def _encoded(self, batch: list[str], threads: int) -> Array:
        """A short batch is filled up, since products of another shape are rounded differently."""
        full = batch + batch[:1] * (_WORDS_PER_BATCH - len(batch))
        with tensors.set_up(self._model.device, threads):
            rows = self._model.encode(full, batch_size=len(full), show_progress_bar=False)
        return np.asarray(rows[: len(batch)], np.float32)

    def _on_hub(self, asked: str) -> str:
        hub, errors = need("huggingface_hub", _PURPOSE), need("huggingface_hub.errors", _PURPOSE)
        try:
            with _quiet():
                modules = Path(hub.hf_hub_download(self._place, _MODULES, revision=asked or None))
        except errors.LocalEntryNotFoundError as error:
            raise InputError(
                f"Cannot download {self.name}: the Hugging Face hub does not answer, or refuses. "
                "Check the name and the network, or name a folder that holds the model."
            ) from error
        except (errors.HfHubHTTPError, ValueError) as error:
            raise InputError(
                f"{self.name}{'@' * bool(asked)}{asked} is no folder, and the Hugging Face hub has "
                "no such sentence-transformers model that is open to you. A name looks like "
                "hf:sentence-transformers/all-MiniLM-L6-v2."
            ) from error
        self._check_modules(modules)
        return modules.parent.name

    def _in_folder(self) -> str:
        self._check_modules(Path(self._place, _MODULES))
        return _digest(Path(self._place), _sha256)

    def _check_modules(self, path: Path) -> None:
        """The library would import any class that this file names."""
        try:
            kinds = [str(each["type"]) for each in json.loads(path.read_bytes())]
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise InputError(
                f"{self.name} holds no sentence-transformers model: it has no usable {_MODULES}."
            ) from error
        if own := [kind for kind in kinds if not kind.startswith("sentence_transformers.")]:
            raise InputError(
                f"{self.name} needs its own code, {own[0]!r:.80}, and Firth runs none."
            )

    @cached_property
    def _model(self) -> Any:
        library = need("sentence_transformers", _PURPOSE, _PACKAGE)
        how = {"device": "cpu", "trust_remote_code": False}
        where = {"revision": self.revision} if self._folder is None else {"local_files_only": True}
        try:
            with _quiet():
                return library.SentenceTransformer(self._place, **how, **where)
        # The libraries that it calls each refuse a damaged or missing file in their own way.
        except Exception as error:
            why = str(error).strip().partition("\n")[0][:300]
            raise InputError(f"Cannot load {self.name}: {why}") from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Without the bar that loading weights draws. Firth shows its own."""
    settings = need("transformers.utils.logging", _PURPOSE, _PACKAGE)
    shown = settings.is_progress_bar_enabled()
    settings.disable_progress_bar()
    try:
        yield
    finally:
        if shown:
            settings.enable_progress_bar()


def _digest(folder: Path, describe: Callable[[Path], bytes]) -> str:
    """Of the names of a folder's files, and of something about each."""
    digest = hashlib.sha256()
    for file in sorted(each for each in folder.rglob("*") if each.is_file()):
        if not (name := file.relative_to(folder).as_posix()).startswith("."):
            digest.update(os.fsencode(name) + describe(file))
    return digest.hexdigest()[:40]


def _stamp(file: Path) -> bytes:
    facts = file.stat()
    return repr((file.absolute(), facts.st_size, facts.st_mtime_ns)).encode()


def _sha256(file: Path) -> bytes:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").digest()
