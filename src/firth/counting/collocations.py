"""Pairs of adjacent tokens that belong together, by normalised PMI (Bouma 2009)."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from firth.data.counts import Counts
from firth.data.tokenizer import JOINER, Tokenizer
from firth.errors import InputError
from firth.settings import Counting, Phrasing

# The second round joins phrases to each other, so one may have four words.
_ROUNDS = 2


def find_phrases(
    count: Callable[[Tokenizer, Counting], Counts], tokenizer: Tokenizer, settings: Phrasing
) -> list[str]:
    """`count` counts the text with a tokeniser's phrases joined. The strongest come first."""
    pairs = Counting(window=1, sides="right", min_count=settings.phrase_min_count)
    found: dict[str, str] = {}
    for _ in range(_ROUNDS):
        try:
            counts = count(replace(tokenizer, phrase_list=tuple(found.values()) or None), pairs)
        except InputError:
            # No word is common enough, or no two such words meet.
            break
        # An older tokeniser also reads a listed phrase as stems, so it is given stems.
        shown = str if tokenizer.legacy_tokens else counts.vocabulary.shown
        for pair in _collocations(counts, settings):
            phrase = " ".join(found.get(token) or shown(token) for token in pair)
            joined = JOINER.join(pair)
            # A list holds phrases as text, so the tokeniser must read each back as it is.
            if joined in map(JOINER.join, tokenizer.readings(phrase)):
                found.setdefault(joined, phrase)
    return list(found.values())


def _collocations(counts: Counts, settings: Phrasing) -> list[tuple[str, str]]:
    total = counts.corpus["tokens"]
    logs = np.log(counts.vocabulary.known_frequencies("--phrases") / total)
    numbers = np.arange(len(counts))
    scored: list[tuple[float, int, int]] = []
    for block in counts.stored.main.cells.blocks:
        common = np.flatnonzero(block.data >= settings.phrase_min_count)
        a, b = block.per_cell(numbers)[common], block.indices[common]
        joint = np.log(block.data[common] / total)
        npmi = (joint - logs[a] - logs[b]) / -joint
        good = (npmi >= settings.phrase_threshold) & (a != b)
        scored += zip((-npmi[good]).tolist(), a[good].tolist(), b[good].tolist(), strict=True)
    tokens = counts.vocabulary.keys
    return [(tokens[a], tokens[b]) for _, a, b in sorted(scored)]
