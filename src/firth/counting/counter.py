"""From tokens to counts."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from firth.counting.adding import Addend, add_cells
from firth.counting.baskets import as_baskets
from firth.counting.cooccurrence import Countable, RowCounter, Window
from firth.counting.positions import MARK, build_stream, sort_positions
from firth.counting.pruning import choose_vocabulary
from firth.counting.recounting import RecountedBands
from firth.counting.repetition import fingerprints_of, note_copies
from firth.data.counts import WINDOW, Counts, counts_of_words, holding
from firth.data.sparse import SparseRows
from firth.data.tokens import Tokens
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.settings import Counting

# Counting jumps about in its text, so a longer text than this is counted in parts that fit memory.
_SEGMENT = 1 << 28
_SEARCH = 1 << 16


# It is shown the vocabulary, and may refuse it before any counting.
Check = Callable[[Vocabulary], object]


def count_tokens(
    tokens: Tokens, settings: Counting, workers: Workers, check: Check = len
) -> Counts:
    vocabulary, rows = _checked_vocabulary(tokens, settings, workers, check)
    fingerprints = workers.start(lambda: fingerprints_of(tokens))
    cells = count_blocks(tokens, rows, len(vocabulary), settings, workers)
    outline = outline_of(vocabulary, tokens, settings, tokens if settings.keep_rare else None)
    note_copies(counts := holding(outline, cells), fingerprints())
    return with_pairs(counts)


def count_later(
    tokens: Tokens, settings: Counting, workers: Workers, check: Check
) -> tuple[Counts, RecountedBands]:
    """An outline of the counts, and their bands. `tokens` is emptied, to free its memory."""
    vocabulary, rows = _checked_vocabulary(tokens, settings, workers, check)
    fingerprints = workers.start(lambda: fingerprints_of(tokens))
    stream = stream_of(tokens, rows, len(vocabulary), settings, workers)
    note_copies(outline := outline_of(vocabulary, tokens, settings), fingerprints())
    tokens.chunks.clear()
    return outline, RecountedBands(
        countable_of(stream, len(vocabulary), settings, workers), workers
    )


def _checked_vocabulary(
    tokens: Tokens, settings: Counting, workers: Workers, check: Check
) -> tuple[Vocabulary, Array]:
    vocabulary, rows = choose_vocabulary(tokens, settings)
    check(vocabulary)
    workers.report("Counting", 0, None)
    return vocabulary, rows


def outline_of(
    vocabulary: Vocabulary, text: Tokens, settings: Counting, kept: Tokens | None = None
) -> Counts:
    """Counts that have everything but their cells."""
    shape, windows = (len(vocabulary), len(vocabulary)), windows_of(settings).items()
    cells = {name: SparseRows.empty(shape, how.scale) for name, how in windows}
    recorded = text.tokenizer.as_dict() | settings.as_dict()
    return counts_of_words(vocabulary, cells, recorded, text.statistics(), kept)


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
    stream, windows = stream_of(tokens, rows, size, settings, workers), windows_of(settings)
    parts = [
        RowCounter(countable_of(segment, size, settings, workers)).whole(workers)
        for segment in ([stream] if settings.baskets else _segments(stream))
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


def stream_of(
    tokens: Tokens, rows: Array, size: int, settings: Counting, workers: Workers
) -> Array:
    return build_stream(tokens, rows, size, settings.oov == "drop" or settings.baskets, workers)


def countable_of(stream: Array, size: int, settings: Counting, workers: Workers) -> Countable:
    if settings.baskets:
        return as_baskets(stream, size, settings.max_basket, workers)
    text, windows = sort_positions(stream, size, workers), windows_of(settings).items()
    return Countable(text, {name: Window.of(how, text) for name, how in windows})


def with_pairs(counts: Counts) -> Counts:
    if not counts.stored.main.cells.nnz:
        raise no_pairs(counts)
    return counts


def no_pairs(counts: Counts) -> InputError:
    cause = (
        "each document has one word. Put words that belong together on one line"
        if counts.corpus["tokens"] == counts.corpus["documents"]
        else f"the vocabulary has {plural(len(counts), 'word')}, and no window holds two "
        "of them. Lower --min-count or widen --window"
    )
    return InputError(f"No two words occur together: {cause}.")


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
