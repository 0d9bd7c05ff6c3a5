"""Co-occurrence counts: a row for each word, and named blocks of columns for its contexts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

import firth
from firth.data import saved_form
from firth.data.base import Form, HasWords
from firth.data.defensive import spare_copy
from firth.data.sparse import SparseRows
from firth.data.tokens import Tokens
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import UnknownWordError
from firth.settings import Counting
from firth.storage.folder import Folder

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WINDOW, DOCUMENTS = "window", "documents"
OFFSETS = {WINDOW: None, "before": -1, "after": 1}


class Block(NamedTuple):
    """One kind of context. `offset` is its place beside the word, or None for a whole window."""

    cells: SparseRows
    contexts: Vocabulary
    offset: int | None = None


@dataclass
class StoredCounts:
    """The cells of `Counts`, and what a merge needs beside them.

    Attributes:
        of_windows: Whether these are words near words in a text, and not documents or a matrix.
        symmetric: Whether the main block is its own transpose.
        tokens: With `keep_rare`, it gives the text that was counted.
        uncounted: After a merge that was not exact, each word's occurrences that have no pairs.
        fingerprints: A sample of the documents' hashes, by which a merge finds copies.
    """

    blocks: dict[str, Block]
    of_windows: bool
    symmetric: bool
    tokens: Callable[[], Tokens] | None
    uncounted: Array | None
    fingerprints: Array | None = None

    @property
    def main(self) -> Block:
        """The first block: that of the window, or of the documents."""
        return next(iter(self.blocks.values()))

    @property
    def cells(self) -> dict[str, SparseRows]:
        return {name: block.cells for name, block in self.blocks.items()}

    @cached_property
    def sums(self) -> tuple[Array, Array]:
        """Of each row and of each column of the main block."""
        cells, width = self.main.cells, len(self.main.contexts)
        rows = cells.row_sums()
        if self.symmetric:
            return rows, rows
        columns = np.zeros(width)
        for block in cells.blocks:
            np.add.at(columns, block.indices, block.data)
        return rows, columns


class Counts(HasWords):
    """How often each word stands near each context, in float64.

    `firth.count` makes them. `counts[word, context]` is one cell, and `a + b` merges two.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        blocks: dict[str, Block],
        settings: dict[str, Any],
        corpus: dict[str, int],
        tokens: Callable[[], Tokens] | None = None,
        uncounted: Array | None = None,
    ):
        super().__init__(vocabulary, settings, corpus)
        own_words = next(iter(blocks.values())).contexts is vocabulary
        symmetric = own_words and settings.get("sides") == "both"
        of_windows = WINDOW in blocks and bool(corpus)
        self.stored = StoredCounts(blocks, of_windows, symmetric, tokens, uncounted)

    @classmethod
    def from_matrix(
        cls, matrix: Any, words: Iterable[str] | None = None, contexts: Iterable[str] | None = None
    ) -> Self:
        """Copy a matrix or tensor of counts. Rows and columns are numbered if not named."""
        cells = SparseRows.from_matrix(matrix, signed=False)
        rows, columns = Vocabulary.of_matrix(cells.shape, words, contexts)
        return cls(rows, {WINDOW: Block(cells, columns)}, rows.tokenizer.as_dict(), {})

    @property
    def contexts(self) -> list[str]:
        """The labels of the columns of `matrix`."""
        return spare_copy(self, "contexts", self.stored.main.contexts.words)

    @property
    def matrix(self) -> "csr_array[Any]":
        """The window block, as a new copy each time."""
        return self.stored.main.cells.to_scipy()

    def __getitem__(self, pair: tuple[str, str]) -> float:
        word, context = as_pair(pair)
        main = self.stored.main
        return main.cells.cell(self.vocabulary.row(word), main.contexts.row(context))

    def __repr__(self) -> str:
        return f"<firth.Counts: {len(self):,} words, {self.stored.main.cells.nnz:,} cells>"

    def __add__(self, other: "Counts") -> "Counts":
        # Merging is built on this class, so it is reached as any caller would reach it.
        return firth.merge([self, other]) if isinstance(other, Counts) else NotImplemented

    def __radd__(self, other: int) -> "Counts":
        """For `sum`, which starts from 0."""
        return self if isinstance(other, int) and not other else NotImplemented

    def to_torch(self, device: Any = "cpu") -> Any:
        """A copy of `matrix` as a sparse CSR tensor. `from_matrix` takes tensors."""
        return self.stored.main.cells.to_torch(device)

    def one_hot(self, word: str) -> Array:
        """A 1 in the word's place, and 0 in every other word's."""
        vector = np.zeros(len(self))
        vector[self.vocabulary.row(word)] = 1
        return vector

    def bag_of_words(self, text: str | Iterable[str], *, presence: bool = False) -> Array:
        """How often, or whether, each word occurs in a text or a list of tokens."""
        vector = np.zeros(len(self))
        rows, times = self.vocabulary.bag(text)
        vector[rows] = 1 if presence else times
        return vector

    def _add_to(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        contents |= saved_form.spelling_contents(self.vocabulary.spellings)
        if self.stored.tokens is not None:
            contents |= saved_form.token_contents(self.stored.tokens())
        if self.stored.uncounted is not None:
            contents["uncounted"] = self.stored.uncounted
        if self.stored.fingerprints is not None:
            manifest["fingerprints"] = len(self.stored.fingerprints)
            contents["fingerprints"] = self.stored.fingerprints
        if self.stored.symmetric:
            contents["sums"] = self.stored.sums[0]
        manifest["blocks"] = []
        for name, (cells, contexts, offset) in self.stored.blocks.items():
            own = contexts is not self.vocabulary
            entry = {"name": name, "offset": offset, "own_contexts": own, "cells": cells.nnz}
            manifest["blocks"].append(entry)
            contents |= saved_form.count_contents(name, cells, _scale(self.settings, offset))
            if own:
                contents[f"{name}.contexts"] = contexts.words

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        settings: dict[str, Any] = {}
        for key, group in saved_form.COUNTED.items():
            if key in folder.get("settings", dict):
                settings |= folder.settings(group).as_dict()
        blocks = {}
        for entry in folder.get("blocks", list):
            name, contexts = folder.get("name", str, entry), vocabulary
            if folder.get("own_contexts", bool, entry):
                contexts = Vocabulary(folder.strings(f"{name}.contexts"))
            offset = None if entry.get("offset") is None else folder.get("offset", int, entry)
            shape, size = (len(vocabulary), len(contexts)), folder.get("cells", int, entry)
            cells = saved_form.read_counts(folder, name, shape, size, _scale(settings, offset))
            blocks[name] = Block(cells, contexts, offset)
        if not blocks:
            raise folder.damaged("its manifest lists no block of counts")
        corpus, tokens, uncounted = saved_form.read_corpus_statistics(folder), None, None
        if settings.get("keep_rare"):
            tokens = partial(saved_form.read_tokens, folder, vocabulary.tokenizer)
        if "incomplete_words" in corpus:
            uncounted = folder.array("uncounted", np.int64, len(vocabulary))
        counts = cls(vocabulary, blocks, settings, corpus, tokens, uncounted)
        compact = folder.get("format_version", int) >= saved_form.COMPACT_FORMAT
        if counts.stored.symmetric and compact:
            counts.stored.sums = (folder.finite("sums", np.float64, len(vocabulary)),) * 2
        if "fingerprints" in folder.manifest:
            documents = folder.get("fingerprints", int)
            counts.stored.fingerprints = folder.array("fingerprints", np.uint64, documents, 3)
            if not counts.stored.fingerprints[:, 1:].all():
                raise folder.damaged("fingerprints.npy holds a document that cannot be there")
        return counts

    form = Form("counts", _add_to, lambda cls, *saved: cls._read(*saved))


def _scale(settings: dict[str, Any], offset: int | None) -> int:
    """The number that makes a block's counts whole, as far as the settings tell."""
    return Counting.pick(settings).scale if "window" in settings and offset is None else 1


def unpacked(counts: Counts, workers: Workers) -> Counts:
    """The counts in a form that suits several passes. Those from a folder stay packed there."""
    held = counts.stored.cells
    cells = {name: each.for_random_access(workers) for name, each in held.items()}
    return counts if all(cells[name] is held[name] for name in held) else holding(counts, cells)


def holding(counts: Counts, cells: dict[str, SparseRows]) -> Counts:
    """The same counts, with their cells in another form."""
    held = counts.stored
    blocks = {name: block._replace(cells=cells[name]) for name, block in held.blocks.items()}
    parts = counts.settings, counts.corpus, held.tokens, held.uncounted
    (other := Counts(counts.vocabulary, blocks, *parts)).stored.fingerprints = held.fingerprints
    return other


def counts_of_words(
    vocabulary: Vocabulary,
    cells: dict[str, SparseRows],
    settings: dict[str, Any],
    corpus: dict[str, int],
    tokens: Tokens | None = None,
) -> Counts:
    """Counts whose contexts are the words themselves."""
    blocks = {name: Block(each, vocabulary, OFFSETS[name]) for name, each in cells.items()}
    return Counts(vocabulary, blocks, settings, corpus, None if tokens is None else lambda: tokens)


def as_pair(key: object) -> tuple[str, str]:
    if not isinstance(key, tuple) or len(key) != 2:
        raise UnknownWordError(f'Ask for a word and a context, as in ["milk", "drinks"]: {key!r}.')
    return key
