"""Measure how much of a text is copies of its own documents, which are no new evidence.

A text's fingerprints are a row of hash, length and number of occurrences for each distinct
document. Only the rows with the lowest hashes are kept. They are a random sample of bounded size,
and pooling the samples of a text's parts gives exactly the sample of the whole.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from zlib import crc32

import numpy as np

from firth.data.counts import Counts
from firth.data.tokens import SHORTEST_COPY, Tokens, repetition
from firth.engines.arrays import Array, frozen, spans
from firth.kernels.fingerprints import hash_documents

_SAMPLE_SIZE = 1 << 15
_LARGEST_HASH = np.uint64(2**64 - 1)
_TOKENS_PER_CALL = 1 << 20
# The most repeated text, up to this share of the original tokens, is capped at the repeats of the
# rest. A footer with thousands of copies holds few words, and leaves the others as they were.
_BOILERPLATE = 0.001


def fingerprints_of(tokens: Tokens) -> Array:
    """Words are hashed by their spelling, since each part of a text numbers them differently."""
    spellings = map(str.encode, tokens.words, repeat("utf-8"), repeat("surrogatepass"))
    codes = np.fromiter(map(crc32, spellings), np.uint32, len(tokens.words))
    found, unfinished = np.zeros((0, 3), np.uint64), np.zeros(2, np.uint64)
    for chunk in tokens.chunks:
        for part in spans(len(chunk), _TOKENS_PER_CALL):
            # A document takes at least a word and a mark, unless it began in an earlier part.
            new = np.empty(((part.stop - part.start) // 2 + 1, 3), np.uint64)
            written = hash_documents(frozen(chunk[part]), codes, _limit(found), unfinished, new)
            found = pool_fingerprints([found, new[:written]])
    return found


def pool_fingerprints(parts: Iterable[Array]) -> Array:
    """The fingerprints of several texts together, in order of hash."""
    pooled = np.zeros((0, 3), np.uint64)
    for part in parts:
        if not len(rows := np.concatenate([pooled, part])):
            continue
        rows = rows.take(rows[:, 0].argsort(kind="stable"), axis=0)
        firsts = np.flatnonzero(np.append(True, rows[1:, 0] != rows[:-1, 0]))
        pooled = rows.take(firsts[:_SAMPLE_SIZE], axis=0)
        pooled[:, 2] = np.add.reduceat(rows[:, 2], firsts)[:_SAMPLE_SIZE]
    return pooled


def note_copies(counts: Counts, fingerprints: Array) -> None:
    """Keep the fingerprints for later merges, and add what they show to the statistics."""
    # Equal baskets are separate purchases, however long they are.
    if not counts.settings["baskets"]:
        counts.stored.fingerprints = fingerprints
        counts.corpus |= _statistics(fingerprints, counts.corpus["tokens"])


def note_merged_copies(merged: Counts, parts: Sequence[Counts | Tokens]) -> None:
    """If a part has no fingerprints, only the copies within each of the others can be known."""
    if merged.settings["baskets"]:
        return
    found, statistics = [], []
    for part in parts:
        if isinstance(part, Tokens):
            found.append(fingerprints_of(part))
            statistics.append({"tokens": part.total} | _statistics(found[-1], part.total))
        else:
            found += [] if part.stored.fingerprints is None else [part.stored.fingerprints]
            statistics.append(part.corpus)
    if len(found) == len(parts):
        note_copies(merged, pool_fingerprints(found))
    else:
        copied = sum(each.get("copied_tokens", 0) for each in statistics)
        weighted = sum(each["tokens"] * repetition(each) for each in statistics)
        merged.corpus |= _recorded(copied, weighted / merged.corpus["tokens"])


def _statistics(fingerprints: Array, total: int) -> dict[str, int]:
    """They are exact unless the text has more distinct documents than the sample holds."""
    if not len(fingerprints):
        return {}
    lengths, times = fingerprints[:, 1:].T.astype(np.float64)
    # A short document is taken to have been copied only as often as the typical one was.
    originals = np.where(lengths < SHORTEST_COPY, np.ceil(times / np.median(times)), 1)
    sizes, repeats = lengths * originals, times / originals
    by_share = total * (1 - sizes.sum() / (lengths * times).sum())
    # One line with very many copies inflates that share if it is sampled, but not this estimate.
    by_remainder = total - sizes.sum() * (float(_LARGEST_HASH) / float(_limit(fingerprints)))
    copied = min(max(round(min(by_share, by_remainder)), 0), total - 1)
    return _recorded(copied, _design_effect(sizes, repeats))


def _design_effect(sizes: Array, repeats: Array) -> float:
    """Kish's factor by which copies inflate the variance of a count: a token's mean repeats."""
    order = np.argsort(-repeats, kind="stable")
    reached = np.cumsum(sizes[order])
    repeats = repeats.clip(max=repeats[order[np.searchsorted(reached, _BOILERPLATE * reached[-1])]])
    return float((sizes * np.square(repeats)).sum() / (sizes * repeats).sum())


def _recorded(copied: int, effect: float) -> dict[str, int]:
    return {"copied_tokens": copied, "repetition_percent": round(100 * effect)} if copied else {}


def _limit(fingerprints: Array) -> np.uint64:
    """The largest hash that can be in the sample."""
    return np.uint64(fingerprints[-1, 0]) if len(fingerprints) >= _SAMPLE_SIZE else _LARGEST_HASH
