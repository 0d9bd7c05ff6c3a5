"""Each shard of text is read where it lies. A band of rows is counted in every shard, and added."""

import pickle
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from firth.cluster.bands import SpreadBands, band_size
from firth.cluster.connection import Cluster, on_worker
from firth.cluster.remote import Remote
from firth.counting.adding import add_bands
from firth.counting.cooccurrence import Countable, RowCounter
from firth.counting.counter import Check, countable_of, no_pairs, outline_of, stream_of
from firth.counting.pruning import choose_vocabulary
from firth.counting.recounting import cut_rows
from firth.counting.repetition import fingerprints_of, note_copies, pool_fingerprints
from firth.data.count_bands import CountBand
from firth.data.counts import Counts
from firth.data.sparse import SparseRows
from firth.data.stems import Spellings
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import Tokens, pool_words, renumbered
from firth.engines.arrays import Array
from firth.engines.spool import Spool
from firth.errors import InputError
from firth.settings import Counting
from firth.text.corpus import Corpus
from firth.text.files import Files, Findings
from firth.text.phrases import join_phrases
from firth.text.reading import read_corpus
from firth.text.shards import can_be_named, named_shards, sent_shards

# Reading and counting a shard takes about this much memory for each byte of its text.
_MEMORY_PER_BYTE = 12
# Shards repeat each other's cells, which must then travel and be added, so they are large. The
# size of a text that the client reads is not known beforehand.
_LARGEST_SHARD, _SENT_SHARD = 1 << 30, 1 << 25
# The pairs that an item is taken to have in each of its baskets.
_USUAL_BASKET = 20


class Shard(NamedTuple):
    tokens: Tokens
    warnings: list[str]
    findings: Findings | None = None


