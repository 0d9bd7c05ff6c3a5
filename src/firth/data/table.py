"""Reweighted counts: the matrix that the SVD compresses."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.base import Form, HasWords, read_held
from firth.data.counts import WINDOW, Counts, as_pair
from firth.data.defensive import spare_copy
from firth.data.sparse import SparseRows
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.top import best
from firth.errors import InputError
from firth.results.contract import Answers
from firth.results.rows import Neighbour
from firth.storage.folder import Folder

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Squares and products of cells must stay within float32.
_SMALLEST, _LARGEST = 1e-12, 1e12

# The labels and the offset of each block of columns, from left to right.
ColumnBlocks = dict[str, tuple[Vocabulary, int | None]]


class Marginals(NamedTuple):
    """All that is needed, beside a row of counts, to reweight that row.

    `rows` and `columns` each have two lines: the subsampling weight, and the factor that turns a
    weighted count into the ratio inside PMI.
    """

    rows: Array
    columns: Array


class Origin(NamedTuple):
    """The counts behind a table, with the marginals of each block."""

    counts: Counts
    marginals: dict[str, Marginals]

    def add_to(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        Counts.form.write(self.counts, manifest, contents)
        for name, marginals in self.marginals.items():
            contents |= {f"{name}.rows": marginals.rows, f"{name}.columns": marginals.columns}

    @classmethod
    def read(cls, folder: Folder, vocabulary: Vocabulary) -> Self | None:
        if "blocks" not in folder.manifest:
            return None
        counts = read_held(Counts, folder, vocabulary)
        marginals = {
            name: Marginals(
                folder.finite(f"{name}.rows", np.float64, 2, len(vocabulary)),
                folder.finite(f"{name}.columns", np.float64, 2, len(block.contexts)),
            )
            for name, block in counts.stored.blocks.items()
        }
        if any(each.min(initial=0) < 0 for pair in marginals.values() for each in pair):
            raise folder.damaged("its marginals hold a negative number")
        return cls(counts, marginals)


class StoredTable(NamedTuple):
    """The cells of a `Table`, the labels of its columns, and the counts behind it if it has any."""

    cells: SparseRows
    columns: ColumnBlocks
    origin: Origin | None


class Table(HasWords):
    """Reweighted counts: a float32 row for each word, and a column for each context.

    `firth.ppmi` makes one. `table[word, context]` is one cell.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        cells: SparseRows,
        columns: ColumnBlocks,
        settings: dict[str, Any],
        corpus: dict[str, int],
        origin: Origin | None,
    ):
        super().__init__(vocabulary, settings, corpus)
        self.stored = StoredTable(cells, columns, origin)

    @classmethod
    def from_matrix(
        cls, matrix: Any, words: Iterable[str] | None = None, contexts: Iterable[str] | None = None
    ) -> Self:
        """Copy a dense or sparse matrix that is already weighted; cells may be negative."""
        cells = SparseRows.from_matrix(matrix, signed=True)
        rows, columns = Vocabulary.of_matrix(cells.shape, words, contexts)
        settings = rows.tokenizer.as_dict()
        return cls(rows, single_precision(cells), {WINDOW: (columns, None)}, settings, {}, None)

    @property
    def contexts(self) -> list[str]:
        """The label of each column."""
        return spare_copy(self, "contexts", self._contexts)

    @property
    def offsets(self) -> list[int | None]:
        """Each column's place beside the word, or None for the window."""
        return spare_copy(self, "offsets", self._offsets)

    @cached_property
    def _contexts(self) -> list[str]:
        return [context for labels, _ in self.stored.columns.values() for context in labels.words]

    @cached_property
    def _offsets(self) -> list[int | None]:
        return [offset for labels, offset in self.stored.columns.values() for _ in labels.words]

    @property
    def matrix(self) -> "csr_array[Any]":
        """The stored cells, as a new copy each time."""
        return self.stored.cells.to_scipy()

    def __getitem__(self, pair: tuple[str, str]) -> float:
        word, context = as_pair(pair)
        labels, _ = next(iter(self.stored.columns.values()))
        unseen = -np.inf if self.settings.get("measure") == "pmi" else 0.0
        return self.stored.cells.cell(self.vocabulary.row(word), labels.row(context), unseen)

    def __repr__(self) -> str:
        size = f"{len(self):,} words, {self.stored.cells.shape[1]:,} contexts"
        return f"<firth.Table: {size}, {self.stored.cells.nnz:,} cells>"

    def to_torch(self, device: Any = "cpu") -> Any:
        """A copy of `matrix` as a sparse CSR tensor. `from_matrix` takes tensors."""
        return self.stored.cells.to_torch(device)

    def similar(self, word: str, n: int = 10) -> list[Neighbour]:
        """The n words whose uncompressed rows are nearest to this word's, by cosine."""
        row, cells, lengths = self.vocabulary.row(word), self.stored.cells, self._lengths
        if not lengths[row]:
            raise self.vocabulary.no_contexts(row)
        query = cells.dense_row(row) / lengths[row]
        dots = np.concatenate([b.row_sums(b.data * query.take(b.indices)) for b in cells.blocks])
        cosines = np.divide(dots, lengths, out=np.full(len(self), -np.inf), where=lengths > 0)
        cosines[row] = -np.inf
        words = self.vocabulary.words
        return Answers(Neighbour(words[at], min(cos, 1.0)) for at, cos in best(cosines, n))

    @cached_property
    def _lengths(self) -> Array:
        squares = [block.row_squares() for block in self.stored.cells.blocks]
        return np.asarray(np.sqrt(np.concatenate(squares)))

    def _add_to(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        manifest["cells"] = self.stored.cells.nnz
        contents |= saved_form.cell_contents("table", self.stored.cells)
        if self.stored.origin:
            self.stored.origin.add_to(manifest, contents)
        else:
            contents["table.contexts"] = self.contexts

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        origin, settings = Origin.read(folder, vocabulary), saved_form.read_settings(folder)
        columns: ColumnBlocks = (
            columns_of(origin.counts, settings)
            if origin
            else {WINDOW: (Vocabulary(folder.strings("table.contexts")), None)}
        )
        shape = len(vocabulary), sum(len(labels) for labels, _ in columns.values())
        cells = saved_form.read_cells(folder, "table", shape, np.float32, signed=True)
        corpus = saved_form.read_corpus_statistics(folder)
        return cls(vocabulary, cells, columns, settings, corpus, origin)

    form = Form("table", _add_to, lambda cls, *saved: cls._read(*saved))


def table_of_counts(
    counts: Counts, cells: SparseRows, settings: dict[str, Any], origin: Origin | None
) -> Table:
    """The table whose `cells` are these counts, reweighted as the `settings` say."""
    recorded, columns = counts.settings | settings, columns_of(counts, settings)
    return Table(counts.vocabulary, cells, columns, recorded, counts.corpus, origin)


def columns_of(counts: Counts, settings: dict[str, Any]) -> ColumnBlocks:
    """The blocks of the counts that a table with these settings has."""
    return {
        name: (block.contexts, block.offset)
        for name, block in counts.stored.blocks.items()
        if block is counts.stored.main or settings.get("adjacent_weight")
    }


def single_precision(cells: SparseRows) -> SparseRows:
    largest = max(float(np.abs(block.data).max(initial=0)) for block in cells.blocks)
    if not _SMALLEST < largest < _LARGEST:
        raise InputError(
            f"The matrix's largest cell is {largest:g}, and Firth works in single precision. "
            f"Scale it to between {_SMALLEST:g} and {_LARGEST:g}."
        )
    blocks = [block.holding(block.data.astype(np.float32)) for block in cells.blocks]
    return SparseRows(cells.shape, blocks)
