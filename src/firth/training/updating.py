"""Solve an SVD model again once its text has grown, starting from what it had."""

from functools import partial

import numpy as np

from firth.data.core_basis import CoreBasis
from firth.data.counts import Counts
from firth.data.factors import Factors
from firth.engines.arrays import Array
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.errors import warn
from firth.factorize.core import CoreSolver
from firth.factorize.svd import decompose
from firth.kernels.products import PANEL
from firth.models.aligning import facing
from firth.models.base import Model
from firth.models.svd import SvdModel
from firth.settings import Options, Truncation
from firth.settings.recipes import RECIPES
from firth.training.defaults import BY_SIZE, sized
from firth.training.method import compress, fit_svd
from firth.training.pipeline import Pipeline
from firth.weighting.bands import ReweightedBands

# An update solves the core again once the text has grown this much since the last solve.
_MOST_GROWTH = 1.1
# A vocabulary of up to this many times the core is always solved again, which takes little time.
_MANY_WORDS = 1.25


def following_size(model: Model) -> tuple[str, ...]:
    """The names of the settings that the size of a model's text chose.

    A model that does not record them is judged by whether it has the values that it would choose.
    """
    if model.stored.by_size is not None:
        return model.stored.by_size
    settings, counts = model.settings, model.counts
    if counts is None or settings.get("measure") != RECIPES["svd"]["measure"]:
        return ()
    usual = sized(Options(settings), counts, BY_SIZE)
    if usual["dim"] != settings["dim"]:
        return ()
    return BY_SIZE if all(settings.get(name, 0) == usual[name] for name in BY_SIZE) else ("dim",)


def solve_again(
    old: SvdModel, counts: Counts, options: Options, pipeline: Pipeline, *, asked: bool
) -> SvdModel:
    """A model of the grown `counts` that faces as `old` does. `asked` says that `dim` was given."""
    # Reading and checking the old vectors goes on beside the solve.
    read = pipeline.workers.start(old.stored.factors.left)
    if options[Truncation].dim == old.settings["dim"]:
        warm = partial(_compress_from, old)
        new = fit_svd(counts, options, pipeline, at_most=old.dim < old.settings["dim"], solve=warm)
    else:
        new = fit_svd(counts, options, pipeline, at_most=not asked)
        if not asked and new.dim != old.dim:
            warn(
                f"The text now supports {new.dim} dimensions, and the model had {old.dim}. To "
                f"keep its width, pass --dim={old.dim}."
            )
    read()
    return facing(new, old)


def _compress_from(
    old: SvdModel,
    table: ReweightedBands,
    counts: Counts,
    core: int,
    settings: Truncation,
    pipeline: Pipeline,
    at_most: bool,
) -> Factors:
    """As `compress`, but a whole table starts from the old U, and a core keeps the old basis."""
    if not core:
        matrix = pipeline.matrix(table)
        return decompose(matrix, settings, at_most=at_most, guess=_guess(old, counts))
    workers = pipeline.workers
    reusable = _reusable_basis(old, counts, workers) if len(counts) > _MANY_WORDS * core else None
    factors = reusable and CoreSolver(table, pipeline.multiplier).reuse(core, *reusable)
    return factors or compress(table, counts, core, settings, pipeline, at_most)


def _guess(old: SvdModel, counts: Counts) -> Array:
    """The old U, with a row for each of the new words."""
    places = old.vocabulary.places(counts.words)
    guess: Array = old.stored.factors.left().take(places, axis=0, mode="clip")
    guess[places == len(old)] = 0
    return guess


def _reusable_basis(
    old: SvdModel, counts: Counts, workers: Workers
) -> tuple[CoreBasis, Array] | None:
    """The old basis, renumbered, and the words that it must describe, unless it is outgrown."""
    if (basis := old.stored.factors.basis) is None:
        return None
    words = counts.vocabulary.places(old.vocabulary.words)[basis.words].astype(np.int64)
    if counts.corpus["tokens"] > _MOST_GROWTH * basis.tokens or len(counts) in words:
        return None
    order, held = np.argsort(words), basis.panels()
    if held.shape[2] != PANEL:
        # An earlier format has V as one wide panel.
        padded = np.pad(held[0], ((0, 0), (0, -held.shape[2] % PANEL)))
        held = padded.reshape(len(padded), -1, PANEL).swapaxes(0, 1)
    rows = (np.arange(0, held.shape[1], len(words))[:, None] + order).ravel()
    panels = large_zeros(workers.budget, held.dtype, *held.shape)
    workers.each(lambda at: held[at].take(rows, 0, panels[at], "clip"), range(len(held)))
    # The basis described the old words, so only those whose text is largely new can be missed.
    before = np.append(old.vocabulary.known_frequencies("An update"), 0)
    now = counts.vocabulary.known_frequencies("An update")
    judged = now >= 2 * before[old.vocabulary.places(counts.vocabulary.words)]
    if counts.stored.uncounted is not None:
        # A word that was pruned before may have too few pairs as yet to judge the basis by.
        judged &= now - counts.stored.uncounted >= counts.settings["min_count"]
    judged[words] = False
    return CoreBasis(words[order], lambda: panels, basis.axes, basis.tokens), judged