class SpreadText:
    """Tokens on the workers. `summary` has their words and frequencies, and no chunks."""

    def __init__(self, shards: list[Remote], tokenizer: Tokenizer, cluster: Cluster):
        self._shards, self._cluster, self._documents = shards, cluster, 0
        self._findings: list[Findings] = []
        spellings, warnings = Spellings(), []

        def described() -> Iterator[tuple[list[str], Array]]:
            tasks = [cluster.task(_described, shard) for shard in shards]
            for (tokens, said, findings), documents in cluster.fetch(tasks, "Reading"):
                self._documents += documents
                self._findings += [findings] if findings else []
                warnings.extend(said)
                spellings.update(tokens.spellings)
                yield tokens.words, tokens.frequencies

        words, frequencies, self._numbers = pool_words(described())
        cluster.relay(warnings)
        cluster.local.budget.hold_words(len(words))
        self.summary = Tokens(words, frequencies, [], tokenizer, spellings)

    @classmethod
    def read(cls, corpus: Corpus, tokenizer: Tokenizer, cluster: Cluster) -> "SpreadText":
        largest = min(cluster.spare_memory // _MEMORY_PER_BYTE, _LARGEST_SHARD)
        if not (isinstance(corpus, Files) and can_be_named(corpus)):
            return cls(
                _sent(corpus, min(largest, _SENT_SHARD), tokenizer, cluster), tokenizer, cluster
            )

        def of(parts: list[Files]) -> SpreadText:
            shards = [cluster.task(partial(_read, part, tokenizer)) for part in parts]
            return cls(shards, tokenizer, cluster)

        corpus.listing.warn_of_skipped()
        parts = named_shards(corpus, cluster.threads, largest, split=True)
        try:
            text = of(parts)
        except InputError:
            if not any(source.part for each in parts for source in each.sources):
                raise
            # A stray quote can misplace a cut, and only a whole file has true line numbers.
            text = of(named_shards(corpus, cluster.threads, largest, split=False))
        corpus.conclude(text._findings)
        return text

    def joined(self, tokenizer: Tokenizer) -> "SpreadText":
        shards = [self._cluster.task(partial(_joined, tokenizer), each) for each in self._shards]
        return SpreadText(shards, tokenizer, self._cluster)

    def counted(
        self, settings: Counting, check: Check, *, kept: bool
    ) -> tuple[Counts, SpreadBands]:
        """Unless the counts are `kept`, only their outline comes back from the workers."""
        cluster = self._cluster
        vocabulary, rows = choose_vocabulary(self.summary, settings)
        check(vocabulary)
        tokens = self._tokens() if settings.keep_rare and kept else None
        counts = outline_of(vocabulary, self.summary, settings, tokens)
        counts.corpus |= {"documents": self._documents}
        hashed = [cluster.task(_fingerprints, shard) for shard in self._shards]
        note_copies(counts, pool_fingerprints(cluster.fetch(hashed)))
        prepare = partial(_countable, len(vocabulary), settings)
        prepared = [
            cluster.task(prepare, shard, cluster.share(rows[numbers]))
            for shard, numbers in zip(self._shards, self._numbers, strict=True)
        ]
        for warnings in cluster.fetch([cluster.task(_said, each) for each in prepared], "Sorting"):
            cluster.relay(warnings)
        for shard in self._shards:
            shard.release()
        bands = self._bands(prepared, vocabulary.known_frequencies("Counting"), settings)
        if not bands.count():
            raise no_pairs(counts)
        for each in prepared:
            each.release()
        return bands.fetched(counts) if kept else counts, bands

    def _bands(self, prepared: list[Remote], frequencies: Array, settings: Counting) -> SpreadBands:
        cluster, most = self._cluster, len(prepared) * len(frequencies)
        pairs = frequencies * (_USUAL_BASKET if settings.baskets else 2 * settings.window)
        rows = cut_rows(pairs, most, band_size(int(np.minimum(pairs, most).sum()), cluster))

        def band(part: slice) -> Remote:
            pieces = (cluster.task(partial(_piece, part), each, passing=True) for each in prepared)
            return cluster.task(_added, *pieces)

        return SpreadBands(rows, list(map(band, rows)), cluster)

    def _tokens(self) -> Tokens:
        cluster, summary = self._cluster, self.summary
        chunks = cluster.fetch([cluster.task(_chunks, each) for each in self._shards], "Storing")
        parts = renumbered(zip(chunks, self._numbers, strict=True), cluster.local.budget)
        return Tokens(summary.words, summary.frequencies, parts, summary.tokenizer)


def _sent(corpus: Corpus, size: int, tokenizer: Tokenizer, cluster: Cluster) -> list[Remote]:
    """Documents that only this process can read. It keeps them, in case a worker dies."""
    spool = Spool(cluster.local.budget)
    for done, shard in enumerate(sent_shards(corpus, size)):
        cluster.local.report("Reading", done, None)
        spool.append(np.frombuffer(pickle.dumps(shard), np.uint8))
    sent = (cluster.send(part.view, passing=True) for part in spool.parts())
    return [cluster.task(partial(_read_sent, tokenizer), each) for each in sent]


def _read_sent(tokenizer: Tokenizer, pickled: Array) -> Shard:
    return _read(pickle.loads(pickled.data)(), tokenizer)


def _read(corpus: Corpus, tokenizer: Tokenizer) -> Shard:
    with on_worker() as (workers, warnings):
        try:
            tokens = read_corpus(corpus, tokenizer, workers)
        except InputError as error:
            if isinstance(error.__cause__, FileNotFoundError):
                raise InputError(
                    f"{error.with_flags} Every worker must see it, at the same path."
                ) from None
            raise
    return Shard(tokens, warnings, corpus.findings() if isinstance(corpus, Files) else None)


def _joined(tokenizer: Tokenizer, shard: Shard) -> Shard:
    with on_worker() as (workers, warnings):
        return Shard(join_phrases(shard.tokens, tokenizer, workers), warnings)


def _described(shard: Shard) -> tuple[Shard, int]:
    return shard._replace(tokens=replace(shard.tokens, chunks=[])), shard.tokens.documents


def _chunks(shard: Shard) -> list[Array]:
    return shard.tokens.chunks


def _fingerprints(shard: Shard) -> Array:
    return fingerprints_of(shard.tokens)


def _countable(
    size: int, settings: Counting, shard: Shard, rows: Array
) -> tuple[Countable, list[str]]:
    with on_worker() as (workers, warnings):
        stream = stream_of(shard.tokens, rows, size, settings, workers)
        return countable_of(stream, size, settings, workers), warnings


def _said(prepared: tuple[Countable, list[str]]) -> list[str]:
    return prepared[1]


def _piece(rows: slice, prepared: tuple[Countable, list[str]]) -> dict[str, SparseRows]:
    return RowCounter(prepared[0]).band(rows)


def _added(*pieces: dict[str, SparseRows]) -> CountBand:
    with on_worker() as (workers, _):
        return CountBand.of(
            {name: add_bands([piece[name] for piece in pieces], workers) for name in pieces[0]}
        )
