"""How often each word occurs in each document: enough for BM25, and to index them afresh."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.sparse import SparseRows
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.storage.folder import Folder


class Postings(NamedTuple):
    """A row of `counts` for every word that was seen, pruned or not.

    Attributes:
        vocabulary: Gives those words, when they are first needed.
        lengths: The number of tokens of each document.
    """

    vocabulary: Callable[[], Vocabulary]
    counts: SparseRows
    lengths: Array

    @classmethod
    def of(cls, vocabulary: Vocabulary, counts: SparseRows) -> Self:
        lengths = np.zeros(counts.shape[1])
        for block in counts.blocks:
            np.add.at(lengths, block.indices, block.data.astype(np.float64, copy=False))
        return cls(lambda: vocabulary, counts, lengths)

    def add_to(
        self, manifest: dict[str, Any], contents: saved_form.Contents, own: Vocabulary
    ) -> None:
        blocks = [b.holding(b.data.astype(np.float32, copy=False)) for b in self.counts.blocks]
        manifest["postings"] = self.counts.shape[0]
        contents |= saved_form.cell_contents("postings", SparseRows(self.counts.shape, blocks))
        contents["postings.lengths"] = self.lengths
        if self.vocabulary().words != own.words:
            contents |= saved_form.word_contents("postings.words", self.vocabulary())

    @classmethod
    def read(cls, folder: Folder, own: Vocabulary, documents: int) -> Self | None:
        """`own` is the vocabulary of the index. One of format 1 has no postings."""
        if "postings" not in folder.manifest:
            return None
        size = folder.get("postings", int) if folder.has("postings.words.json") else len(own)

        @cache
        def vocabulary() -> Vocabulary:
            if not folder.has("postings.words.json"):
                return own
            words, keys = saved_form.read_words(folder, "postings.words", size, own.tokenizer)
            return Vocabulary(words, None, own.tokenizer, keys=keys)

        counts = saved_form.read_cells(folder, "postings", (size, documents), np.float32)
        return cls(vocabulary, counts, folder.finite("postings.lengths", np.float64, documents))
