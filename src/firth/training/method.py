"""The method, from counts to word vectors: reweight, compress, weigh dimensions, add spelling."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from firth.data.counts import Counts
from firth.data.factors import Factors
from firth.data.tokens import original_tokens
from firth.engines.arrays import spans
from firth.engines.threads import Workers, serial_blas
from firth.errors import SettingError
from firth.factorize.core import CoreSolver
from firth.factorize.signal import signal_shares
from firth.factorize.subwords import fit_subwords
from firth.factorize.svd import decompose
from firth.models.svd import SvdModel
from firth.settings import Core, Denoising, Options, Reweighting, Spelling, Truncation
from firth.settings.recipes import supported_dim, usual_power
from firth.training.pipeline import Pipeline
from firth.weighting.bands import ReweightedBands
from firth.weighting.noise import Noise, noise_of

# Up to this many words, an exact solve takes no longer than a rough one. Up to the second number,
# that is so of the dense solver too.
_FEW_WORDS, _VERY_FEW_WORDS = 1000, 250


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
    core, denoise = core_size(counts, options), options[Denoising].denoise
    if denoise and not counts.stored.of_windows:
        raise SettingError("--denoise needs counts of words near words.")
    origin, table = pipeline.reweight(counts, options[Reweighting])
    noise = noise_of(counts, table, core) if denoise else None
    factors = (solve or compress)(table, counts, core, _solving(counts, options), pipeline, at_most)
    if noise is not None:
        factors = _with_signal(factors, noise, table, pipeline)
    factors = _with_spelling(factors, counts, options, pipeline)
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
    if not counts.stored.of_windows or len(counts) <= min(size, _FEW_WORDS):
        return 0
    return min(size, len(counts))


def _solving(counts: Counts, options: Options) -> Truncation:
    """With a core, the automatic solver is Lanczos, unless the dense one is as quick."""
    settings, has_core = options[Truncation], options[Core].core and counts.stored.of_windows
    if has_core and settings.solver == "auto" and len(counts) > _VERY_FEW_WORDS:
        return replace(settings, solver="lanczos")
    return settings


def compress(
    table: ReweightedBands,
    counts: Counts,
    core: int,
    settings: Truncation,
    pipeline: Pipeline,
    at_most: bool,
) -> Factors:
    """The truncated SVD of the whole table, or of its `core` commonest words."""
    if not core:
        return decompose(pipeline.matrix(table), settings, at_most=at_most)
    solver = CoreSolver(table, pipeline.multiplier)
    return solver.solve(core, settings, counts.corpus["tokens"], at_most=at_most)


def _with_signal(
    factors: Factors, noise: Noise, table: ReweightedBands, pipeline: Pipeline
) -> Factors:
    """Add the share of each dimension that is signal, by which `denoise` weighs it."""
    left, values, dot = factors.left(), factors.spectrum[:-1], pipeline.multiplier.dot
    with serial_blas:
        if (basis := factors.basis) is not None:
            along_right = basis.weighted_squares(noise.columns[basis.columns(len(left))], dot)
        else:
            # These are the columns of V, times the singular values.
            right = pipeline.matrix(table).T.times(left)
            parts = (dot(noise.columns[at], np.square(right[at])) for at in spans(len(right), 4096))
            along_right = sum(parts) / np.square(values)
        return factors._replace(signal=signal_shares(values, noise.along_left(left) + along_right))


def _with_spelling(
    factors: Factors, counts: Counts, options: Options, pipeline: Pipeline
) -> Factors:
    """Fit vectors to the words' n-grams, if `subwords` asks for them."""
    if not (spelling := options[Spelling]).subwords:
        return factors
    left = factors.left()
    scales = factors.scales(options[Truncation].power, options[Denoising].denoise)
    lengths = np.sqrt(np.einsum("ij,ij,j->i", left, left, np.square(scales).astype(np.float32)))
    subwords = fit_subwords(counts.vocabulary.keys, left, lengths, spelling, pipeline.multiplier)
    return factors._replace(subwords=subwords)
