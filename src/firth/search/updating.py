"""Add, replace and remove an index's documents."""

from collections.abc import Set
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from firth.counting.adding import Addend, add_cells
from firth.counting.documents import count_terms
from firth.counting.pruning import choose_vocabulary
from firth.data.document_store import Texts
from firth.data.sparse import RowBlock, SparseRows
from firth.data.stems import pool_spellings
from firth.data.tokens import FIRST_WORD, Tokens, pool_words
from firth.engines.arrays import Array, offsets_of
from firth.engines.spool import large_zeros
from firth.engines.threads import Workers
from firth.errors import InputError, warn
from firth.factorize.operator import Operator
from firth.models.svd import SvdModel
from firth.search.arrivals import Arrivals
from firth.search.building import (
    AsMatrix,
    assembled,
    averaged_index,
    folded,
    solved_index,
    squared_lengths,
    usual_dim,
    weighted_table,
)
from firth.search.index import Index
from firth.search.postings import Postings
from firth.search.provenance import Provenance
from firth.search.reading import CountedDocuments
from firth.settings import Lsa, Options, Pruning
from firth.text.opening import open_corpus
from firth.text.reading import read_corpus

# At about this drift, precision is .01 to .02 lower than after a rebuild.
MOST_DRIFT = 0.1


def updated_index(
    old: Index,
    settings: dict[str, Any],
    arrivals: Arrivals | None,
    removed: Set[str],
    rebuild: bool,
    workers: Workers,
    matrix: AsMatrix,
) -> Index:
    """The old documents that stay and the new ones, in the old space unless it is rebuilt."""
    arrivals = arrivals or Arrivals(None, set(), old.stored.provenance)
    read = _joined(old, {*removed, *arrivals.leaving}, arrivals, workers)
    if settings["method"] == "mean":
        folding = old._folding._replace(vocabulary=old.vocabulary)
        made = averaged_index(read, settings, folding, workers)
    elif isinstance(old.model, SvdModel) and not rebuild:
        made = _carried_over(old, read, settings, workers)
    else:
        lsa = Lsa.pick(settings | ({"dim": None} if _follows_size(old) else {}))
        made = solved_index(read, settings, lsa, workers, matrix)
    new_ids = set(arrivals.read.ids if arrivals.read else ())
    replaced = len(new_ids.intersection(old.stored.ids) - removed)
    added = len(new_ids) - replaced
    made.stored.changes = added, replaced, len(old.stored.ids) + added - len(read.ids)
    return made


def _follows_size(index: Index) -> bool:
    """A dimension that followed the number of documents goes on following it."""
    recorded = index.stored.usual_dim
    return index.dim == usual_dim(len(index.stored.ids)) if recorded is None else recorded


def _joined(
    old: Index, dropped: set[str], arrivals: Arrivals, workers: Workers
) -> CountedDocuments:
    """The old documents that stay, and after them the new ones."""
    held, kept = old.stored, ~np.fromiter(map(dropped.__contains__, old.stored.ids), bool)
    places, parts = np.flatnonzero(kept), list[tuple[Postings, Array]]()
    # The spellings of stems are not known by document, and a removed one must leave none behind.
    if held.postings and (kept.all() or not old.vocabulary.tokenizer.stem):
        parts.append((held.postings, kept))
    elif len(places):
        parts.append((_recounted(old, places, workers), kept[places]))
    ids, texts = list(compress(held.ids, kept)), [held.texts.only(kept)]
    cells = held.fields.cells(places)
    files, numbers = arrivals.provenance
    provenance = Provenance(list(compress(files, kept)), list(compress(numbers, kept)))
    if (new := arrivals.read) is not None and new.texts is not None:
        provenance = provenance.followed_by(new.provenance)
        ids, texts = ids + new.ids, [*texts, new.texts]
        cells = [a + b for a, b in zip(cells, new.cells, strict=True)]
        parts.append((new.postings, np.ones(len(new.ids), bool)))
    if not ids:
        raise InputError("That would remove every document of the index.")
    postings = _added(parts, len(ids), workers)
    return CountedDocuments(ids, Texts.end_to_end(texts), cells, postings, provenance)


