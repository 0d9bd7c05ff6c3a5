"""Open whatever Firth saved, and other programs' vectors."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from firth.data import saved_form
from firth.data.counts import Counts
from firth.data.table import Table
from firth.data.tokenizer import Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.errors import InputError, SettingError
from firth.models.base import IMPORTED, Model, imported, read_imported
from firth.models.glove import GloveModel
from firth.models.index import Index
from firth.models.svd import SvdModel
from firth.settings import Decoding, Function, check_number, warn_of_no_effect
from firth.storage.folder import Folder
from firth.storage.layout import PathLike
from firth.storage.urls import is_url, reaching, staging

_READERS: dict[str, Callable[[Folder, Vocabulary], Counts | Table | Index]] = {
    "counts": Counts.read,
    "table": Table.read,
    "index": Index.read,
}
_MODEL_READERS: dict[str, Callable[[Folder, Vocabulary], Model]] = {
    "svd": SvdModel.read,
    "glove": GloveModel.read,
    IMPORTED: read_imported,
}


def load(
    path: PathLike,
    *,
    tokenizer: Callable[[str], Iterable[str]] | None = None,
    encoding: str = Decoding.encoding,
    encoding_errors: str = Decoding.encoding_errors,
    max_words: int | None = None,
) -> Model | Counts | Table | Index:
    """Open a saved folder, whose arrays are memory-mapped, or another program's vector file.

    `tokenizer` is the function that a model was trained with, which a folder cannot hold. The
    other options are for vector files; `max_words` reads only the first rows.
    """
    decoding = Decoding(encoding=encoding, encoding_errors=encoding_errors)
    if max_words is not None:
        check_number("max_words", max_words, int, low=1)
    if is_vector_file(path):
        from firth.formats.vector_files import read_vectors

        warn_of_no_effect(["tokenizer"] * (tokenizer is not None), "on a vector file")
        with _local_file(path) as local:
            words, vectors = read_vectors(local, decoding, max_words)
        return imported(Vocabulary(words), vectors)
    changed = [
        name for name, value in decoding.as_dict().items() if value != getattr(Decoding, name)
    ]
    warn_of_no_effect(changed + ["max_words"] * (max_words is not None), "on a saved folder")
    folder = Folder(path)
    if tokenizer is not None:
        if not folder.settings(Tokenizer).tokenizer or not callable(tokenizer):
            raise SettingError("tokenizer must be the function that the model was trained with.")
        folder.manifest["settings"]["tokenizer"] = Function.of(tokenizer)
    return read_folder(folder)


@contextmanager
def _local_file(path: PathLike) -> Iterator[Path]:
    if not is_url(path):
        yield Path(path).expanduser()
        return
    with staging() as folder, reaching(path, "open") as (system, inner):
        system.get_file(inner, str(local := folder / Path(inner).name))
        yield local


def is_vector_file(path: PathLike) -> bool:
    if is_url(path):
        with reaching(path, "open") as (system, inner):
            return bool(system.isfile(inner))
    place = Path(path).expanduser()
    return os.path.exists(place) and not os.path.isdir(place)  # noqa: PTH110, PTH112


def read_folder(folder: Folder) -> Model | Counts | Table | Index:
    kind = folder.get("kind", str)
    if kind == "model":
        method = folder.get("method", str, folder.get("settings", dict))
        if method not in _MODEL_READERS:
            raise folder.newer(f"this one does not know the method {method!r:.40}")
        return _MODEL_READERS[method](folder, saved_form.read_vocabulary(folder))
    if kind not in _READERS:
        raise folder.newer(f"this one does not know the kind {kind!r:.40}")
    return _READERS[kind](folder, saved_form.read_vocabulary(folder))


def load_model(path: PathLike, **options: Any) -> Model:
    loaded = load(path, **options)
    if isinstance(loaded, Index):
        if loaded.model is None:
            raise InputError(f"{path} has no vectors, because it was made with --dim 0.")
        return loaded.model
    if not isinstance(loaded, Model):
        what = "counts" if isinstance(loaded, Counts) else "a table"
        raise InputError(f"{path} holds {what}, not a model. Make a model with `firth train`.")
    return loaded


def as_model(model: object, purpose: str) -> Model:
    """A model as it is, the one that is saved at a path, or an index's word vectors."""
    held = load_model(model) if isinstance(model, str | os.PathLike) else model
    if isinstance(held, Index) and held.model is not None:
        return held.model
    if not isinstance(held, Model):
        raise InputError(f"{purpose} needs a model, and {held!r:.60} is not one.")
    return held


def settings_of(like: Model | PathLike | None) -> dict[str, Any]:
    model = load(like) if isinstance(like, str | os.PathLike) else like
    if model is not None and not isinstance(model, Model | Counts | Table):
        raise SettingError(f"--like needs a model or its folder; it is {like!r:.60}.")
    if model is not None and model.settings.get("method") == IMPORTED:
        raise SettingError("--like needs a model that Firth trained; these vectors were imported.")
    return {} if model is None else dict(model.settings)
