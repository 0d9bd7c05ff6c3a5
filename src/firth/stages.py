"""Each stage as a function. With no options, a stage does the textbook thing."""

from typing import Any, Unpack

from firth.counts import Counts
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError
from firth.models.svd_model import SvdModel
from firth.options import Corpus, CountOptions, PmiOptions, SvdOptions, accept, warn_of_idle
from firth.pipeline import Pipeline
from firth.recipes import COUNTING
from firth.settings import Reweighting, Truncation
from firth.table import Table, single_precision
from firth.weighting.tables import information, reweight


def count(
    corpus: Corpus,
    **options: Unpack[CountOptions],
) -> Counts:
    """Count how often words occur near each other.

    `corpus` is a path, or an iterable of paths, of strings (documents) or of token lists. It is
    read once. By default the window is 5 words each side, every pair in it weighs 1, and a word
    needs 5 occurrences.
    """
    given: dict[str, Any] = dict(options)
    pipeline = Pipeline.take(given, "scheduler")
    given = accept(given, COUNTING, "count")
    for group in COUNTING:
        warn_of_idle(given, group.pick(given))
    with pipeline:
        return pipeline.count(corpus, given)


def ppmi(
    counts: Counts | Any,
    **options: Unpack[PmiOptions],
) -> Table:
    """Positive pointwise mutual information of counts, or of a dense or sparse matrix of counts."""
    return _reweight(counts, "ppmi", dict(options))


def pmi(
    counts: Counts | Any,
    **options: Unpack[PmiOptions],
) -> Table:
    """Pointwise mutual information of the pairs that occur.

    An unseen pair is not stored: `table[word, context]` is -inf, and the matrix has no cell.
    """
    return _reweight(counts, "pmi", dict(options))


def soft_pmi(counts: Counts | Any, **options: Unpack[PmiOptions]) -> Table:
    """log(1 + r/2), r being the ratio inside PMI. It follows PPMI, but has no corner at 0."""
    return _reweight(counts, "soft", dict(options))


def mutual_information(counts: Counts | Any) -> float:
    """How much a word tells about its context, on average, in nats."""
    return information(as_counts(counts))


def svd(
    table: Table | Counts | Any,
    **options: Unpack[SvdOptions],
) -> SvdModel:
    """The truncated SVD of a table, of raw counts, or of a dense or sparse matrix.

    Vectors are the rows of U times the singular values to `power`: by default 300 dimensions, at
    power 1. A matrix of lower rank gives fewer, with a warning.
    """
    given: dict[str, Any] = dict(options)
    pipeline = Pipeline.take(given, "device")
    given = accept(given, [Truncation], "svd")
    settings = Truncation.pick(given)
    warn_of_idle(given, settings)
    if isinstance(table, Counts):
        table = Table.of_counts(table, single_precision(table.main.cells), {}, None)
    elif not isinstance(table, Table):
        table = Table.from_matrix(table)
    with pipeline:
        return pipeline.compress(table, settings)


def as_counts(counts: Counts | Any) -> Counts:
    if isinstance(counts, Table):
        raise InputError("Expected raw counts, and this table is already reweighted.")
    return counts if isinstance(counts, Counts) else Counts.from_matrix(counts)


def _reweight(counts: Counts | Any, measure: str, options: dict[str, Any]) -> Table:
    workers = Workers.take(options)
    if "measure" in options:
        raise SettingError(f"{measure} has no option 'measure'.")
    settings = Reweighting(measure=measure, **accept(options, [Reweighting], measure))
    with workers:
        return reweight(as_counts(counts), settings, workers)
