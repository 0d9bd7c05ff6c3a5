"""Text that repeats other text exactly, and so is no new evidence."""

from itertools import pairwise

import numpy as np

from firth.data.tokens import SHORTEST_COPY
from firth.engines.arrays import Array, offsets_of
from firth.studies.corpus.labels import DOCUMENT, FILE, Labelled, numbered

# Chance does not make this many different texts all occur an even number of times.
_PROOF_OF_REPEATS = 20


def originals(text: Labelled, units: Array, members: Array) -> Array:
    """For each document, the first document of the unit that its own is a copy of, or else itself.

    A copy has the same documents as an earlier unit of its group, token for token. Units that a
    column names apart are never copies. `members` has each document's group, or -1.
    """
    found, inside = np.arange(len(units)), np.flatnonzero(members >= 0)
    if text.unit not in (DOCUMENT, FILE):
        return found
    # A file with text in two groups is a unit of each.
    _, firsts, owners = np.unique(
        (units * (members.max() + 1) + members)[inside], return_index=True, return_inverse=True
    )
    # Documents with the same tokens get the same number.
    stream = np.concatenate(text.documents.tokens.chunks)
    contents = _numbered_runs(stream, offsets_of(text.lengths))[inside]
    if text.unit == FILE:
        ordered = contents[np.lexsort((contents, owners))]
        contents = _numbered_runs(ordered, offsets_of(np.bincount(owners)))
    keys = contents * (members.max() + 1) + members[inside[firsts]]
    sources = _sources(keys, np.bincount(owners, text.sizes[inside]) >= SHORTEST_COPY)
    copied = sources[owners] != owners
    found[inside[copied]] = inside[firsts[sources[owners[copied]]]]
    return found


def _sources(keys: Array, long: Array) -> Array:
    """The place of the unit that each one copies, or its own.

    Short units are copies only if the whole corpus repeats. If it is there twice over, ten equal
    answers stand for five.
    """
    order = np.argsort(keys, kind="stable")
    _, starts, kinds, times = np.unique(
        keys[order], return_index=True, return_inverse=True, return_counts=True
    )
    repeats = np.gcd.reduce(times) if len(times) >= _PROOF_OF_REPEATS else 1
    distinct = np.where(long[order], 1, times[kinds] // repeats)
    sources = np.empty_like(order)
    sources[order] = order[starts[kinds] + (np.arange(len(keys)) - starts[kinds]) % distinct]
    return sources


def _numbered_runs(values: Array, bounds: Array) -> Array:
    whole = values.tobytes()
    return numbered([whole[a:b] for a, b in pairwise((values.itemsize * bounds).tolist())])
