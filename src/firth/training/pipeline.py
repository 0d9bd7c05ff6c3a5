"""Where the stages run: on threads, on a Dask cluster or on a PyTorch device."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple, Self

from firth.cluster.connection import Cluster, connect
from firth.cluster.counting import Bands, SpreadText
from firth.cluster.matrix import SpreadTable, reweight_bands
from firth.counting.counter import count_tokens
from firth.data.counts import Counts
from firth.data.sparse import SparseRows
from firth.data.table import Origin
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import Tokens
from firth.engines import tensors
from firth.engines.threads import Workers
from firth.errors import SettingError
from firth.factorize.devices import DeviceMatrix
from firth.factorize.operator import LinearMap, Operator
from firth.settings import Counting, Options, Placement, Reweighting, Running
from firth.text.corpus import Corpus
from firth.text.phrases import join_phrases
from firth.text.reading import read_corpus
from firth.weighting.bands import ReweightedBands
from firth.weighting.marginals import with_marginals
from firth.weighting.pmi import Formula

Cells = ReweightedBands | SpreadTable


class _LocalText(NamedTuple):
    """Tokens on this machine, with the methods of `SpreadText`."""

    tokens: Tokens
    workers: Workers

    def joined(self, tokenizer: Tokenizer) -> "_LocalText":
        return _LocalText(join_phrases(self.tokens, tokenizer, self.workers), self.workers)

    def counted(self, settings: Counting, check: Callable[[int], object]) -> tuple[Counts, None]:
        return count_tokens(self.tokens, settings, self.workers, check), None


Text = _LocalText | SpreadText


class Pipeline:
    """Holds the threads, the cluster and the device, and runs each stage on the right one."""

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

    def read(self, corpus: Corpus, tokenizer: Tokenizer) -> Text:
        if self._cluster is None:
            return _LocalText(read_corpus(corpus, tokenizer, self.workers), self.workers)
        return SpreadText.read(corpus, tokenizer, self._cluster)

    def count(self, text: Text, settings: Counting, check: Callable[[int], object]) -> Counts:
        """A cluster keeps its part of these counts, for `reweight` to find there."""
        counts, bands = text.counted(settings, check)
        self._spread = bands and (counts, bands)
        return counts

    def reweight(
        self, counts: Counts, settings: Reweighting, *, quick: bool
    ) -> tuple[Origin, Cells]:
        """With `quick`, a cluster holds the table as `QuickFormula` makes it, for passes alone."""
        if self._cluster is None:
            origin = with_marginals(counts, settings, self.workers)
            return origin, ReweightedBands(counts, Formula.of(origin, settings), self.workers)
        there = self._spread[1] if self._spread and self._spread[0] is counts else None
        bands = there or Bands.send(counts, self._cluster)
        return reweight_bands(counts, bands, settings, self._cluster, quick=quick)

    def matrix(self, cells: SparseRows | Cells) -> LinearMap:
        """The cells as a matrix for a solver to multiply by."""
        if isinstance(cells, SpreadTable):
            return cells.whole()
        whole = cells if isinstance(cells, SparseRows) else cells.whole()
        if self.device is None:
            return Operator.of(whole, self.workers)
        return DeviceMatrix.of(whole, self.device, self.workers)
