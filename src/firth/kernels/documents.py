"""Passes over a stream in which 0 ends a document and `rows` turns other numbers into words.

A row outside `last` is no word. `last` holds the latest document in which each word was met, and
starts at -1. Each kernel takes the number of the document that it starts in, and returns the one
that it ends in.
"""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import kernel
from firth.kernels.simd import prefetch


@kernel
def tally_documents(ids: Array, rows: Array, document: int, last: Array, totals: Array) -> int:
    for i in range(len(ids)):
        document += ids[i] == 0
        row = np.uint32(rows[np.uint32(ids[i])])
        if row < len(last):
            totals[row] += last[row] != document
            last[row] = document
    return document


@kernel
def place_documents(
    ids: Array, rows: Array, document: int, last: Array, cursors: Array, indices: Array, data: Array
) -> int:
    """Append each word's documents at its cursor, and count its occurrences in zeroed `data`."""
    for i in range(len(ids)):
        document += ids[i] == 0
        row = np.uint32(rows[np.uint32(ids[i])])
        if row < len(last):
            at = cursors[row] - (last[row] == document)
            cursors[row], last[row] = at + 1, document
            prefetch(data, at + 8)
            prefetch(indices, at + 16)
            indices[np.uint64(at)] = document
            data[np.uint64(at)] += 1
    return document


@kernel
def keep_distinct(stream: Array, last: Array) -> int:
    """Close up a window stream to one of each word between two marks. Return its length."""
    basket = kept = 0
    for i in range(len(stream)):
        word = stream[i]
        basket += word < 0
        if word < 0 or last[word] != basket:
            stream[kept] = word
            kept += 1
        if word >= 0:
            last[word] = basket
    return kept
