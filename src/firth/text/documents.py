"""Read a corpus document by document, keeping each one's id, text and other columns."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from firth.data.document_store import Texts
from firth.data.stems import pool_spellings
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import Tokens, pool_words, renumbered
from firth.engines.spool import Spool
from firth.engines.threads import Workers
from firth.errors import InputError, listed
from firth.text.corpus import Batch, Corpus, as_block
from firth.text.reading import read_corpus


class NoDocumentsError(InputError):
    """A corpus gave no document."""


class Documents(NamedTuple):
    """An entry for every document, empty ones included."""

    tokens: Tokens
    ids: list[str]
    sources: list[str]
    fields: list[list[str]]
    texts: Texts | None


def read_documents(
    corpus: Corpus,
    tokenizer: Tokenizer,
    workers: Workers,
    *,
    keep_text: bool = False,
    name: str = "The corpus",
    watch: Callable[[Batch], object] = id,
    ids_in_first_field: bool = False,
) -> Documents:
    """`watch` is shown each batch. Where a field has the ids, a row needs an id or some text."""
    ids: list[str] = []
    sources: list[str] = []
    fields: list[list[str]] = []
    spool = Spool(workers.budget)

    def watched() -> Iterator[Batch]:
        batches = corpus.batches()
        for batch in _without_blank_rows(batches) if ids_in_first_field else batches:
            watch(batch)
            ids.extend(corpus.ids(batch))
            sources.extend([batch.source] * len(batch.documents))
            fields.extend([] for _ in batch.fields[len(fields) :])
            for held, field in zip(fields, batch.fields, strict=True):
                held += field
            if keep_text:
                texts = batch.documents
                texts = [" ".join(map(str, each)) for each in texts] if corpus.tokenised else texts
                spool.append(np.frombuffer(as_block(texts).encode(errors="replace"), np.uint8))
            workers.budget.hold_documents(len(ids))
            yield batch

    tokens = read_corpus(corpus, tokenizer, workers, watched())
    if not ids:
        raise NoDocumentsError(f"{name} has no documents: it is empty.")
    return Documents(
        tokens, ids, sources, fields, Texts.of_lines(spool.parts()) if keep_text else None
    )


def _without_blank_rows(batches: Iterator[Batch]) -> Iterator[Batch]:
    for batch in batches:
        rows = zip(batch.fields[0], batch.documents, strict=True)
        if any(filled := [bool(name.strip() or "".join(text).strip()) for name, text in rows]):
            yield batch if all(filled) else batch.only(filled)


def pool_documents(parts: list[Documents], workers: Workers) -> Documents:
    """Several corpora as one."""
    if len(parts) == 1:
        return parts[0]
    read = [part.tokens for part in parts]
    words, frequencies, numbers = pool_words((each.words, each.frequencies) for each in read)
    chunks = renumbered(zip([each.chunks for each in read], numbers, strict=True), workers.budget)
    spellings = pool_spellings(each.spellings for each in read)
    texts = [part.texts for part in parts if part.texts]
    return Documents(
        Tokens(words, frequencies, chunks, read[0].tokenizer, spellings),
        [name for part in parts for name in part.ids],
        [source for part in parts for source in part.sources],
        [list(chain(*columns)) for columns in zip(*(part.fields for part in parts), strict=True)],
        Texts.end_to_end(texts) if texts else None,
    )


def distinct_ids(documents: Documents, column: str | None) -> list[str]:
    ids = documents.ids if column is None else [name.strip() for name in documents.fields[0]]
    if len(set(ids)) < len(ids):
        repeats = [f"{name!r:.60}" for name, times in Counter(ids).items() if times > 1]
        where = "Documents'" if column is None else f"In the column {column!r},"
        raise InputError(f"{where} ids must differ, but these repeat: {listed(repeats)}.")
    return ids
