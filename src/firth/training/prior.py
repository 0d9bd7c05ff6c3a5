"""The last step: blend a text's own vectors with pretrained ones."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from firth.engines.arrays import Array, unit_rows
from firth.factorize.multiplier import Multiplier
from firth.factorize.prior import predict_prior
from firth.formats.pretrained import Pretrained
from firth.models.adapted import AdaptedModel, Blend, Bridge, centred
from firth.models.svd import SvdModel
from firth.settings import Adapting, Reweighting
from firth.storage.urls import is_hub_name, is_url
from firth.weighting.marginals import reweight

# What `settings` records for a prior that has no path.
IN_MEMORY = "a model in memory"


class PriorName(NamedTuple):
    """How a model knows its prior.

    Attributes:
        facts: Its `name` and any `revision`.
        setting: What `--like` takes as the prior.
        source: What an update in this program opens, from any working folder.
    """

    facts: dict[str, Any]
    setting: str
    source: object

    @classmethod
    def of(cls, model: AdaptedModel) -> Self:
        facts = {key: each for key, each in model.prior.items() if key in ("name", "revision")}
        return cls(facts, model.settings["prior"], model.stored.prior_source)


def recorded(prior: object) -> PriorName:
    if isinstance(prior, Pretrained):
        name = prior.pinned if is_hub_name(prior.pinned) else prior.name
        return PriorName({"name": prior.name, "revision": prior.revision}, name, prior.pinned)
    if not isinstance(prior, str | os.PathLike):
        return PriorName({"name": IN_MEMORY}, IN_MEMORY, prior)
    name = os.fspath(prior)
    return PriorName(
        {"name": name}, name, prior if is_url(name) else Path(name).expanduser().absolute()
    )


def adapt(
    model: SvdModel, found: Array, settings: Adapting, name: PriorName, multiplier: Multiplier
) -> AdaptedModel:
    """Blend the text's own `model` with the vectors that were `found` for its words in a prior."""
    origin, known = model.stored.need_counts("a prior"), np.asarray(found.any(axis=1))
    frequencies = model.vocabulary.known_frequencies("--prior")
    prior = centred(found)
    (workers := multiplier.workers).report("Adapting", 0, None)
    with workers.unreported():
        window = replace(Reweighting.pick(model.settings), adjacent_weight=0)
        table = reweight(origin.counts, window, workers).stored.cells
        said, mapping = predict_prior(
            table, model.space.unit(slice(None)), prior, frequencies, multiplier
        )
    own = np.where(known, frequencies / (frequencies + settings.prior_strength), 1)
    own = (own * said.any(axis=1)).astype(np.float32)[:, None]
    vectors = own * said + (1 - own) * prior
    cosines = np.einsum("ij,ij->i", unit_rows(vectors), prior)
    blend = Blend(vectors, found, np.column_stack([own, cosines]))
    facts = name.facts | {"dim": found.shape[1], "shared": int(known.sum())}
    facts["sha256"] = hashlib.sha256(found.data).hexdigest()
    every = model.settings | {"prior": name.setting, "prior_strength": settings.prior_strength}
    bridge = Bridge(model.stored.factors, mapping)
    adapted = AdaptedModel(
        model.vocabulary, lambda: blend, facts, every, model.corpus, origin, bridge
    )
    adapted.stored.prior_source = name.source
    return adapted
