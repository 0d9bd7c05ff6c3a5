"""Each shard is read and counted where it lies. Each band of rows is then added up on a worker."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from firth.cluster.connection import Cluster, Future, on_worker
from firth.counting.adding import Addend, add_cells
from firth.counting.counter import count_blocks, windows_of, with_pairs
from firth.counting.pruning import choose_vocabulary
from firth.counting.repetition import fingerprints_of, note_copies, pool_fingerprints
from firth.data.counts import Counts, counts_of_words
from firth.data.sparse import RowBlock, SparseRows
from firth.data.stems import Spellings
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import Tokens, pool_words, renumbered
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.errors import InputError
from firth.settings import Counting
from firth.text.corpus import Corpus
from firth.text.phrases import join_phrases
from firth.text.reading import read_corpus
from firth.text.shards import shards_of

_CELLS_PER_BAND = 1 << 23
_FEWEST_BANDS, _MOST_BANDS = 4, 256

# The same rows of each block of counts.
Band = dict[str, RowBlock]


class Bands(NamedTuple):
    rows: list[slice]
    futures: list[Future]

    @classmethod
    def send(cls, counts: Counts, cluster: Cluster) -> Self:
        """Counts that were made elsewhere."""
        rows = cut(counts.stored.main.cells.row_lengths())
        blocks = counts.stored.blocks.items()
        bands = ({name: block.cells.band(part) for name, block in blocks} for part in rows)
        return cls(rows, [cluster.share(band) for band in bands])


def cut(cells_by_row: Array) -> list[slice]:
    offsets = offsets_of(cells_by_row)
    bands = min(max(offsets[-1] // _CELLS_PER_BAND, _FEWEST_BANDS), _MOST_BANDS)
    return balanced_spans(offsets, int(offsets[-1] // bands) + 1)


def alone(block: RowBlock, width: int) -> SparseRows:
    """A band as a matrix of its own."""
    return SparseRows((len(block.indptr) - 1, width), RowBlock.of(0, *block[1:]).split())


class SpreadText:
    """Tokens on the workers. `summary` has their words and frequencies, and no chunks."""

    def __init__(self, shards: list[Future], tokenizer: Tokenizer, cluster: Cluster):
        self.shards, self._cluster, self._documents = shards, cluster, 0
        spellings = Spellings()

        def described() -> Iterator[tuple[list[str], Array]]:
            futures = [cluster.submit(_describe, shard) for shard in shards]
            for words, frequencies, documents, spelled, warnings in cluster.fetch(
                "Reading", futures
            ):
                cluster.relay(warnings)
                self._documents += documents
                spellings.update(spelled)
                yield words, frequencies

        words, frequencies, self._numbers = pool_words(described())
        cluster.local.budget.hold_words(len(words))
        self.summary = Tokens(words, frequencies, [], tokenizer, spellings)

    @classmethod
    def read(cls, corpus: Corpus, tokenizer: Tokenizer, cluster: Cluster) -> Self:
        shards = [cluster.submit(partial(_read, shard, tokenizer)) for shard in shards_of(corpus)]
        return cls(shards, tokenizer, cluster)

    def joined(self, tokenizer: Tokenizer) -> "SpreadText":
        shards = [self._cluster.submit(partial(_join, tokenizer), shard) for shard in self.shards]
        return SpreadText(shards, tokenizer, self._cluster)

    def counted(self, settings: Counting, check: Callable[[int], object]) -> tuple[Counts, Bands]:
        """The counts that come back lie in temporary files, to which they go a band at a time."""
        cluster, summary = self._cluster, self.summary
        vocabulary, rows = choose_vocabulary(summary, settings)
        check(size := len(vocabulary))
        reach = 2 * settings.window * vocabulary.known_frequencies("Counting")
        parts = cut(np.minimum(reach, size))
        counted = [
            cluster.submit(partial(_count, rows[numbers], size, settings), shard)
            for shard, numbers in zip(self.shards, self._numbers, strict=True)
        ]
        warnings = [cluster.submit(_warnings, each) for each in counted]

        def added(part: slice) -> Future:
            pieces = [cluster.submit(partial(_band, part), each) for each in counted]
            return cluster.submit(partial(_add, size, settings), *pieces)

        bands = Bands(parts, [added(part) for part in parts])
        counted.clear()
        for messages in cluster.fetch("Counting", warnings):
            cluster.relay(messages)
        cells = {name: self._fetched(name, bands, size) for name in windows_of(settings)}
        recorded = summary.tokenizer.as_dict() | settings.as_dict()
        facts = summary.statistics() | {"documents": self._documents}
        kept = self._tokens() if settings.keep_rare else None
        counts = counts_of_words(vocabulary, cells, recorded, facts, kept)
        hashed = [cluster.submit(_fingerprints, shard) for shard in self.shards]
        note_copies(counts, pool_fingerprints(cluster.fetch("Storing", hashed)))
        return with_pairs(counts), bands

    def _fetched(self, name: str, bands: Bands, size: int) -> SparseRows:
        futures = [self._cluster.submit(partial(_block, name), band) for band in bands.futures]
        whole = (RowBlock.of(*block) for block in self._cluster.fetch("Storing", futures))
        blocks = (part for block in whole for part in block.split())
        return SparseRows.spooled((size, size), blocks, self._cluster.local.budget)

    def _tokens(self) -> Tokens:
        chunks = (tokens.chunks for tokens, _ in self._cluster.fetch("Storing", self.shards))
        parts = renumbered(zip(chunks, self._numbers, strict=True), self._cluster.local.budget)
        return Tokens(self.summary.words, self.summary.frequencies, parts, self.summary.tokenizer)


Shard = tuple[Tokens, list[str]]
Counted = tuple[dict[str, SparseRows], list[str]]


def _read(shard: Callable[[], Corpus], tokenizer: Tokenizer) -> Shard:
    with on_worker() as (workers, warnings):
        try:
            return read_corpus(shard(), tokenizer, workers), warnings
        except InputError as error:
            if isinstance(error.__cause__, FileNotFoundError):
                raise InputError(
                    f"{error.with_flags} Every worker must see it, at the same path."
                ) from None
            raise


def _join(tokenizer: Tokenizer, shard: Shard) -> Shard:
    with on_worker() as (workers, warnings):
        return join_phrases(shard[0], tokenizer, workers), warnings


def _describe(shard: Shard) -> tuple[Any, ...]:
    tokens, warnings = shard
    return tokens.words, tokens.frequencies, tokens.documents, tokens.spellings, warnings


def _fingerprints(shard: Shard) -> Array:
    return fingerprints_of(shard[0])


def _count(rows: Array, size: int, settings: Counting, shard: Shard) -> Counted:
    with on_worker() as (workers, warnings):
        return count_blocks(shard[0], rows, size, settings, workers), warnings


def _warnings(counted: Counted) -> list[str]:
    return counted[1]


def _band(rows: slice, counted: Counted) -> Band:
    return {name: cells.band(rows) for name, cells in counted[0].items()}


def _add(width: int, settings: Counting, *pieces: Band) -> Band:
    band = {}
    with on_worker() as (workers, _):
        for name, first in pieces[0].items():
            terms = [Addend.aligned(alone(piece[name], width)) for piece in pieces]
            total = add_cells(
                terms, terms[0].cells.shape, workers, windows_of(settings)[name].scale
            )
            band[name] = total.band(slice(0, total.shape[0]))._replace(start=first.start)
    return band


def _block(name: str, band: Band) -> RowBlock:
    return band[name]
