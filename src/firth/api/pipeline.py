"""The stages, run where the user asked: on threads, on a Dask cluster or on a PyTorch device."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from firth.api.keywords import CorpusLike
from firth.cluster.connection import Cluster, connect
from firth.cluster.counting import Bands, SpreadText
from firth.cluster.matrix import SpreadTable, reweight_bands
from firth.counting.collocations import find_phrases
from firth.counting.counter import count_tokens
from firth.counting.halving import halves
from firth.data.counts import Counts
from firth.data.factors import CoreBasis
from firth.data.sparse import SparseRows
from firth.data.table import Origin, Table
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import Tokens
from firth.engines import tensors
from firth.engines.arrays import Array
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.errors import SettingError, warn
from firth.factorize.bands import LocalBands
from firth.factorize.core import CoreSolver
from firth.factorize.devices import DeviceMatrix
from firth.factorize.operator import LinearMap, Operator
from firth.factorize.signal import signal_shares
from firth.factorize.subwords import fit_subwords
from firth.factorize.svd import decompose
from firth.models.svd import SvdModel
from firth.settings import (
    Core,
    Counting,
    Denoising,
    Options,
    Phrasing,
    Placement,
    Reading,
    Reweighting,
    Running,
    Spelling,
    Truncation,
)
from firth.text.batches import explaining_inherited_where
from firth.text.corpora import open_corpus
from firth.text.phrases import join_phrases
from firth.text.reading import for_token_lists, read_corpus
from firth.weighting.marginals import reweight

# An update solves again once the text has grown this much since the last solve.
_MOST_GROWTH = 1.1
# A vocabulary that is little larger than the core is solved whole.
_WORTH_A_CORE = 1.25


class _LocalText(NamedTuple):
    """Tokens on this machine, with the methods of `SpreadText`."""

    tokens: Tokens
    workers: Workers

    def joined(self, tokenizer: Tokenizer) -> "_LocalText":
        return _LocalText(join_phrases(self.tokens, tokenizer, self.workers), self.workers)

    def counted(self, settings: Counting, check: Callable[[int], object]) -> tuple[Counts, None]:
        return count_tokens(self.tokens, settings, self.workers, check), None


def _with_phrases(
    text: _LocalText | SpreadText, tokenizer: Tokenizer, settings: Phrasing
) -> _LocalText | SpreadText:
    def count(joining: Tokenizer, pairs: Counting) -> Counts:
        return text.joined(joining).counted(pairs, lambda _: None)[0]

    if not (found := find_phrases(count, tokenizer, settings)):
        warn("No phrase was found. Lower --phrase-threshold or --phrase-min-count.")
    listed = tuple(dict.fromkeys([*(tokenizer.phrase_list or ()), *found]))
    return text.joined(replace(tokenizer, phrase_list=listed or None))


class Pipeline:
    def __init__(self, options: Options, workers: Workers | None = None):
        where = options[Placement]
        if where.scheduler is not None and where.device is not None:
            raise SettingError("--scheduler and --device each say where to multiply. Give one.")
        self.workers = workers or Workers.of(options[Running])
        self.device = None if where.device is None else tensors.find_device(where.device)
        self._scheduler = where.scheduler
        self._cluster: Cluster | None = None
        self._spread: tuple[Counts, Bands] | None = None

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self.workers)
            if self.device is not None:
                stack.enter_context(tensors.limited_threads(self.workers.threads))
            if self._scheduler is not None:
                self._cluster = stack.enter_context(connect(self._scheduler, self.workers))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._spread = None
        self._stack.__exit__(*error)

    def count(
        self, corpus: CorpusLike, options: Options, check: Callable[[int], object] = lambda _: None
    ) -> Counts:
        with explaining_inherited_where(options):
            return self._count(corpus, options, check)

    def _count(
        self, corpus: CorpusLike, options: Options, check: Callable[[int], object]
    ) -> Counts:
        reading, counting = options[Reading], options[Counting]
        tokenizer, phrasing = options[Tokenizer], options[Phrasing]
        opened = open_corpus(corpus, options)
        if phrasing.phrases and (counting.baskets or tokenizer.item_separator):
            raise SettingError("--phrases joins words in order, and items have no order.")
        tokenizer = for_token_lists(tokenizer) if opened.tokenised else tokenizer
        first = tokenizer.unjoined if phrasing.phrases else tokenizer
        text: _LocalText | SpreadText
        if self._cluster is None:
            text = _LocalText(read_corpus(opened, first, self.workers), self.workers)
        else:
            text = SpreadText.read(opened, first, self._cluster)
        if phrasing.phrases:
            text = _with_phrases(text, tokenizer, phrasing)
        counts, bands = text.counted(counting, check)
        self._spread = bands and (counts, bands)
        counts.settings = reading.as_dict() | phrasing.as_dict() | counts.settings
        return counts

    def matrix(self, cells: SparseRows) -> LinearMap:
        if self.device is None:
            return Operator.of(cells, self.workers)
        return DeviceMatrix.of(cells, self.device, self.workers)

    def compress(self, table: Table, settings: Truncation) -> SvdModel:
        factors = decompose(self.matrix(table._cells), settings)
        recorded = {"method": "svd"} | table.settings | settings.as_dict()
        return SvdModel(table._vocabulary, factors, recorded, table.corpus, table._origin or table)

    def solve(
        self,
        counts: Counts,
        options: Options,
        *,
        at_most: bool = False,
        old: SvdModel | None = None,
    ) -> SvdModel:
        """Reweight and compress. `old` is a model of most of the same text, to start from."""
        truncation, spelling = options[Truncation], options[Spelling]
        size = core_size(counts, options)
        origin, table = self._reweighted(counts, options[Reweighting], quick=bool(size))
        if size:
            bands = LocalBands(table, self.workers) if isinstance(table, SparseRows) else table
            solver, tokens = CoreSolver(bands, self.workers), counts.corpus["tokens"]
            reusable = _reusable_basis(old, counts, self.workers)
            factors = (reusable and solver.reuse(size, *reusable)) or solver.solve(
                size, truncation, tokens, self.matrix, at_most=at_most
            )
            del bands, solver, reusable
        else:
            matrix = self.matrix(table) if isinstance(table, SparseRows) else table.whole()
            factors = decompose(matrix, truncation, at_most=at_most, guess=_guess(old, counts))
            del matrix
        del table
        if denoise := options[Denoising].denoise:
            rank = len(factors.spectrum) - 1
            factors = factors._replace(signal=self._signal(counts, options.changed(dim=rank)))
        if spelling.subwords:
            left = factors.left()
            squares = np.square(factors.scales(truncation.power, denoise)).astype(np.float32)
            lengths = np.sqrt(np.einsum("ij,ij,j->i", left, left, squares))
            subwords = fit_subwords(counts._vocabulary.keys, left, lengths, spelling, self.workers)
            factors = factors._replace(subwords=subwords)
        recorded = {"method": "svd"} | counts.settings
        for group in (Reweighting, Truncation, Core, Denoising, Spelling):
            recorded |= options[group].as_dict()
        return SvdModel(counts._vocabulary, factors, recorded, counts.corpus, origin)

    def _signal(self, counts: Counts, options: Options) -> Array:
        """It is measured on this machine's processor, wherever the table itself was solved."""
        workers, settings = self.workers, options[Truncation]
        if not counts._of_windows:
            raise SettingError("--denoise needs counts of words near words.")
        workers.report("Denoising", 0, None)
        with workers.unreported():
            a, b = (
                Operator.of(reweight(half, options[Reweighting], workers)._cells, workers)
                for half in halves(counts, settings.seed, workers)
            )
            shares = signal_shares(a, b, settings) if a.nnz else np.ones(settings.dim)
        workers.report("Denoising", 1, 1)
        return shares

    def _reweighted(
        self, counts: Counts, settings: Reweighting, *, quick: bool
    ) -> tuple[Origin | None, SparseRows | SpreadTable]:
        if self._cluster is None:
            table = reweight(counts, settings, self.workers, quick=quick)
            return table._origin, table._cells
        there = self._spread[1] if self._spread and self._spread[0] is counts else None
        bands = there or Bands.send(counts, self._cluster)
        return reweight_bands(counts, bands, settings, self._cluster, quick=quick)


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
    if not counts._of_windows:
        options.warn_of_unused(Core, "core", "on counts that are not of words near words")
    return size if counts._of_windows and _WORTH_A_CORE * size < len(counts) else 0


