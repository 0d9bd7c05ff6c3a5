"""Stem text that is already numbered, and keep count of each stem's spellings."""

import numpy as np

from firth.data.stems import Spellings
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import FIRST_WORD, Tokens, pool_words, renumbered
from firth.engines.threads import Workers


def stem_tokens(tokens: Tokens, tokenizer: Tokenizer, workers: Workers) -> Tokens:
    """The same text with one number for all the words that share a stem."""
    written = tokens.words[FIRST_WORD:]
    stems = tokenizer.stemmed(written)
    unweighted = tokens.words[:FIRST_WORD] + stems, np.zeros_like(tokens.frequencies)
    words, frequencies, (numbers,) = pool_words([unweighted])
    np.add.at(frequencies, numbers, tokens.frequencies)
    pairs = zip(map(str, stems), written, strict=True)
    spellings = Spellings(dict(zip(pairs, tokens.frequencies[FIRST_WORD:].tolist(), strict=True)))
    chunks = renumbered([(tokens.chunks, numbers)], workers.budget)
    return Tokens(words, frequencies, chunks, tokenizer, spellings)
