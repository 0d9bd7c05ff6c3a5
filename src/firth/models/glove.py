"""A model fitted by GloVe. It keeps all that the trainer had, so any saved one can be resumed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.glove_parameters import GloveSide
from firth.data.table import Origin
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, frozen
from firth.errors import SettingError
from firth.models.base import Model, StoredModel
from firth.models.space import Space
from firth.settings import GloveSettings
from firth.settings.vectors import GloveVectors
from firth.storage.folder import Folder

_SIDES = ("word", "context")


class History(NamedTuple):
    """Each epoch's cost, a digest of the counts, and whether another model gave the start.

    `square` says that the contexts are the words themselves.
    """

    costs: tuple[float, ...]
    digest: str
    warm_start: bool
    square: bool


@dataclass
class StoredGlove(StoredModel):
    WHY_NO_COUNTS = "It is a checkpoint, or was made with --no-counts."

    sides: Callable[[], tuple[GloveSide, GloveSide]]
    history: History


class GloveModel(Model):
    """A model made by GloVe.

    The dot product of a word vector and a context vector, plus their biases, fits a log count.
    """

    stored: StoredGlove

    def __init__(
        self,
        vocabulary: Vocabulary,
        sides: Callable[[], tuple[GloveSide, GloveSide]],
        history: History,
        settings: dict[str, Any],
        corpus: dict[str, int],
        origin: Origin | None,
    ):
        space = Space(vocabulary, settings["dim"], self._combined)
        super().__init__(space, StoredGlove(origin, sides, history), settings, corpus)
        check_use(settings["use"], history.square)

    @property
    def word_vectors(self) -> Array:
        """A read-only array of w, with a row for each word."""
        return frozen(self.stored.sides()[0].vectors)

    @property
    def context_vectors(self) -> Array:
        """A read-only array of c, with a row for each context."""
        return frozen(self.stored.sides()[1].vectors)

    @property
    def word_biases(self) -> Array:
        """A read-only array of b, each word's bias."""
        return frozen(self.stored.sides()[0].biases)

    @property
    def context_biases(self) -> Array:
        """A read-only array of b', each context's bias."""
        return frozen(self.stored.sides()[1].biases)

    @property
    def costs(self) -> list[float]:
        """For each epoch, half the weighted squared error of a cell, on average."""
        return list(self.stored.history.costs)

    def using(self, use: GloveVectors) -> "GloveModel":
        """The same model, answering with "sum" (w + c), "word" or "context" vectors."""
        settings = self.settings | {"use": GloveSettings(use=use).use}
        sides, history, origin = self.stored.sides, self.stored.history, self.stored.origin
        return GloveModel(self.vocabulary, sides, history, settings, self.corpus, origin)

    def _combined(self) -> Array:
        if self.settings["use"] == "sum":
            return np.asarray(self.word_vectors + self.context_vectors)
        return self.word_vectors if self.settings["use"] == "word" else self.context_vectors

    def _add_vectors(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        manifest |= self.stored.history._asdict() | {"contexts": len(self.context_biases)}
        for name, side in zip(_SIDES, self.stored.sides(), strict=True):
            contents[f"{name}.vectors"] = side.vectors
            contents[f"{name}.state"] = np.stack(side[1:])

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        settings = saved_form.read_settings(folder, GloveSettings)
        costs = folder.get("costs", list)
        history = History(
            tuple(folder.get("costs", float, {"costs": cost}) for cost in costs),
            folder.get("digest", str),
            folder.get("warm_start", bool),
            folder.get("square", bool),
        )
        sizes = len(vocabulary), len(vocabulary) if history.square else folder.get("contexts", int)
        if not history.square and settings["use"] != "word":
            raise folder.damaged("its manifest has no valid 'use'")

        @cache
        def sides() -> tuple[GloveSide, GloveSide]:
            words, contexts = (
                GloveSide(
                    folder.finite(f"{name}.vectors", np.float32, size, settings["dim"]),
                    *folder.finite(f"{name}.state", np.float32, 3, size),
                )
                for name, size in zip(_SIDES, sizes, strict=True)
            )
            return words, contexts

        corpus = saved_form.read_corpus_statistics(folder)
        return cls(vocabulary, sides, history, settings, corpus, Origin.read(folder, vocabulary))


def check_use(use: str, square: bool) -> None:
    if not square and use != "word":
        raise SettingError(
            f"--use={use} needs a context vector for each word, and this matrix's columns are not "
            "its rows. Use word."
        )