def _guess(old: SvdModel | None, counts: Counts) -> Array | None:
    """The old U, with a row for each of the new words."""
    if old is None:
        return None
    places = old._vocabulary.places(counts.words)
    guess: Array = old._left().take(places, axis=0, mode="clip")
    guess[places == len(old)] = 0
    return guess


def _reusable_basis(
    old: SvdModel | None, counts: Counts, workers: Workers
) -> tuple[CoreBasis, Array] | None:
    """The old basis, renumbered, and the words that it must describe, unless it is outgrown."""
    if old is None or (basis := old._factors.basis) is None:
        return None
    words = counts._vocabulary.places(old._vocabulary.words)[basis.words].astype(np.int64)
    if counts.corpus["tokens"] > _MOST_GROWTH * basis.tokens or len(counts) in words:
        return None
    order, held = np.argsort(words), basis.right()
    rows = (np.arange(0, len(held), len(words))[:, None] + order).ravel()
    right = held.take(
        rows, axis=0, out=large_zeros(workers.budget, np.float32, *held.shape), mode="clip"
    )
    judged = np.ones(len(counts), bool)
    if counts._uncounted is not None:
        # A word that was pruned before may have too few pairs as yet to judge the basis by.
        counted = counts._vocabulary.known_frequencies("An update") - counts._uncounted
        judged = counted >= counts.settings["min_count"]
    judged[words] = False
    return CoreBasis(words[order], lambda: right, basis.tokens), judged
