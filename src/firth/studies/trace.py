"""Trace a cosine or an axis score to contexts, and to the documents that they come from."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from firth.api.load import as_model
from firth.api.signatures import CorpusLike, takes
from firth.engines.arrays import Array
from firth.engines.top import check_n
from firth.errors import InputError, plural, warn
from firth.models.base import Model
from firth.models.tracing import Tracing
from firth.results.contract import Answers
from firth.results.explanations import Source, Trace
from firth.settings import Counting, Given, PathLike, keywords, warn_of_no_effect

if TYPE_CHECKING:
    from firth.text.quoting import Quoter

# With no `n`, every context is listed, but only this many documents, because each is quoted.
DOCUMENTS_LISTED = 10


@takes(keywords.TRACE)
def trace(
    model: Model | PathLike,
    word: str,
    other: str | None = None,
    n: int | None = None,
    *,
    pairs: Iterable[Sequence[str]] | None = None,
    corpus: CorpusLike | None = None,
    given: Given,
) -> Trace:
    """Split the cosine of two words, or a word's score on an axis, into parts that add up to it.

    Args:
        model: A model that was made by the SVD and has its counts, or its path.
        word: The word to explain.
        other: The second word of a cosine.
        n: How many contexts and documents to list. By default, all contexts and ten documents.
        pairs: In place of `other`, the (low, high) pairs of an axis.
        corpus: The model's text. With it, the parts are also shared out among its documents.

    Returns:
        A `Trace`.

    Example:
        >>> why = firth.trace("model", "coffee", "tea", corpus="corpus.txt")
        >>> first = why.contexts[0], why.documents[0]
    """
    n = n if n is None else check_n(n)
    tracing = Tracing(held := as_model(model, "trace"), word, other, pairs)
    if corpus is None:
        warn_of_no_effect(list(given), "without a corpus")
        return tracing.trace(n)
    from firth.studies.concordance import Concordancer

    quoter = Concordancer.read(corpus, given.resolve(held.settings)).quoter
    return tracing.trace(n, sources(tracing, quoter, n or DOCUMENTS_LISTED))


def sources(tracing: Tracing, quoter: "Quoter", n: int) -> list[Source]:
    """The n documents that add most to the score, each with its use that adds most."""
    found = [_parts_of_uses(tracing, quoter, *side) for side in tracing.sides]
    if not found:
        return Answers()
    positions, parts = map(np.concatenate, zip(*found, strict=True))
    documents = quoter.documents_of(positions)
    totals, listed = np.bincount(documents, parts, 1), Answers[Source]()
    order = np.lexsort((-tracing.sign * parts, documents))
    firsts = documents[order]
    for document in tracing.ranked(totals, n):
        line = quoter.line(int(positions[order[np.searchsorted(firsts, document)]]))
        listed.append(Source(line.id, float(totals[document]), *line[1:]))
    return listed


def _parts_of_uses(
    tracing: Tracing, quoter: "Quoter", row: int, parts: Array
) -> tuple[Array, Array]:
    """Each use's position, and its part. A cell's part is shared out in proportion to the count."""
    model = tracing.model
    if not model.stored.need_counts("a trace").counts.stored.of_windows:
        raise InputError("This model came from a matrix, so its cells belong to no documents.")
    word, size, counts = model.vocabulary.words[row], len(model), tracing.rows.raw(row)
    positions, seen = quoter.positions(word), model.frequency(word)
    if len(positions) != seen:
        warn(
            f"The model's text had {word!r:.60} {plural(seen or 0, 'time')}, and this text has it "
            f"{plural(len(positions), 'time')}, so the documents' parts do not add up to the score."
        )
    rates = np.divide(parts, counts, out=np.zeros(len(parts)), where=counts > 0).reshape(-1, size)
    # A word outside the vocabulary has the last place, and no part.
    by_offset = dict(zip(tracing.rows.offsets, np.pad(rates, ((0, 0), (0, 1))), strict=True))
    settings, rows = Counting.pick(model.settings), model.vocabulary.places(quoter.words)
    totals = np.zeros(len(positions))
    if settings.baskets:
        uses, items = quoter.in_baskets(positions, rows < size, settings.max_basket)
        return positions, np.bincount(uses, by_offset[None][rows[items]], len(positions))
    (weights, divisor), kept = settings.distance_weights(), rows < size
    skipping = kept if settings.oov == "drop" else None
    for step, uses, contexts in quoter.around(positions, settings.window, skipping):
        if settings.sides != ("right" if step < 0 else "left"):
            totals[uses] += by_offset[None][rows[contexts]] * weights[abs(step) - 1] / divisor
        if step in by_offset:
            totals[uses] += by_offset[step][rows[contexts]]
    return positions, totals