def _added(parts: list[tuple[Postings, Array]], documents: int, workers: Workers) -> Postings:
    """Each part's kept documents in turn, under the words that are left."""
    seen = []
    for postings, kept in parts:
        sums = workers.each(partial(_totals, kept.astype(float)), postings.counts.blocks)
        frequencies = np.concatenate([np.zeros(FIRST_WORD), *sums]).astype(np.int64)
        seen.append(([""] * FIRST_WORD + postings.vocabulary().keys, frequencies))
    words, frequencies, numbers = pool_words(seen)
    spellings = pool_spellings(postings.vocabulary().spellings for postings, _ in parts)
    pooled = Tokens(words, frequencies, [], parts[0][0].vocabulary().tokenizer, spellings)
    vocabulary, rows = choose_vocabulary(pooled, Pruning(min_count=1))
    addends, done = [], 0
    for (postings, kept), own in zip(parts, numbers, strict=True):
        columns = np.where(kept, done + np.cumsum(kept) - 1, documents).astype(np.int32)
        addends.append(Addend(postings.counts, rows[own[FIRST_WORD:]], columns))
        done += int(kept.sum())
    counts = add_cells(addends, (len(vocabulary), documents), workers)
    return Postings(lambda: vocabulary, counts, np.concatenate([p.lengths[k] for p, k in parts]))


def _totals(weights: Array, block: RowBlock) -> Array:
    return block.row_sums(block.data * weights[block.indices])


def _recounted(old: Index, places: Array, workers: Workers) -> Postings:
    """The postings of these documents, from their text. An index of format 1 has only that."""
    texts = map(old.stored.texts.__getitem__, places.tolist())
    tokens = read_corpus(open_corpus(texts, Options({})), old.vocabulary.tokenizer, workers)
    return Postings.of(*count_terms(tokens, len(places), workers))


def _carried_over(
    old: Index, read: CountedDocuments, settings: dict[str, Any], workers: Workers
) -> Index:
    """Weigh all the documents afresh, and fold them into the old space.

    A new word is folded in too: its row of U is its row of the table times V, over S.
    """
    model = old.model
    assert isinstance(model, SvdModel)
    vocabulary, weights, cells = weighted_table(read, settings, workers)
    places = old.vocabulary.places(vocabulary.words)
    left = large_zeros(workers.budget, np.float32, len(places), old.dim)
    model.stored.factors.left().take(places, axis=0, out=left, mode="clip")
    left[fresh := places == len(old)] = 0
    vectors = folded(cells, left, workers)
    total = np.concatenate(workers.each(RowBlock.row_squares, cells.blocks)).sum()
    drift = max(1 - float(squared_lengths(vectors).sum() / total) / model.energy, 0.0)
    if fresh.any():
        documents, part = _rows_of(cells, np.flatnonzero(fresh), workers)
        rows = part.times(vectors[documents]) / np.square(model.singular_values).astype(np.float32)
        # No row of a true U is longer than 1.
        left[fresh] = rows = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1)
        vectors[documents] += part.T.times(rows)
    factors = model.stored.factors._replace(left=lambda: left)
    model = SvdModel(vocabulary, factors, settings, read.statistics(), None)
    index = assembled(read, settings, vocabulary, weights, cells, model, vectors)
    index.stored.drift, index.stored.usual_dim = drift, _follows_size(old)
    if drift > MOST_DRIFT:
        warn(
            f"The space now holds {drift:.0%} less of the documents than when it was built, so "
            "related words are found less well. Run `firth update` with --rebuild."
        )
    return index


def _rows_of(cells: SparseRows, rows: Array, workers: Workers) -> tuple[Array, Operator]:
    """The documents that have the words of these rows, and that part of the table."""
    wanted = np.isin(np.arange(cells.shape[0]), rows)
    _, _, indices, data = cells.band(slice(int(rows[0]), int(rows[-1]) + 1), wanted)
    documents, columns = np.unique(indices, return_inverse=True)
    block = RowBlock(0, offsets_of(cells.row_lengths()[rows]), columns.astype(np.int32), data)
    return documents, Operator.of(SparseRows((len(rows), len(documents)), block.split()), workers)
