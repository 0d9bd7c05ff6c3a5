"""Hash the documents of a stream of tokens."""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import kernel

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_ZERO, _ONE = np.uint64(0), np.uint64(1)


@kernel
def hash_documents(
    tokens: Array, codes: Array, limit: np.uint64, unfinished: Array, out: Array
) -> int:
    """Write a row of hash, length and 1 for each document whose hash is at most `limit`.

    Token 0 ends a document, and token 1, which ends a sentence, is passed over. `codes` has a hash
    of each word. `unfinished` carries the hash and length of a document into the next call.
    Returns the number of rows that were written.
    """
    mixed, length, written = unfinished[0], unfinished[1], 0
    for at in range(len(tokens)):
        token = np.uint32(tokens[at])
        if token > 1:
            mixed = (mixed + np.uint64(codes[token])) * _MIXER
            length += _ONE
        elif token == 0 and length:
            mixed = (mixed ^ (mixed >> _HALF)) * _MIXER
            if mixed <= limit:
                out[written, 0], out[written, 1], out[written, 2] = mixed, length, _ONE
                written += 1
            mixed, length = _ZERO, _ZERO
    unfinished[0], unfinished[1] = mixed, length
    return written
