"""Notice what a save would replace: another kind of result, or another command's work."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from firth.errors import StorageError, plural, warn
from firth.settings import PathLike
from firth.storage import transfer
from firth.storage.layout import FORMAT, MANIFEST, patiently
from firth.storage.urls import is_url

_KINDS = {"counts": "counts", "table": "a table", "model": "a model", "index": "an index"}

# The output of the running command, with its state if the command also reads it.
_CLAIMED: ContextVar[Mapping[str, "FolderStates | None"]] = ContextVar("claimed")


def manifest_at(path: PathLike) -> dict[str, Any]:
    """Empty if there is none that is Firth's."""
    if is_url(path):
        return transfer.manifest_at(path)
    try:
        manifest = json.loads(patiently(Path(path, MANIFEST).expanduser().read_bytes))
    except (OSError, ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) and manifest.get("format") == FORMAT else {}


def place_of(path: PathLike) -> str:
    """One spelling for all the names of a folder."""
    name = os.fspath(path)
    if is_url(name) and not name.startswith("file://"):
        return name.rstrip("/")
    return os.path.normcase(Path(name.removeprefix("file://")).expanduser().resolve())


def describe_contents(manifest: Mapping[str, Any]) -> str:
    kind, words = _KINDS.get(str(manifest.get("kind")), "another result"), manifest.get("words")
    return f"{kind} of {plural(words, 'word')}" if isinstance(words, int) else kind


def warn_if_other_kind(path: PathLike, kind: str) -> None:
    held = manifest_at(path)
    if held and held.get("kind") != kind and place_of(path) not in _CLAIMED.get({}):
        warn(f"{path} holds {describe_contents(held)}, which {_KINDS[kind]} will replace.")


@contextmanager
def claiming(path: PathLike, kind: str, *, read: bool) -> Iterator[None]:
    """Warn now, and not after the work, if `path` holds another kind of result.

    If the work will `read` the folder, a save there is refused once anyone else has changed it.
    """
    warn_if_other_kind(path, kind)
    states = FolderStates()
    states.note(path, manifest_at(path))
    token = _CLAIMED.set({place_of(path): states if read else None})
    try:
        yield
    finally:
        _CLAIMED.reset(token)


def claim_on(path: PathLike) -> "FolderStates":
    """What the running command has seen of a folder: nothing, unless it both reads and saves it."""
    return _CLAIMED.get({}).get(place_of(path)) or FolderStates()


class FolderStates:
    """The state in which each folder was last read or written, for a result or by a command.

    A result shares them with those that are made from it.
    """

    def __init__(self, *earlier: "FolderStates"):
        self._seen: dict[str, dict[str, Any]] = {
            place: state for each in earlier for place, state in each._seen.items()
        }

    def note(self, path: PathLike, manifest: Mapping[str, Any]) -> None:
        self._seen[place_of(path)] = _state(manifest)

    def check(self, path: PathLike) -> None:
        before = self._seen.get(place_of(path))
        if before is not None and _state(manifest_at(path)) not in (before, {}):
            raise StorageError(
                f"{path} changed while this program was working from it, so nothing was saved: "
                "that would lose the change. Do the work again, or save elsewhere."
            )


def _state(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Opening a folder fills in its settings. Every save changes the name of its arrays."""
    return {key: value for key, value in manifest.items() if key != "settings"}
