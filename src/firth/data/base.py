"""What counts, tables, models and indexes share: words, settings, saving and pickling."""

import inspect
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from firth.data import saved_form
from firth.data.defensive import Copied, spare_copy
from firth.data.vocabulary import Vocabulary
from firth.settings import Function, PathLike
from firth.storage.folder import Folder, PackedFolder
from firth.storage.replacing import FolderStates
from firth.storage.saving import pack_folder, save_folder
from firth.version import __version__

Held = TypeVar("Held", bound="HasWords")

# Firth's other modules use these attributes, which are no part of the public interface.
_INTERNAL = {"form", "space", "stored", "vocabulary"}


class Form(NamedTuple):
    """How the objects of a class lie in a saved folder, apart from their words and settings.

    Attributes:
        kind: What the manifest calls them.
        write: Takes an object, the manifest and the contents, and adds to those two.
        read: Takes the class, a folder and its vocabulary, and returns the object.
    """

    kind: str
    write: Callable[..., None]
    read: Callable[[Any, Folder, Vocabulary], Any]


class HasWords:
    """An object with a row for each word. `len`, `in` and iteration go over its words."""

    form: ClassVar[Form]
    _derived = False
    settings = Copied[dict[str, Any]]("A copy of every option that made it, as a dictionary.")
    corpus = Copied[dict[str, int]](
        "The `tokens`, `documents` and `distinct` words that were read."
    )

    def __init__(self, vocabulary: Vocabulary, settings: dict[str, Any], corpus: dict[str, int]):
        self.vocabulary, self.settings, self.corpus = vocabulary, settings, corpus

    @property
    def words(self) -> list[str]:
        """The word of each row: the commonest first, and ties by code point."""
        return spare_copy(self, "words", self.vocabulary.words)

    def frequency(self, word: str) -> int | None:
        """How often the word occurred in the corpus, or None if that is not known."""
        row, frequencies = self.vocabulary.row(word), self.vocabulary.frequencies
        return None if frequencies is None else int(frequencies[row])

    def save(self, path: PathLike) -> None:
        """Write a folder that `firth.load` opens. An earlier Firth folder there is replaced.

        A result of `update`, `merge` or `train` is not saved over a folder that it was made from,
        if someone else has changed that folder since.
        """
        save_held(self, path)

    @cached_property
    def _folders(self) -> FolderStates:
        return FolderStates()

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __iter__(self) -> Iterator[str]:
        return iter(self.vocabulary.words)

    def __contains__(self, word: object) -> bool:
        return word in self.vocabulary

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name not in _INTERNAL]

    def __copy__(self) -> Self:
        (other := object.__new__(type(self))).__dict__.update(self.__dict__)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the files of a saved folder, so it stays readable as they do."""
        own = {"dim", "model", *_INTERNAL, *dir(type(self))}
        added = {key: each for key, each in vars(self).items() if key[0] != "_" and key not in own}
        files, function = pack_folder(*self._saved_form()), self.vocabulary.tokenizer.tokenizer
        return unpickle, (type(self), files, function, added)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Only pickles from release 0.1 come here. They hold the arguments of the class."""
        names = inspect.signature(type(self)).parameters
        type(self).__init__(self, **{name: state[name] for name in names})

    def _saved_form(self, **choices: Any) -> tuple[dict[str, Any], saved_form.Contents]:
        manifest = {"firth_version": __version__, "kind": self.form.kind, "words": len(self)}
        manifest |= {"corpus": self.corpus, "settings": self.settings}
        contents = saved_form.vocabulary_contents(self.vocabulary)
        self.form.write(self, manifest, contents, **choices)
        return manifest, contents


def save_held(held: HasWords, path: PathLike, **choices: Any) -> None:
    """The `choices` go to the `write` of its form."""
    save_folder(path, *held._saved_form(**choices), held._folders, guarded=held._derived)


def read_held(kind: type[Held], folder: Folder, vocabulary: Vocabulary | None = None) -> Held:
    held: Held = kind.form.read(kind, folder, vocabulary or saved_form.read_vocabulary(folder))
    return held


def loaded_from(held: Held, path: PathLike, folder: Folder) -> Held:
    """Note the state of the folder that this was read from."""
    held._folders.note(path, folder.manifest)
    return held


def made_from(held: Held, *sources: object) -> Held:
    """Note that this adds to `sources`, so that a save notices a change to their folders."""
    states = [each._folders for each in sources if isinstance(each, HasWords)]
    held._folders = states[0] if len(states) == 1 else FolderStates(*states)
    held._derived = bool(states)
    return held


def unpickle(
    kind: type[HasWords], files: dict[str, bytes], tokenizer: str | None, added: dict[str, Any]
) -> HasWords:
    folder = PackedFolder(files)
    if isinstance(tokenizer, Function):
        folder.manifest["settings"]["tokenizer"] = tokenizer
    held = read_held(kind, folder)
    vars(held).update(added)
    return held
