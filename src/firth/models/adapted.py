"""A model that blends what a text says of its words with pretrained vectors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.defensive import Copied
from firth.data.factors import Factors
from firth.data.table import Origin, columns_of
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, unit_rows
from firth.engines.top import best
from firth.errors import InputError
from firth.models.base import Model, StoredModel, imported
from firth.models.contexts import Split
from firth.models.space import Space
from firth.models.svd import SvdModel
from firth.results.contract import Answers
from firth.results.rows import Departure
from firth.settings import Adapting, Truncation
from firth.storage.folder import Folder


class Blend(NamedTuple):
    """A row for each word: its vector, its prior's or zeros, and the two numbers between them.

    `shares` has the weight of the text in a vector, and then its cosine with the centred prior.
    """

    vectors: Array
    prior: Array
    shares: Array


class Bridge(NamedTuple):
    """The text's own SVD, and the map from a word's features to the prior's space.

    The features are the direction of its contexts' vectors in the prior, and then its own unit
    vector. Both are kept as long as the counts are, so that a cosine can be traced.
    """

    factors: Factors
    mapping: Array


def centred(prior: Array) -> Array:
    """Unit rows without what all of a prior's words share, which says nothing about one of them."""
    known = np.asarray(prior.any(axis=1))
    unit = unit_rows(prior / np.abs(prior).max(axis=1, keepdims=True).clip(1e-30))
    return unit_rows((unit - unit[known].mean(axis=0)) * known[:, None])


@dataclass
class StoredBlend(StoredModel):
    """`prior_source` is the whole prior or its full path, in the program that trained the model."""

    WHY_NO_COUNTS = "It was made with --no-counts."

    vocabulary: Vocabulary
    blend: Callable[[], Blend]
    prior_source: object = None

    def kept_prior(self) -> Model:
        """The prior's vectors for this model's words, which is all of it that is stored."""
        rows, own = np.flatnonzero((held := self.blend().prior).any(axis=1)), self.vocabulary
        words, keys = ([each[row] for row in rows] for each in (own.words, own.keys))
        return imported(Vocabulary(words, None, own.tokenizer, keys=keys), held[rows])


class AdaptedModel(Model):
    """A model trained with a `prior`. Its vectors lie in the space of that prior."""

    stored: StoredBlend
    prior = Copied[dict[str, Any]](
        "What the prior was: its `name`, any `revision`, its `dim`, the `shared` words, and their "
        "`sha256`."
    )

    def __init__(
        self,
        vocabulary: Vocabulary,
        blend: Callable[[], Blend],
        prior: dict[str, Any],
        settings: dict[str, Any],
        corpus: dict[str, int],
        origin: Origin | None,
        bridge: Bridge | None,
    ):
        space = Space(vocabulary, prior["dim"], lambda: blend().vectors)
        super().__init__(space, StoredBlend(origin, vocabulary, blend), settings, corpus)
        self._blend, self.prior, self._bridge = blend, prior, bridge

    def own_share(self, word: str) -> float:
        """How much of a word's vector is the text's own, from 0 to 1. The rest is the prior's."""
        return float(self._blend().shares[self.vocabulary.row(word), 0])

    def departures(self, n: int = 10) -> list[Departure]:
        """The n words that the text uses most differently from the prior."""
        own, cosines = self._blend().shares.T.tolist()
        moved = np.where(self._blend().prior.any(axis=1), np.negative(cosines), -np.inf)
        words = self.vocabulary.words
        return Answers(Departure(words[at], cosines[at], own[at]) for at, _ in best(moved, n))

    def _split(self, word: str, direction: Array) -> Split:
        """Each of the word's two features is linear in its row of the table."""
        rows, row = self._weighted_rows("a trace"), self.space.usable_row(word)
        (prior, text, mapping), cells = self._sources, rows.row(row)
        share, length = self.own_share(word), self.space.lengths[row]
        # The first feature is the sum of the other words' priors, weighted by the window's cells.
        near = np.setdiff1d(np.flatnonzero(cells[: len(self)]), row)
        contexts = cells[near] @ prior[near]
        predicted = np.append(unit_rows(contexts[None]), text.space.unit([row])) @ mapping
        # This is what a unit of each feature adds to the cosine.
        pulls = mapping @ direction * (share / length / (np.linalg.norm(predicted) or 1))
        of_contexts, of_own = pulls[: self.dim], pulls[self.dim :]
        parts = text._split(word, of_own).contexts if text.space.lengths[row] else 0 * cells
        parts[near] += cells[near] * (prior[near] @ of_contexts) / (np.linalg.norm(contexts) or 1)
        return Split(parts, prior=float((1 - share) / length * (prior[row] @ direction)))

    @cached_property
    def _sources(self) -> tuple[Array, SvdModel, Array]:
        """The centred prior, the text's own model, and the map."""
        if self._bridge is None:
            raise InputError("This model lacks the map that a trace needs. Train it again.")
        held = self._bridge.factors, self.settings, self.corpus, self.stored.origin
        return centred(self._blend().prior), SvdModel(self.vocabulary, *held), self._bridge.mapping

    def _add_vectors(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        manifest["prior"] = self.prior
        if self._bridge is not None and "blocks" in manifest:
            self._bridge.factors.add_to(manifest, contents)
            manifest["own_dim"] = len(self._bridge.mapping) - self.dim
            contents["prior.mapping"] = self._bridge.mapping
        contents["vectors"], contents["prior.vectors"], contents["prior.shares"] = self._blend()

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        facts = folder.get("prior", dict)
        kinds = {"name": str, "dim": int, "shared": int, "sha256": str}
        kinds |= {"revision": str} if "revision" in facts else {}
        prior: dict[str, Any] = {key: folder.get(key, kind, facts) for key, kind in kinds.items()}

        @cache
        def blend() -> Blend:
            widths = {"vectors": prior["dim"], "prior.vectors": prior["dim"], "prior.shares": 2}
            arrays = (folder.finite(n, np.float32, len(vocabulary), w) for n, w in widths.items())
            return Blend(*arrays)

        settings, bridge = saved_form.read_settings(folder, Adapting, Truncation), None
        if (origin := Origin.read(folder, vocabulary)) and "own_dim" in folder.manifest:
            dim, blocks = folder.get("own_dim", int), len(columns_of(origin.counts, settings))
            bridge = Bridge(
                Factors.read(folder, len(vocabulary), dim, blocks, subwords=False),
                folder.finite("prior.mapping", np.float32, prior["dim"] + dim, prior["dim"]),
            )
        corpus = saved_form.read_corpus_statistics(folder)
        return cls(vocabulary, blend, prior, settings, corpus, origin, bridge)
