"""Count each word in each document: a row for each word, and a column for each document."""

import numpy as np

from firth.counting.pruning import choose_vocabulary
from firth.data.sparse import RowBlock, SparseRows
from firth.data.tokens import FIRST_WORD, Tokens
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, offsets_of
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.errors import InputError, plural
from firth.kernels import documents as kernels
from firth.settings import DocumentCounting


def choose_terms(
    tokens: Tokens, documents: int, settings: DocumentCounting
) -> tuple[Vocabulary, Array]:
    wanted = None
    if tokens.total and (settings.min_df > 1 or settings.max_df < 1):
        size = len(tokens.words)
        spread = _documents_with(tokens, np.arange(size, dtype=np.int32), size)
        # The margin keeps 0.29 of 100 documents from being 28.999...
        wanted = (spread >= settings.min_df) & (spread <= settings.max_df * documents + 1e-9)
        if not wanted[FIRST_WORD:].any():
            raise InputError(
                f"No word is in at least {settings.min_df:,} and at most {settings.max_df:.0%} of "
                f"the {plural(documents, 'document')}. Lower --min-df or raise --max-df."
            )
    return choose_vocabulary(tokens, settings, wanted)


def rows_in(vocabulary: Vocabulary, tokens: Tokens) -> Array:
    """Each of `tokens.words` as a row of an existing vocabulary, or as its length."""
    found = [None] * FIRST_WORD + list(map(vocabulary.find, tokens.words[FIRST_WORD:]))
    return np.array([len(vocabulary) if row is None else row for row in found], np.int32)


def count_terms(
    tokens: Tokens, rows: Array, shape: tuple[int, int], presence: bool, workers: Workers
) -> SparseRows:
    indptr = offsets_of(_documents_with(tokens, rows, shape[0]))
    indices = large_zeros(workers.budget, np.int32, int(indptr[-1]))
    data = large_zeros(workers.budget, np.float64, len(indices))
    document, last, cursors = 0, np.full(shape[0], -1, np.int32), indptr[:-1].copy()
    for chunk in workers.reported("Counting", tokens.chunks, len(tokens.chunks)):
        document = kernels.place_documents(chunk, rows, document, last, cursors, indices, data)
    if presence:
        data[:] = 1
    return SparseRows(shape, RowBlock(0, indptr, indices, data).split())


def _documents_with(tokens: Tokens, rows: Array, size: int) -> Array:
    document, last, totals = 0, np.full(size, -1, np.int32), np.zeros(size, np.int64)
    for chunk in tokens.chunks:
        document = kernels.tally_documents(chunk, rows, document, last, totals)
    return totals
