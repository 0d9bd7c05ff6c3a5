"""Open whatever Firth saved, and other programs' vectors."""

import os
from collections.abc import Callable, Iterable, Set
from pathlib import Path
from typing import Any, Literal

from firth.data.base import loaded_from, read_held
from firth.data.counts import Counts
from firth.data.table import Table
from firth.data.tokenizer import Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.errors import InputError, SettingError
from firth.models.adapted import AdaptedModel
from firth.models.base import IMPORTED, Model, imported
from firth.models.glove import GloveModel
from firth.models.shrunk import ShrunkModel
from firth.models.svd import SvdModel
from firth.search.index import Index
from firth.settings import Decoding, Function, PathLike, check_number, warn_of_no_effect
from firth.settings.checks import explaining_keywords
from firth.storage.folder import Folder
from firth.storage.urls import is_hub_name, is_url, reaching, staging

_KINDS: dict[str, type[Counts | Table | Index]] = {"counts": Counts, "table": Table, "index": Index}
_MARKED: dict[str, type[Model]] = {"shrunk": ShrunkModel, "prior": AdaptedModel}
_METHODS: dict[str, type[Model]] = {"svd": SvdModel, "glove": GloveModel, IMPORTED: Model}


@explaining_keywords
def load(
    path: PathLike,
    *,
    tokenizer: Callable[[str], Iterable[str]] | None = None,
    encoding: str = Decoding.encoding,
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    max_words: int | None = None,
) -> Model | Counts | Table | Index:
    """Open a saved folder, or another program's vector file.

    A folder's arrays are memory-mapped, so it opens at once.

    Args:
        path: The path or URL of a saved folder, or of a vector file: word2vec's, GloVe's,
            fastText's, a table, or any that `export` writes.
        tokenizer: The function that the model was trained with, which a folder cannot hold.
        encoding: The encoding of a vector file's words.
        encoding_errors: What to do with bytes of a vector file that do not decode.
        max_words: Read only this many rows of a vector file.

    Returns:
        The `Model`, `Counts`, `Table` or `Index` that was saved.

    Example:
        >>> neighbours = firth.load("model").similar("coffee")
    """
    decoding = Decoding(encoding=encoding, encoding_errors=encoding_errors)
    if max_words is not None:
        check_number("max_words", max_words, int, low=1)
    if is_hub_name(path) and not Path(path).exists():
        raise InputError(
            f"{path} names a pretrained model, which has no list of words. It serves as --prior, "
            "and as --using in a study."
        )
    if is_vector_file(path):
        warn_of_no_effect(["tokenizer"] if tokenizer is not None else [], "on a vector file")
        words, vectors = read_vector_file(path, decoding, max_words)
        return imported(Vocabulary(words), vectors)
    idle = [name for name, value in decoding.as_dict().items() if value != getattr(Decoding, name)]
    warn_of_no_effect(idle + (["max_words"] if max_words is not None else []), "on a saved folder")
    folder = Folder(path)
    if tokenizer is not None:
        if not folder.settings(Tokenizer).tokenizer or not callable(tokenizer):
            raise SettingError("tokenizer must be the function that the model was trained with.")
        folder.manifest["settings"]["tokenizer"] = Function.of(tokenizer)
    return loaded_from(read_folder(folder), path, folder)


def read_vector_file(
    path: PathLike,
    decoding: Decoding | None = None,
    max_words: int | None = None,
    wanted: Set[str] | None = None,
) -> tuple[list[str], Array]:
    from firth.formats.vector_files import read_vectors

    decoding = decoding or Decoding()
    if not is_url(path):
        return read_vectors(Path(path).expanduser(), decoding, max_words, wanted)
    with staging() as folder, reaching(path, "open") as (system, inner):
        system.get_file(inner, str(local := folder / Path(inner).name))
        return read_vectors(local, decoding, max_words, wanted)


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
        if method not in _METHODS:
            raise folder.newer(f"this one does not know the method {method!r:.40}")
        reader = next((_MARKED[key] for key in _MARKED if key in folder.manifest), _METHODS[method])
        return read_held(reader, folder)
    if kind not in _KINDS:
        raise folder.newer(f"this one does not know the kind {kind!r:.40}")
    held: Counts | Table | Index = read_held(_KINDS[kind], folder)
    return held


def opened(source: object, **options: Any) -> object:
    """What is saved at a path, or else `source` itself."""
    return load(source, **options) if isinstance(source, str | os.PathLike) else source


def as_model(source: object, purpose: str, **options: Any) -> Model:
    """A model, the one that is saved at a path, or an index's word vectors."""
    held = opened(source, **options)
    name = "This" if held is source else source
    if isinstance(held, Index) and (held := held.model) is None:
        raise InputError(f"{name} has no vectors, because it was made with --dim=0.")
    if isinstance(held, Counts | Table):
        what = "counts" if isinstance(held, Counts) else "a table"
        raise InputError(f"{name} holds {what}, not a model. Make a model with `firth train`.")
    if not isinstance(held, Model):
        raise InputError(f"{purpose} needs a model, and {held!r:.60} is not one.")
    return held


def settings_of(like: object) -> dict[str, Any]:
    if (model := opened(like)) is None:
        return {}
    if not isinstance(model, Model | Counts | Table):
        raise SettingError(f"--like needs a model or its folder; it is {like!r:.60}.")
    if model.settings.get("method") == IMPORTED:
        raise SettingError("--like needs a model that Firth trained; these vectors were imported.")
    return model.settings
