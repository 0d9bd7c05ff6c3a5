"""A model that blends what a text says of its words with pretrained vectors."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.answers import Answers, Departure, best
from firth.data.copies import Copied
from firth.data.table import Origin
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.models.base import Model
from firth.settings import Adapting
from firth.storage.folder import Folder


class Blend(NamedTuple):
    """A row for each word: its vector, its prior's or zeros, and the two numbers between them.

    `shares` has the weight of the text in a vector, and then its cosine with the centred prior.
    """

    vectors: Array
    prior: Array
    shares: Array


class AdaptedModel(Model):
    """A model trained with a `prior`. Its vectors lie in the space of that prior."""

    _WHY_NO_COUNTS = "It was saved with --no-counts."
    prior = Copied[dict[str, Any]](
        "What the prior was: its `name`, its `dim`, the `shared` words, and their `sha256`."
    )

    def __init__(
        self,
        vocabulary: Vocabulary,
        blend: Callable[[], Blend],
        prior: dict[str, Any],
        settings: dict[str, Any],
        corpus: dict[str, int],
        origin: Origin | None,
    ):
        super().__init__(
            vocabulary, prior["dim"], lambda: blend().vectors, settings, corpus, origin
        )
        self._blend, self.prior = blend, prior

    def own_share(self, word: str) -> float:
        """How much of a word's vector is the text's own, from 0 to 1. The rest is the prior's."""
        return float(self._blend().shares[self._vocabulary.row(word), 0])

    def departures(self, n: int = 10) -> list[Departure]:
        """The n words that the text uses most differently from the prior."""
        own, cosines = self._blend().shares.T.tolist()
        moved = np.where(self._blend().prior.any(axis=1), np.negative(cosines), -np.inf)
        words = self._vocabulary.words
        return Answers(Departure(words[at], cosines[at], own[at]) for at, _ in best(moved, n))

    def _kept_prior(self) -> Model:
        """The prior's vectors for this model's words, which is all of it that is stored."""
        rows = np.flatnonzero((held := self._blend().prior).any(axis=1))
        return Model.from_vectors([self._vocabulary.words[row] for row in rows], held[rows])

    def _add_vectors(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        manifest["prior"] = self.prior
        contents |= dict(
            zip(("vectors", "prior.vectors", "prior.shares"), self._blend(), strict=True)
        )

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        facts, kinds = (
            folder.get("prior", dict),
            {"name": str, "dim": int, "shared": int, "sha256": str},
        )
        prior: dict[str, Any] = {key: folder.get(key, kind, facts) for key, kind in kinds.items()}

        @cache
        def blend() -> Blend:
            widths = {"vectors": prior["dim"], "prior.vectors": prior["dim"], "prior.shares": 2}
            return Blend(
                *(folder.finite(n, np.float32, len(vocabulary), w) for n, w in widths.items())
            )

        settings, corpus = (
            saved_form.read_settings(folder, Adapting),
            saved_form.read_corpus_statistics(folder),
        )
        return cls(vocabulary, blend, prior, settings, corpus, Origin.read(folder, vocabulary))
