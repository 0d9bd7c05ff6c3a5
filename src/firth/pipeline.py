"""The stages, run where the user asked: on threads, on a Dask cluster or on a PyTorch device."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any, Self

from firth.arrays import Array
from firth.cluster.connection import Cluster, connect
from firth.cluster.counting import Bands, SpreadText
from firth.cluster.tables import reweight_bands
from firth.counting.counter import count_tokens
from firth.counts import Counts
from firth.engines import tensors
from firth.engines.threads import Workers
from firth.errors import SettingError
from firth.factorize.devices import DeviceMatrix
from firth.factorize.operator import Matrix, Operator
from firth.factorize.truncated import decompose
from firth.models.svd_model import SvdModel
from firth.options import Corpus
from firth.settings import Counting, Reading, Reweighting, Truncation
from firth.sparse import SparseRows
from firth.table import Table
from firth.text.corpora import open_corpus
from firth.text.sources import read_corpus
from firth.tokenizer import Tokenizer
from firth.weighting.tables import reweight


class Pipeline:
    def __init__(self, workers: Workers, scheduler: Any = None, device: Any = None):
        if scheduler is not None and device is not None:
            raise SettingError("--scheduler and --device each say where to multiply. Give one.")
        self.workers = workers
        self.device = None if device is None else tensors.find_device(device)
        self._scheduler = scheduler
        self._cluster: Cluster | None = None
        self._spread: tuple[Counts, Bands] | None = None

    @classmethod
    def take(cls, options: dict[str, Any], *places: str) -> Self:
        """Remove from `options` those that say how to run. `places` are the caller's choices."""
        return cls(Workers.take(options), **{name: options.pop(name, None) for name in places})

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
        self,
        corpus: Corpus,
        settings: Mapping[str, Any],
        check: Callable[[int], object] = lambda _: None,
        typed_column: bool = True,
    ) -> Counts:
        reading, counting = Reading.pick(settings), Counting.pick(settings)
        opened = open_corpus(corpus, reading, typed_column=typed_column)
        tokenizer = Tokenizer.pick(settings)
        if self._cluster is None:
            tokens = read_corpus(opened, tokenizer, self.workers)
            counts = count_tokens(tokens, counting, self.workers, check)
        else:
            self._spread = SpreadText.read(opened, tokenizer, self._cluster).count(counting, check)
            counts = self._spread[0]
        counts.settings = reading.as_dict() | counts.settings
        return counts

    def matrix(self, cells: SparseRows) -> Matrix:
        if self.device is None:
            return Operator.of(cells, self.workers)
        return DeviceMatrix.of(cells, self.device, self.workers)

    def compress(self, table: Table, settings: Truncation) -> SvdModel:
        left, spectrum, remainder = decompose(self.matrix(table.cells), settings)
        recorded = {"method": "svd"} | table.settings | settings.as_dict()
        parts = spectrum, remainder, recorded, table.corpus, table.origin or table
        return SvdModel(table.vocabulary, lambda: left, *parts)

    def solve(
        self,
        counts: Counts,
        settings: Mapping[str, Any],
        *,
        at_most: bool = False,
        guess: Array | None = None,
    ) -> SvdModel:
        """Reweight and compress."""
        weighting, truncation = Reweighting.pick(settings), Truncation.pick(settings)
        if self._cluster is None:
            table = reweight(counts, weighting, self.workers)
            origin, matrix = table.origin, self.matrix(table.cells)
        else:
            there = self._spread[1] if self._spread and self._spread[0] is counts else None
            bands = there or Bands.send(counts, self._cluster)
            origin, matrix = reweight_bands(counts, bands, weighting, self._cluster)
        left, spectrum, remainder = decompose(matrix, truncation, at_most=at_most, guess=guess)
        recorded = {"method": "svd"} | counts.settings | weighting.as_dict() | truncation.as_dict()
        parts = spectrum, remainder, recorded, counts.corpus, origin
        return SvdModel(counts.vocabulary, lambda: left, *parts)
