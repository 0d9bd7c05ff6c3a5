"""From tokens to counts."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from firth.counting.adding import Addend, add_cells
from firth.counting.baskets import count_baskets
from firth.counting.cooccurrence import Window, count_windows
from firth.counting.positions import MARK, build_stream, sort_positions
from firth.counting.pruning import choose_vocabulary
from firth.counting.repetition import fingerprints_of, note_copies
from firth.data.counts import WINDOW, Counts, counts_of_words
from firth.data.sparse import SparseRows
from firth.data.tokens import Tokens
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.settings import Counting

# Counting jumps about in its text, so a longer text than this is counted in parts that fit memory.
_SEGMENT = 1 << 28
_SEARCH = 1 << 16


def count_tokens(
    tokens: Tokens, settings: Counting, workers: Workers, check: Callable[[int], object]
) -> Counts:
    """`check` is told the size of the vocabulary, and may refuse it before any counting."""
    workers.report("Counting", 0, None)
    vocabulary, rows = choose_vocabulary(tokens, settings)
    check(len(vocabulary))
    fingerprints = workers.start(lambda: fingerprints_of(tokens))
    cells = count_blocks(tokens, rows, len(vocabulary), settings, workers)
    recorded = tokens.tokenizer.as_dict() | settings.as_dict()
    kept = tokens if settings.keep_rare else None
    counts = counts_of_words(vocabulary, cells, recorded, tokens.statistics(), kept)
    note_copies(counts, fingerprints())
    return with_pairs(counts)


def windows_of(settings: Counting) -> dict[str, Counting]:
    """The window that each block counts."""
    windows = {WINDOW: settings}
    for name, side in (("before", "left"), ("after", "right")):
        if settings.adjacent and settings.sides in ("both", side):
            windows[name] = replace(settings, window=1, weighting="uniform", sides=side)
    return windows


def count_blocks(
    tokens: Tokens, rows: Array, size: int, settings: Counting, workers: Workers
) -> dict[str, SparseRows]:
    """`rows` gives each of `tokens.words` its row among `size`, or `size` if it has none."""
    drop = settings.oov == "drop" or settings.baskets
    stream = build_stream(tokens, rows, size, drop, workers)
    if settings.baskets:
        return {WINDOW: count_baskets(stream, size, settings.max_basket, workers)}
    windows = windows_of(settings)
    parts = [
        count_windows(text, {name: Window.of(how, text) for name, how in windows.items()}, workers)
        for text in (sort_positions(segment, size, workers) for segment in _segments(stream))
    ]
    if len(parts) == 1:
        return parts[0]
    return {
        name: add_cells(
            [Addend.aligned(part.pop(name)) for part in parts],
            (size, size),
            workers,
            window.scale,
        )
        for name, window in windows.items()
    }


def with_pairs(counts: Counts) -> Counts:
    if counts.stored.main.cells.nnz:
        return counts
    cause = (
        "each document has one word. Put words that belong together on one line"
        if counts.corpus["tokens"] == counts.corpus["documents"]
        else f"the vocabulary has {plural(len(counts), 'word')}, and no window holds two "
        "of them. Lower --min-count or widen --window"
    )
    raise InputError(f"No two words occur together: {cause}.")


def _segments(stream: Array) -> Iterator[Array]:
    """Parts that each start and end with a mark."""
    start = 0
    while start < len(stream) - 1:
        stop = min(start + _SEGMENT, len(stream) - 1)
        while not (marks := stream[stop : stop + _SEARCH] == MARK).any():
            stop += _SEARCH
        stop += int(marks.argmax())
        yield stream[start : stop + 1]
        start = stop
