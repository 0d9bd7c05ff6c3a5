"""Replace runs of tokens by their phrase, through a trie."""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import kernel


@kernel
def join_runs(
    ids: Array, last: bool, roots: Array, edges: Array, words: Array, phrases: Array, out: Array
) -> tuple[int, int]:
    """Return how many tokens were read, and how many written.

    `roots` gives the node that a word starts, or -1. Node n's children are the nodes from
    `edges[n]` to `edges[n + 1]`, sorted by their `words`. `phrases` gives the token that a node
    completes, or -1. Unless these tokens are the `last`, a run that may go on is left unread.
    """
    at = written = 0
    while at < len(ids):
        token, size, node, ahead = ids[at], 1, np.int64(roots[ids[at]]), at + 1
        while node >= 0 and edges[node] < edges[node + 1]:
            if ahead == len(ids):
                if not last:
                    return at, written
                break
            stop = edges[node + 1]
            node = edges[node] + np.searchsorted(words[edges[node] : stop], ids[ahead])
            if node == stop or words[node] != ids[ahead]:
                break
            ahead += 1
            if phrases[node] >= 0:
                token, size = phrases[node], ahead - at
        out[written] = token
        at, written = at + size, written + 1
    return at, written
