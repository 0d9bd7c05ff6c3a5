"""Search results as a TREC run, which trec_eval and its successors read."""

from collections.abc import Mapping, Sequence
from typing import BinaryIO

from firth.errors import InputError, listed
from firth.results.rows import Hit


def write_run(answers: Mapping[str, Sequence[Hit]], file: BinaryIO) -> None:
    """A line for each hit: the query, Q0, the document, its rank, its score and the run's name."""
    ids = dict.fromkeys([*answers, *(hit.id for hits in answers.values() for hit in hits)])
    if unfit := [f"{name!r:.40}" for name in ids if name.split() != [name]]:
        raise InputError(f"A TREC run cannot hold an id with white space: {listed(unfit, 5)}.")
    for query, hits in answers.items():
        for rank, hit in enumerate(hits, 1):
            line = f"{query} Q0 {hit.id} {rank} {hit.score:.9g} firth\n"
            file.write(line.encode(errors="replace"))
