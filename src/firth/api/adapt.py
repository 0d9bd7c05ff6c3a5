"""Train with a prior: find its vectors for the text's words, and blend the two."""

import hashlib
import os
from dataclasses import replace

import numpy as np

from firth.api.load import as_model, is_vector_file, read_vector_file
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, unit_rows
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError
from firth.factorize.prior import predict_prior
from firth.models.adapted import AdaptedModel, Blend, Bridge, centred
from firth.models.svd import SvdModel
from firth.settings import Adapting, Options, Reweighting, Spelling
from firth.weighting.marginals import reweight

# What `settings` records for a prior that has no path.
IN_MEMORY = "a model in memory"
# A prior must have this share of the text's words, and this many.
_LEAST_SHARE, _FEWEST = 0.2, 20


def check_prior(options: Options) -> None:
    """Refuse, before any text is read, what cannot work."""
    if (prior := options[Adapting].prior) is None:
        return
    if options[Spelling].subwords:
        raise SettingError("--prior and --subwords each give rare words their vectors. Give one.")
    if isinstance(prior, str) and prior == IN_MEMORY:
        raise SettingError("The model of --like had a prior in memory. Pass --prior again.")
    if not (isinstance(prior, str | os.PathLike) and is_vector_file(prior)):
        as_model(prior, "--prior")


def prior_vectors(source: object, vocabulary: Vocabulary) -> Array:
    """The prior's vector for each word, or zeros. Of a vector file, only those rows are kept."""
    wanted = {word.lower() for word in vocabulary.words}
    if isinstance(source, str | os.PathLike) and is_vector_file(source):
        words, vectors = read_vector_file(source, wanted=wanted)
    else:
        words, vectors = (model := as_model(source, "--prior")).words, model.vectors
    # A prior lists its commonest words first, so the first spelling is the usual one.
    exact = {} if vocabulary.tokenizer.folds_case else {w: row for row, w in enumerate(words)}
    usual: dict[str, int] = {}
    for row, word in enumerate(words):
        if word.lower() in wanted:
            usual.setdefault(word.lower(), row)
    rows = np.array([exact.get(word, usual.get(word.lower(), -1)) for word in vocabulary.words])
    found = np.zeros((len(rows), vectors.shape[1]), np.float32)
    found[rows >= 0] = vectors[rows[rows >= 0]]
    if (shared := int(found.any(axis=1).sum())) < max(_LEAST_SHARE * len(rows), _FEWEST):
        raise InputError(
            f"The prior has only {shared:,} of the text's {len(rows):,} words "
            f"({shared / len(rows):.0%}), and needs {_LEAST_SHARE:.0%} and at least {_FEWEST}. Is "
            "it in the text's language, and tokenised alike?"
        )
    return found


def adapt(
    model: SvdModel, found: Array, settings: Adapting, name: str, workers: Workers
) -> AdaptedModel:
    """Blend the text's own `model` with the vectors that `prior_vectors` found."""
    origin, known = model._need_counts("a prior"), np.asarray(found.any(axis=1))
    frequencies = model._vocabulary.known_frequencies("--prior")
    prior = centred(found)
    workers.report("Adapting", 0, None)
    with workers.unreported():
        window = replace(Reweighting.pick(model.settings), adjacent_weight=0)
        table = reweight(origin.counts, window, workers)._cells
        said, mapping = predict_prior(table, model._unit(slice(None)), prior, frequencies, workers)
    own = np.where(known, frequencies / (frequencies + settings.prior_strength), 1)
    own = (own * said.any(axis=1)).astype(np.float32)[:, None]
    vectors = own * said + (1 - own) * prior
    cosines = np.einsum("ij,ij->i", unit_rows(vectors), prior)
    blend = Blend(vectors, found, np.column_stack([own, cosines]))
    facts = {"name": name, "dim": found.shape[1], "shared": int(known.sum())}
    facts["sha256"] = hashlib.sha256(found.data).hexdigest()
    recorded = model.settings | {"prior": name, "prior_strength": settings.prior_strength}
    parts = lambda: blend, facts, recorded, model.corpus, origin, Bridge(model._factors, mapping)
    return AdaptedModel(model._vocabulary, *parts)


def name_of(prior: object) -> str:
    return os.fspath(prior) if isinstance(prior, str | os.PathLike) else IN_MEMORY
