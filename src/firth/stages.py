"""Each stage as a function. With no options, a stage does the textbook thing."""

from collections.abc import Callable, Mapping
from typing import Any, Unpack

from firth.counting.counter import count_tokens
from firth.counts import Counts
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError
from firth.factorize.truncated import decompose
from firth.models.svd_model import SvdModel
from firth.options import Corpus, CountOptions, PmiOptions, SvdOptions, accept, warn_of_idle
from firth.recipes import COUNTING
from firth.settings import Counting, Reading, Reweighting, Truncation
from firth.table import Table, single_precision
from firth.text.corpora import open_corpus
from firth.text.sources import read_corpus
from firth.tokenizer import Tokenizer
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
    with Workers.take(given) as workers:
        given = accept(given, COUNTING, "count")
        for group in COUNTING:
            warn_of_idle(given, group.pick(given))
        return count_corpus(corpus, given, workers)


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
    workers = Workers.take(given)
    given = accept(given, [Truncation], "svd")
    settings = Truncation.pick(given)
    warn_of_idle(given, settings)
    if isinstance(table, Counts):
        table = Table.of_counts(table, single_precision(table.main.cells), {}, None)
    elif not isinstance(table, Table):
        table = Table.from_matrix(table)
    with workers:
        return compress(table, settings, workers)


def count_corpus(
    corpus: Corpus,
    settings: Mapping[str, Any],
    workers: Workers,
    check: Callable[[int], object] = lambda _: None,
    typed_column: bool = True,
) -> Counts:
    reading, counting = Reading.pick(settings), Counting.pick(settings)
    opened = open_corpus(corpus, reading, typed_column=typed_column)
    tokens = read_corpus(opened, Tokenizer.pick(settings), workers)
    counts = count_tokens(tokens, counting, workers, check)
    counts.settings = reading.as_dict() | counts.settings
    return counts


def compress(table: Table, settings: Truncation, workers: Workers) -> SvdModel:
    left, spectrum, remainder = decompose(table.cells, settings, workers)
    recorded = {"method": "svd"} | table.settings | settings.as_dict()
    source = table.origin or table
    return SvdModel(
        table.vocabulary, lambda: left, spectrum, remainder, recorded, table.corpus, source
    )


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
