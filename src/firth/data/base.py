"""What counts, tables, models and indexes share: words, settings, saving and pickling."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, Self

from firth.data import saved_form
from firth.data.copies import Copied, spare_copy
from firth.data.vocabulary import Vocabulary
from firth.settings import Function, PathLike
from firth.storage.folder import Folder, PackedFolder
from firth.storage.replacing import FolderStates
from firth.storage.saving import pack_folder, save_folder
from firth.version import __version__


class HasWords:
    """An object with a row for each word. `len`, `in` and iteration go over its words."""

    _KIND: ClassVar[str]
    _vocabulary: Vocabulary
    _derived = False
    settings = Copied[dict[str, Any]]("A copy of every option that made it, as a dictionary.")
    corpus = Copied[dict[str, int]](
        "The `tokens`, `documents` and `distinct` words that were read."
    )

    @property
    def words(self) -> list[str]:
        """The word of each row: the commonest first, and ties by code point."""
        return spare_copy(self, "words", self._vocabulary.words)

    def frequency(self, word: str) -> int | None:
        """How often the word occurred in the corpus, or None if that is not known."""
        row, frequencies = self._vocabulary.row(word), self._vocabulary.frequencies
        return None if frequencies is None else int(frequencies[row])

    def save(self, path: PathLike) -> None:
        """Write a folder that `firth.load` opens. An earlier Firth folder there is replaced.

        A result of `update`, `merge` or `train` is not saved over a folder that it was made from,
        if someone else has changed that folder since.
        """
        self._save(path)

    def _save(self, path: PathLike, **choices: Any) -> None:
        save_folder(path, *self._saved_form(**choices), self._folders, guarded=self._derived)

    @cached_property
    def _folders(self) -> FolderStates:
        return FolderStates()

    def _made_from(self, *sources: object) -> Self:
        """Note that this adds to `sources`, so that a save notices a change to their folders."""
        states = [each._folders for each in sources if isinstance(each, HasWords)]
        self._folders = states[0] if len(states) == 1 else FolderStates(*states)
        self._derived = bool(states)
        return self

    def __len__(self) -> int:
        return len(self._vocabulary)

    def __iter__(self) -> Iterator[str]:
        return iter(self._vocabulary.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._vocabulary.find(word) is not None

    def __copy__(self) -> Self:
        (other := object.__new__(type(self))).__dict__.update(self.__dict__)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the files of a saved folder, so it stays readable as they do."""
        own = {"dim", "model", "stored", *dir(type(self))}
        added = {key: each for key, each in vars(self).items() if key[0] != "_" and key not in own}
        files, function = pack_folder(*self._saved_form()), self._vocabulary.tokenizer.tokenizer
        return unpickle, (type(self), files, function, added)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Only pickles from release 0.1 come here. Their attributes had no underscore."""
        public = "settings", "corpus"
        self.__dict__ |= {key if key in public else f"_{key}": each for key, each in state.items()}

    def _saved_form(self, **choices: Any) -> tuple[dict[str, Any], saved_form.Contents]:
        manifest = {"firth_version": __version__, "kind": self._KIND, "words": len(self)}
        manifest |= {"corpus": self.corpus, "settings": self.settings}
        contents = saved_form.vocabulary_contents(self._vocabulary)
        self._add_to(manifest, contents, **choices)
        return manifest, contents

    def _add_to(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        raise NotImplementedError

    def _restore(self, folder: Folder) -> None:
        """Read what all kinds of a class save alike, after `_read`."""

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        raise NotImplementedError


def unpickle(
    kind: type[HasWords], files: dict[str, bytes], tokenizer: str | None, added: dict[str, Any]
) -> HasWords:
    folder = PackedFolder(files)
    if isinstance(tokenizer, Function):
        folder.manifest["settings"]["tokenizer"] = tokenizer
    held = kind._read(folder, saved_form.read_vocabulary(folder))
    held._restore(folder)
    vars(held).update(added)
    return held
