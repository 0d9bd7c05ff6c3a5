"""The method, from counts to word vectors: reweight, compress, weigh dimensions, add spelling."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from firth.counting.halving import halves
from firth.data.counts import Counts
from firth.data.factors import Factors
from firth.data.tokens import original_tokens
from firth.engines.threads import Workers
from firth.errors import SettingError
from firth.factorize.core import CoreSolver
from firth.factorize.operator import Operator
from firth.factorize.signal import signal_shares
from firth.factorize.subwords import fit_subwords
from firth.factorize.svd import decompose
from firth.models.svd import SvdModel
from firth.settings import Core, Denoising, Options, Reweighting, Spelling, Truncation
from firth.settings.recipes import supported_dim, usual_power
from firth.training.pipeline import Cells, Pipeline
from firth.weighting.marginals import reweight

# A vocabulary that is little larger than the core is solved whole.
_WORTH_A_CORE = 1.25


def fit_svd(
    counts: Counts,
    options: Options,
    pipeline: Pipeline,
    *,
    at_most: bool = False,
    solve: Callable[..., Factors] | None = None,
) -> SvdModel:
    """Make a model from counts.

    With `at_most`, nobody asked for the dimension, so a lower one needs no warning. `solve` takes
    the place of `compress`, as it does when an update starts from an earlier model.
    """
    core = core_size(counts, options)
    origin, table = pipeline.reweight(counts, options[Reweighting], quick=bool(core))
    factors = (solve or compress)(table, counts, core, options[Truncation], pipeline, at_most)
    del table  # The later steps need its memory.
    factors = _with_signal(factors, counts, options, pipeline.workers)
    factors = _with_spelling(factors, counts, options, pipeline.workers)
    recorded = {"method": "svd"} | counts.settings
    for group in (Reweighting, Truncation, Core, Denoising, Spelling):
        recorded |= options[group].as_dict()
    return SvdModel(counts.vocabulary, factors, recorded, counts.corpus, origin)


def fit_up_to(counts: Counts, options: Options, most_dim: int, workers: Workers) -> SvdModel:
    """A model of as many dimensions as the text supports, up to `most_dim`, with no denoising."""
    dim = min(most_dim, supported_dim(tokens := original_tokens(counts.corpus)))
    options = options.changed(dim=dim, power=usual_power(dim, tokens))
    return fit_svd(counts, options, Pipeline(options, workers), at_most=True)


def check_core(options: Options) -> int:
    size, dim = options[Core].core, options[Truncation].dim
    if 0 < size < dim:
        raise SettingError(
            f"A core of {size:,} words cannot give {dim:,} dimensions. Raise --core."
        )
    return size


def core_size(counts: Counts, options: Options) -> int:
    """The number of common words to solve on, or 0 for the whole table."""
    size = check_core(options)
    if not counts.stored.of_windows:
        options.warn_of_unused(Core, "core", "on counts that are not of words near words")
    return size if counts.stored.of_windows and _WORTH_A_CORE * size < len(counts) else 0


def compress(
    table: Cells, counts: Counts, core: int, settings: Truncation, pipeline: Pipeline, at_most: bool
) -> Factors:
    """The truncated SVD of the whole table, or of its `core` commonest words."""
    if not core:
        return decompose(pipeline.matrix(table), settings, at_most=at_most)
    solver = CoreSolver(pipeline.bands(table), pipeline.workers)
    return solver.solve(core, settings, counts.corpus["tokens"], pipeline.matrix, at_most=at_most)


def _with_signal(factors: Factors, counts: Counts, options: Options, workers: Workers) -> Factors:
    """Measure the share of each dimension that is signal, by which `denoise` weighs it.

    It is measured on this machine's processor, wherever the table itself was solved.
    """
    if not options[Denoising].denoise:
        return factors
    if not counts.stored.of_windows:
        raise SettingError("--denoise needs counts of words near words.")
    settings = replace(options[Truncation], dim=len(factors.spectrum) - 1)
    workers.report("Denoising", 0, None)
    with workers.unreported():
        a, b = (
            Operator.of(reweight(half, options[Reweighting], workers).stored.cells, workers)
            for half in halves(counts, settings.seed, workers)
        )
        shares = signal_shares(a, b, settings) if a.nnz else np.ones(settings.dim)
    workers.report("Denoising", 1, 1)
    return factors._replace(signal=shares)


def _with_spelling(factors: Factors, counts: Counts, options: Options, workers: Workers) -> Factors:
    """Fit vectors to the words' n-grams, if `subwords` asks for them."""
    if not (spelling := options[Spelling]).subwords:
        return factors
    left = factors.left()
    scales = factors.scales(options[Truncation].power, options[Denoising].denoise)
    lengths = np.sqrt(np.einsum("ij,ij,j->i", left, left, np.square(scales).astype(np.float32)))
    subwords = fit_subwords(counts.vocabulary.keys, left, lengths, spelling, workers)
    return factors._replace(subwords=subwords)
