"""Open whatever Firth saved."""

from collections.abc import Callable

from firth import stored
from firth.counts import Counts
from firth.errors import InputError
from firth.models.base import Model
from firth.models.glove_model import GloveModel
from firth.models.svd_model import SvdModel
from firth.storage.folder import Folder
from firth.storage.layout import PathLike
from firth.table import Table
from firth.vocabulary import Vocabulary

_READERS: dict[str, Callable[[Folder, Vocabulary], Counts | Table]] = {
    "counts": Counts.read,
    "table": Table.read,
}
_MODEL_READERS: dict[str, Callable[[Folder, Vocabulary], Model]] = {
    "svd": SvdModel.read,
    "glove": GloveModel.read,
}


def load(path: PathLike) -> Model | Counts | Table:
    """Open a saved model, counts or table. Arrays are memory-mapped, and read as they are used."""
    return read_folder(Folder(path))


def read_folder(folder: Folder) -> Model | Counts | Table:
    kind = folder.get("kind", str)
    if kind == "model":
        method = folder.get("method", str, folder.get("settings", dict))
        if method not in _MODEL_READERS:
            raise folder.newer(f"this one does not know the method {method!r:.40}")
        return _MODEL_READERS[method](folder, stored.read_vocabulary(folder))
    if kind not in _READERS:
        raise folder.newer(f"this one does not know the kind {kind!r:.40}")
    return _READERS[kind](folder, stored.read_vocabulary(folder))


def load_model(path: PathLike) -> Model:
    loaded = load(path)
    if not isinstance(loaded, Model):
        what = "counts" if isinstance(loaded, Counts) else "a table"
        raise InputError(f"{path} holds {what}, not a model. Make a model with `firth train`.")
    return loaded
