"""From tokens to counts."""

from collections.abc import Callable

from firth.counting.baskets import count_baskets
from firth.counting.concordance import build_stream, sort_positions
from firth.counting.cooccurrence import count_windows
from firth.counting.pruning import choose_vocabulary
from firth.counts import WINDOW, Block, Counts
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.settings import Counting
from firth.tokens import Tokens


def count_tokens(
    tokens: Tokens, settings: Counting, workers: Workers, check: Callable[[int], object]
) -> Counts:
    """`check` is told the size of the vocabulary, and may refuse it before any counting."""
    vocabulary, rows = choose_vocabulary(tokens, settings)
    check(len(vocabulary))
    size, drop = len(vocabulary), settings.oov == "drop" or settings.baskets
    stream = build_stream(tokens, rows, size, drop, workers)
    if settings.baskets:
        cells = count_baskets(stream, size, settings.max_basket, workers)
    else:
        cells = count_windows(sort_positions(stream, size, workers), settings, workers)
    if not cells.nnz:
        cause = (
            "each document has one word. Put words that belong together on one line"
            if tokens.total == tokens.documents
            else f"the vocabulary has {plural(len(vocabulary), 'word')}, and no window holds two "
            "of them. Lower --min-count or widen --window"
        )
        raise InputError(f"No two words occur together: {cause}.")
    recorded = tokens.tokenizer.as_dict() | settings.as_dict()
    return Counts(vocabulary, {WINDOW: Block(cells, vocabulary)}, recorded, tokens.statistics())
