"""Join a tokeniser's phrases in text that is already numbered."""

from collections import Counter
from dataclasses import replace

import numpy as np

from firth.data.tokenizer import JOINER, Tokenizer
from firth.data.tokens import FIRST_WORD, Tokens
from firth.engines.arrays import offsets_of
from firth.engines.spool import Spool
from firth.engines.threads import Workers
from firth.kernels.interning import tally
from firth.kernels.phrases import join_runs


def join_phrases(tokens: Tokens, tokenizer: Tokenizer, workers: Workers) -> Tokens:
    numbers = {word: at for at, word in enumerate(tokens.words) if at >= FIRST_WORD}
    words, phrases = list(tokens.words), {}
    for phrase in tokenizer.phrase_tokens:
        if all(word in numbers for word in phrase):
            if (joined := JOINER.join(phrase)) not in numbers:
                numbers[joined] = len(words)
                words.append(joined)
            phrases[tuple(numbers[word] for word in phrase)] = numbers[joined]
    if not phrases:
        return replace(tokens, tokenizer=tokenizer)
    # By length and then by number, each node's children are consecutive and sorted.
    prefixes = {run[:size] for run in phrases for size in range(1, len(run) + 1)}
    nodes = sorted(prefixes, key=lambda run: (len(run), run))
    children = Counter(node[:-1] for node in nodes)
    lasts = np.array([node[-1] for node in nodes], np.int32)
    roots = np.full(len(words), -1, np.int32)
    roots[lasts[: children[()]]] = np.arange(children[()])
    edges = children[()] + offsets_of(np.array([children[node] for node in nodes]))
    trie = roots, edges, lasts, np.array([phrases.get(node, -1) for node in nodes], np.int32)

    spool, frequencies = Spool(workers.budget), np.zeros(len(words), np.int64)
    unread = np.zeros(0, np.int32)
    for number, chunk in enumerate(workers.reported("Joining", tokens.chunks, len(tokens.chunks))):
        ids = np.concatenate([unread, chunk])
        out = np.empty_like(ids)
        read, written = join_runs(ids, number == len(tokens.chunks) - 1, *trie, out)
        unread = ids[read:]
        tally(out[:written], frequencies)
        spool.append(out[:written])
    return Tokens(words, frequencies, spool.parts(), tokenizer, tokens.spellings)
