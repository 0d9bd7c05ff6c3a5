"""Each stage as a function. With no options, a stage does the textbook thing."""

from typing import Any, Literal

from firth.api.signatures import CorpusLike, takes
from firth.data.counts import Counts
from firth.data.table import Table, single_precision, table_of_counts
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.factorize.svd import decompose
from firth.models.svd import SvdModel
from firth.settings import Given, Method, Options, Reweighting, Running, Truncation, keywords
from firth.settings.recipes import RECIPES
from firth.training.compiling import compiling
from firth.training.counting import count_corpus
from firth.training.pipeline import Pipeline
from firth.weighting.marginals import information, reweight


@takes(keywords.COUNT)
def count(
    corpus: CorpusLike, *, recipe: Literal["plain", "tuned"] = "plain", given: Given
) -> Counts:
    """Count how often words occur near each other.

    Args:
        corpus: Text in any form that `train` takes.
        recipe: With "tuned", count as `train` does, and not by the textbook defaults below.

    Returns:
        `Counts` with a row and a column for each word.

    Example:
        >>> counts = firth.count("corpus.txt", window=2)
        >>> together = counts["coffee", "tea"]
    """
    options = given.resolve(RECIPES["svd"] if Method(recipe=recipe).recipe == "tuned" else {})
    with Pipeline(options) as pipeline, compiling(pipeline.workers, solver=False):
        return count_corpus(corpus, options, pipeline)


@takes(keywords.PMI)
def ppmi(counts: Counts | Any, *, given: Given) -> Table:
    """Reweight counts by positive pointwise mutual information.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.

    Returns:
        A `Table` of max(0, log(p(w, c) / (p(w) p(c)))).

    Example:
        >>> table = firth.ppmi(firth.count("corpus.txt"), alpha=0.75)
    """
    return _reweight(counts, given.resolve({"measure": "ppmi"}))


@takes(keywords.PMI)
def pmi(counts: Counts | Any, *, given: Given) -> Table:
    """Reweight counts by pointwise mutual information, negative values included.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.

    Returns:
        A `Table`. An unseen pair is not stored: `table[word, context]` is -inf for it.

    Example:
        >>> table = firth.pmi([[3, 1], [1, 3]])
    """
    return _reweight(counts, given.resolve({"measure": "pmi"}))


@takes(keywords.PMI)
def soft_pmi(counts: Counts | Any, *, given: Given) -> Table:
    """Reweight counts by soft PMI, which follows PPMI but has no corner at 0.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.

    Returns:
        A `Table` of log(1 + r/2), where r is the ratio inside PMI.

    Example:
        >>> table = firth.soft_pmi([[3, 1], [1, 3]])
    """
    return _reweight(counts, given.resolve({"measure": "soft"}))


def mutual_information(counts: Counts | Any) -> float:
    """Measure how much a word tells about its context, on average.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.

    Returns:
        The sum of p(w, c) PMI(w, c), in nats.

    Example:
        >>> nats = firth.mutual_information([[3, 1], [1, 3]])
    """
    return information(as_counts(counts))


@takes(keywords.SVD)
def svd(table: Table | Counts | Any, *, given: Given) -> SvdModel:
    """Compress a table by its truncated singular value decomposition.

    Args:
        table: A `Table`, `Counts`, or a dense or sparse matrix.

    Returns:
        An `SvdModel`. A table of lower rank than `dim` gives fewer dimensions, with a warning.

    Example:
        >>> model = firth.svd(firth.ppmi(firth.count("corpus.txt")), dim=20, power=0.5)
    """
    options = given.resolve()
    if isinstance(table, Counts):
        table = table_of_counts(table, single_precision(table.stored.main.cells), {}, None)
    elif not isinstance(table, Table):
        table = Table.from_matrix(table)
    with Pipeline(options) as pipeline:
        factors = decompose(pipeline.matrix(table.stored.cells), options[Truncation])
    recorded = {"method": "svd"} | table.settings | options[Truncation].as_dict()
    return SvdModel(table.vocabulary, factors, recorded, table.corpus, table.stored.origin or table)


def as_counts(counts: Counts | Any) -> Counts:
    if isinstance(counts, Table):
        raise InputError("Expected raw counts, and this table is already reweighted.")
    return counts if isinstance(counts, Counts) else Counts.from_matrix(counts)


def _reweight(source: Counts | Any, options: Options) -> Table:
    if len((counts := as_counts(source)).stored.blocks) == 1:
        options.warn_of_unused(Reweighting, "adjacent_weight", "on counts made without --adjacent")
    with Workers.of(options[Running]) as workers:
        return reweight(counts, options[Reweighting], workers)
