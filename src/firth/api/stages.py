"""Each stage as a function. With no options, a stage does the textbook thing."""

from typing import Any

from firth.api.keywords import (
    Corpus,
    Given,
    Options,
    takes,
)
from firth.api.pipeline import Pipeline
from firth.data.counts import Counts
from firth.data.table import Table, single_precision
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.models.svd import SvdModel
from firth.settings import Method, Placement, Reweighting, Running, Truncation
from firth.settings.recipes import COUNTING, RECIPES
from firth.weighting.marginals import information, reweight


@takes(*COUNTING, Running, Placement, without="device")
def count(corpus: Corpus, *, recipe: str = "plain", given: Given) -> Counts:
    """Count how often words occur near each other.

    `corpus` is a path, or an iterable of paths, of strings (documents) or of token lists. It is
    read once. By default the window is 5 words each side, every pair in it weighs 1, and a word
    needs 5 occurrences. With `recipe="tuned"` it counts as `train` does.
    """
    options = given.resolve(RECIPES["svd"] if Method(recipe=recipe).recipe == "tuned" else {})
    with Pipeline(options) as pipeline:
        return pipeline.count(corpus, options)


@takes(Reweighting, Running, without="measure")
def ppmi(counts: Counts | Any, *, given: Given) -> Table:
    """Positive pointwise mutual information of counts, or of a dense or sparse matrix of counts."""
    return _reweight(counts, given.resolve({"measure": "ppmi"}))


@takes(Reweighting, Running, without="measure")
def pmi(counts: Counts | Any, *, given: Given) -> Table:
    """Pointwise mutual information of the pairs that occur.

    An unseen pair is not stored: `table[word, context]` is -inf, and the matrix has no cell.
    """
    return _reweight(counts, given.resolve({"measure": "pmi"}))


@takes(Reweighting, Running, without="measure")
def soft_pmi(counts: Counts | Any, *, given: Given) -> Table:
    """log(1 + r/2), r being the ratio inside PMI. It follows PPMI, but has no corner at 0."""
    return _reweight(counts, given.resolve({"measure": "soft"}))


def mutual_information(counts: Counts | Any) -> float:
    """How much a word tells about its context, on average, in nats."""
    return information(as_counts(counts))


@takes(Truncation, Running, Placement, without="scheduler")
def svd(table: Table | Counts | Any, *, given: Given) -> SvdModel:
    """The truncated SVD of a table, of raw counts, or of a dense or sparse matrix.

    Vectors are the rows of U times the singular values to `power`: by default 300 dimensions, at
    power 1. A matrix of lower rank gives fewer, with a warning.
    """
    options = given.resolve()
    if isinstance(table, Counts):
        table = Table.of_counts(table, single_precision(table.main.cells), {}, None)
    elif not isinstance(table, Table):
        table = Table.from_matrix(table)
    with Pipeline(options) as pipeline:
        return pipeline.compress(table, options[Truncation])


def as_counts(counts: Counts | Any) -> Counts:
    if isinstance(counts, Table):
        raise InputError("Expected raw counts, and this table is already reweighted.")
    return counts if isinstance(counts, Counts) else Counts.from_matrix(counts)


def _reweight(source: Counts | Any, options: Options) -> Table:
    if len((counts := as_counts(source)).blocks) == 1:
        options.warn_of_unused(Reweighting, "adjacent_weight", "on counts made without --adjacent")
    with Workers.of(options[Running]) as workers:
        return reweight(counts, options[Reweighting], workers)
