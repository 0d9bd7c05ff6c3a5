"""Where the stages run: on threads, on a Dask cluster or on a PyTorch device."""

from contextlib import ExitStack
from typing import Any, NamedTuple, Self

from firth.cluster.bands import SpreadBands
from firth.cluster.connection import Cluster, connect
from firth.cluster.counting import SpreadText
from firth.cluster.matrix import SpreadMatrix
from firth.counting.counter import Check, count_later, count_tokens, no_pairs
from firth.data.count_bands import CountBands, HeldBands
from firth.data.counts import WINDOW, Counts, unpacked
from firth.data.sparse import SparseRows
from firth.data.table import Origin
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import Tokens
from firth.engines.threads import Workers
from firth.errors import SettingError
from firth.factorize.devices import Device
from firth.factorize.multiplier import Multiplier
from firth.factorize.operator import LinearMap
from firth.settings import Counting, Options, Placement, Reweighting, Running
from firth.text.corpus import Corpus
from firth.text.phrases import join_phrases
from firth.text.reading import read_corpus
from firth.weighting.bands import ReweightedBands
from firth.weighting.marginals import with_marginals, with_marginals_of_bands
from firth.weighting.pmi import Formula


class _LocalText(NamedTuple):
    """Tokens on this machine, with the methods of `SpreadText`."""

    tokens: Tokens
    workers: Workers

    def joined(self, tokenizer: Tokenizer) -> "_LocalText":
        return _LocalText(join_phrases(self.tokens, tokenizer, self.workers), self.workers)

    def counted(
        self, settings: Counting, check: Check, *, kept: bool
    ) -> tuple[Counts, CountBands | None]:
        if kept:
            return count_tokens(self.tokens, settings, self.workers, check), None
        return count_later(self.tokens, settings, self.workers, check)


Text = _LocalText | SpreadText


class Pipeline:
    """Holds the threads, the cluster and the device, and runs each stage on the right one."""

    def __init__(self, options: Options, workers: Workers | None = None):
        where = options[Placement]
        if where.scheduler is not None and where.device is not None:
            raise SettingError("--scheduler and --device each say where to multiply. Give one.")
        self.workers = workers or Workers.of(options[Running])
        on_device = where.device is not None
        self.multiplier = (
            Device(where.device, self.workers) if on_device else Multiplier(self.workers)
        )
        self._scheduler = where.scheduler
        self._cluster: Cluster | None = None
        self._banded: tuple[Counts, CountBands] | None = None

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self.workers)
            if isinstance(self.multiplier, Device):
                stack.enter_context(self.multiplier.in_use())
            if self._scheduler is not None:
                self._cluster = stack.enter_context(connect(self._scheduler, self.workers))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._banded = None
        self._stack.__exit__(*error)

    def read(self, corpus: Corpus, tokenizer: Tokenizer) -> Text:
        if self._cluster is None:
            return _LocalText(read_corpus(corpus, tokenizer, self.workers), self.workers)
        return SpreadText.read(corpus, tokenizer, self._cluster)

    @property
    def is_local(self) -> bool:
        return self._cluster is None

    def count(self, text: Text, settings: Counting, check: Check, *, kept: bool) -> Counts:
        """Counts that are not `kept` have no cells, and serve only this pipeline's `reweight`."""
        counts, bands = text.counted(settings, check, kept=kept)
        self._banded = None if bands is None else (counts, bands)
        return counts

    def reweight(self, counts: Counts, settings: Reweighting) -> tuple[Origin, ReweightedBands]:
        if self._banded and self._banded[0] is counts:
            origin = with_marginals_of_bands(counts, bands := self._banded[1], settings)
            if not origin.marginals[WINDOW].rows[1].any():
                raise no_pairs(counts)
        elif self._cluster is not None:
            bands = SpreadBands.send(counts, self._cluster)
            origin = with_marginals_of_bands(counts, bands, settings)
        else:
            bands = HeldBands(held := unpacked(counts, self.workers), self.workers)
            origin = with_marginals(held, settings, self.workers)._replace(counts=counts)
        return origin, ReweightedBands(bands, Formula.of(origin, settings))

    def matrix(self, cells: SparseRows | ReweightedBands) -> LinearMap:
        """The cells as a matrix for a solver to multiply by."""
        if isinstance(cells, ReweightedBands) and isinstance(cells.counts, SpreadBands):
            return SpreadMatrix.of(cells.counts, cells.formula)
        whole = cells if isinstance(cells, SparseRows) else cells.whole(self.workers)
        return self.multiplier.matrix(whole)
