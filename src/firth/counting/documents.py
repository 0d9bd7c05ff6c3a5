"""Count each word in each document: a row for each word, and a column for each document."""

import numpy as np

from firth.counting.adding import Addend, add_cells
from firth.counting.pruning import choose_vocabulary
from firth.data.sparse import RowBlock, SparseRows
from firth.data.tokens import FIRST_WORD, Tokens
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, offsets_of
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.kernels import documents as kernels
from firth.settings import DocumentCounting, Pruning


def choose_terms(
    seen: Vocabulary, spread: Array, documents: int, settings: DocumentCounting
) -> Vocabulary:
    """Prune all the words that were `seen`, each of which is in `spread` documents."""
    wanted, marks = None, (FIRST_WORD, 0)
    frequencies = np.pad(seen.known_frequencies("An index"), marks)
    if settings.min_df > 1 or settings.max_df < 1:
        spread = np.pad(spread, marks)
        # The margin keeps 0.29 of 100 documents from being 28.999...
        wanted = (spread >= settings.min_df) & (spread <= settings.max_df * documents + 1e-9)
        if not wanted[FIRST_WORD:].any():
            raise InputError(
                f"No word is in at least {settings.min_df:,} and at most {settings.max_df:.0%} of "
                f"the {plural(documents, 'document')}. Lower --min-df or raise --max-df."
            )
    elif (settings.min_count or 0) <= 1 and not settings.max_words and settings.vocab is None:
        return seen
    tokens = Tokens([""] * FIRST_WORD + seen.keys, frequencies, [], seen.tokenizer, seen.spellings)
    return choose_vocabulary(tokens, settings, wanted)[0]


def counts_under(
    vocabulary: Vocabulary, seen: Vocabulary, cells: SparseRows, presence: bool, workers: Workers
) -> SparseRows:
    """Of the rows of the words `seen`, those that a vocabulary has, in its order and in float64."""
    size = len(vocabulary)
    if seen.words != vocabulary.words:
        rows = np.array(
            [size if r is None else r for r in map(vocabulary.find, seen.keys)], np.int32
        )
        columns, addends = np.arange(cells.shape[1], dtype=np.int32), list[Addend]()
        # Several spellings may be one word of the vocabulary, and an addend has each row once.
        while not addends or (rows < size).any():
            firsts, own = np.unique(rows, return_index=True)[1], np.full_like(rows, size)
            own[firsts], rows[firsts] = rows[firsts], size
            addends.append(Addend(cells, own, columns))
        cells = add_cells(addends, (size, len(columns)), workers)
    if not presence and all(block.data.dtype == np.float64 for block in cells.blocks):
        return cells
    blocks = (
        b.holding(b.data.clip(max=1 if presence else np.inf).astype(float)) for b in cells.blocks
    )
    return SparseRows.spooled(cells.shape, blocks, workers.budget)


def count_terms(tokens: Tokens, documents: int, workers: Workers) -> tuple[Vocabulary, SparseRows]:
    """Every word that was seen, and its count in each document."""
    seen, rows = choose_vocabulary(tokens, Pruning(min_count=1))
    indptr = offsets_of(_documents_with(tokens, rows, len(seen)))
    indices = large_zeros(workers.budget, np.int32, int(indptr[-1]))
    data = large_zeros(workers.budget, np.float64, len(indices))
    document, last, cursors = 0, np.full(len(seen), -1, np.int32), indptr[:-1].copy()
    for chunk in workers.reported("Counting", tokens.chunks, len(tokens.chunks)):
        document = kernels.place_documents(chunk, rows, document, last, cursors, indices, data)
    return seen, SparseRows((len(seen), documents), RowBlock(0, indptr, indices, data).split())


def _documents_with(tokens: Tokens, rows: Array, size: int) -> Array:
    document, last, totals = 0, np.full(size, -1, np.int32), np.zeros(size, np.int64)
    for chunk in tokens.chunks:
        document = kernels.tally_documents(chunk, rows, document, last, totals)
    return totals
