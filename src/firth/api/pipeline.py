"""The stages, run where the user asked: on threads, on a Dask cluster or on a PyTorch device."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from firth.api.keywords import CorpusLike
from firth.cluster.connection import Cluster, connect
from firth.cluster.counting import Bands, SpreadText
from firth.cluster.matrix import reweight_bands
from firth.counting.collocations import find_phrases
from firth.counting.counter import count_tokens
from firth.data.counts import Counts
from firth.data.sparse import SparseRows
from firth.data.table import Table
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import Tokens
from firth.engines import tensors
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import SettingError, warn
from firth.factorize.devices import DeviceMatrix
from firth.factorize.operator import LinearMap, Operator
from firth.factorize.subwords import fit_subwords
from firth.factorize.svd import decompose
from firth.models.svd import SvdModel
from firth.settings import (
    Counting,
    Options,
    Phrasing,
    Placement,
    Reading,
    Reweighting,
    Running,
    Spelling,
    Truncation,
)
from firth.text.corpora import open_corpus
from firth.text.phrases import join_phrases
from firth.text.reading import for_token_lists, read_corpus
from firth.weighting.marginals import reweight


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
        left, spectrum, remainder = decompose(self.matrix(table._cells), settings)
        recorded = {"method": "svd"} | table.settings | settings.as_dict()
        parts = spectrum, remainder, recorded, table.corpus, table._origin or table
        return SvdModel(table._vocabulary, lambda: left, *parts)

    def solve(
        self,
        counts: Counts,
        options: Options,
        *,
        at_most: bool = False,
        guess: Array | None = None,
    ) -> SvdModel:
        """Reweight and compress."""
        weighting, truncation = options[Reweighting], options[Truncation]
        if self._cluster is None:
            table = reweight(counts, weighting, self.workers)
            origin, matrix = table._origin, self.matrix(table._cells)
            del table
        else:
            there = self._spread[1] if self._spread and self._spread[0] is counts else None
            bands = there or Bands.send(counts, self._cluster)
            origin, matrix = reweight_bands(counts, bands, weighting, self._cluster)
        left, spectrum, remainder = decompose(matrix, truncation, at_most=at_most, guess=guess)
        del matrix
        recorded = {"method": "svd"} | counts.settings | weighting.as_dict() | truncation.as_dict()
        spelling = options[Spelling]
        parts = spectrum, remainder, recorded | spelling.as_dict(), counts.corpus, origin
        model = SvdModel(counts._vocabulary, lambda: left, *parts)
        if not spelling.subwords:
            return model
        squares = (spectrum[:-1] ** (2 * truncation.power)).astype(np.float32)
        lengths = np.sqrt(np.einsum("ij,ij,j->i", left, left, squares))
        subwords = fit_subwords(counts.words, left, lengths, spelling, self.workers)
        return model._with_parts(subwords=subwords)
