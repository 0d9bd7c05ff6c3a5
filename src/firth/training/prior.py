"""The last step: blend a text's own vectors with pretrained ones."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from firth.engines.arrays import Array, unit_rows
from firth.factorize.multiplier import Multiplier
from firth.factorize.prior import predict_prior
from firth.models.adapted import AdaptedModel, Blend, Bridge, centred
from firth.models.svd import SvdModel
from firth.settings import Adapting, Reweighting
from firth.storage.urls import is_url
from firth.weighting.marginals import reweight

# What `settings` records for a prior that has no path.
IN_MEMORY = "a model in memory"


def adapt(
    model: SvdModel, found: Array, settings: Adapting, source: object, multiplier: Multiplier
) -> AdaptedModel:
    """Blend the text's own `model` with the vectors that were `found` for its words in `source`."""
    origin, known = model.stored.need_counts("a prior"), np.asarray(found.any(axis=1))
    frequencies = model.vocabulary.known_frequencies("--prior")
    prior, name = centred(found), _name_of(source)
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
    facts = {"name": name, "dim": found.shape[1], "shared": int(known.sum())}
    facts["sha256"] = hashlib.sha256(found.data).hexdigest()
    recorded = model.settings | {"prior": name, "prior_strength": settings.prior_strength}
    bridge = Bridge(model.stored.factors, mapping)
    adapted = AdaptedModel(
        model.vocabulary, lambda: blend, facts, recorded, model.corpus, origin, bridge
    )
    adapted.stored.prior_source = _absolute(source)
    return adapted


def _absolute(prior: object) -> object:
    """A prior as it can be found from any working folder."""
    local = isinstance(prior, str | os.PathLike) and not is_url(prior)
    return Path(_name_of(prior)).expanduser().absolute() if local else prior


def _name_of(prior: object) -> str:
    return os.fspath(prior) if isinstance(prior, str | os.PathLike) else IN_MEMORY
