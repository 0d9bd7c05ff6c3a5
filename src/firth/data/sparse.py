"""A sparse matrix held as blocks of rows, the unit of work for every stage."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from firth.engines import tensors
from firth.engines.arrays import Array, balanced_spans, frozen, offsets_of
from firth.engines.budget import Budget
from firth.engines.spool import Spool
from firth.engines.threads import Workers
from firth.errors import InputError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Small enough for a block's temporaries to stay in cache and for threads to share the work evenly.
CELLS_PER_BLOCK = 1 << 18
WHOLE = np.uint32


class RowBlock(NamedTuple):
    """Consecutive rows in CSR form: int64 `indptr` from 0, int32 `indices`, and `data`."""

    start: int
    indptr: Array
    indices: Array
    data: Array

    @classmethod
    def of(cls, start: int, indptr: Array, indices: Array, data: Array) -> Self:
        return cls(start, frozen(indptr), frozen(indices), frozen(data))

    @property
    def stop(self) -> int:
        return self.start + len(self.indptr) - 1

    @property
    def rows(self) -> slice:
        return slice(self.start, self.stop)

    def part(self, rows: slice) -> "RowBlock":
        """Some of these rows, counted from the block's first, without copying their cells."""
        indptr = self.indptr[rows.start : rows.stop + 1]
        cells = slice(indptr[0], indptr[-1])
        return RowBlock.of(
            self.start + rows.start, indptr - indptr[0], self.indices[cells], self.data[cells]
        )

    def split(self) -> "list[RowBlock]":
        return [self.part(rows) for rows in balanced_spans(self.indptr, CELLS_PER_BLOCK)]

    def is_canonical(self, width: int) -> bool:
        """Whether each row's columns rise, with no repeats, and lie within the matrix."""
        indptr, indices = self.indptr, self.indices
        lengths = np.diff(indptr)
        if indptr[0] or not indptr[-1] == len(indices) == len(self.data) or (lengths < 0).any():
            return False
        firsts, lasts = indptr[:-1][lengths > 0], indptr[1:][lengths > 0] - 1
        rises = indices[1:] > indices[:-1]
        rises[lasts[:-1]] = True
        return bool(rises.all() and (indices[firsts] >= 0).all() and (indices[lasts] < width).all())

    def sorted(self) -> "RowBlock":
        """The same cells, with each row's columns in order."""
        order = np.lexsort((self.indices, np.repeat(self.indptr[:-1], np.diff(self.indptr))))
        return RowBlock.of(self.start, self.indptr, self.indices[order], self.data[order])

    def per_cell(self, of_rows: Array) -> Array:
        """Spread a value for each row of the whole matrix over this block's cells."""
        return np.repeat(of_rows[self.rows], np.diff(self.indptr))

    def row_sums(self, of_cells: Array) -> Array:
        """Add up a value for each cell by row."""
        sums, filled = np.zeros(len(self.indptr) - 1), np.flatnonzero(np.diff(self.indptr))
        wide = np.uint64 if of_cells.dtype == WHOLE else None
        sums[filled] = np.add.reduceat(of_cells, self.indptr[filled], dtype=wide)
        return sums

    def row_squares(self) -> Array:
        return self.row_sums(np.square(self.data, dtype=np.float64))

    def holding(self, data: Array) -> "RowBlock":
        """The same cells with other values."""
        return RowBlock.of(self.start, self.indptr, self.indices, data)

    def only(self, wanted: Array | None) -> "RowBlock":
        """With no cells in the rows that a mask over the whole matrix's rows leaves out."""
        if wanted is None or wanted[self.rows].all():
            return self
        lengths = np.diff(self.indptr) * wanted[self.rows]
        indptr = offsets_of(lengths)
        cells = np.arange(indptr[-1]) + np.repeat((self.indptr - indptr)[:-1], lengths)
        return RowBlock.of(self.start, indptr, self.indices.take(cells), self.data.take(cells))

    def over(self, scale: int) -> "RowBlock":
        """A copy of counts that are given times `scale`, in the form that `SparseRows` holds.

        A scale of 0 says that they are not whole numbers, and are given as they are.
        """
        fits = scale and self.data.max(initial=0) < 2**32
        data = self.data.astype(WHOLE) if fits else self.data / (scale or 1)
        return RowBlock.of(self.start, self.indptr, self.indices.copy(), data)

    def where(self, cells: Array, data: Array) -> "RowBlock":
        """Only the cells at these ascending positions, holding `data`."""
        return RowBlock.of(
            self.start, np.searchsorted(cells, self.indptr), self.indices.take(cells), data
        )


def end_to_end(blocks: Sequence[RowBlock]) -> RowBlock:
    """A copy of consecutive blocks as one."""
    indptr = offsets_of(np.concatenate([np.diff(block.indptr) for block in blocks]))
    indices, data = (np.concatenate([block[at] for block in blocks]) for at in (2, 3))
    return RowBlock.of(blocks[0].start, indptr, indices, data)


def side_by_side(blocks: Sequence[RowBlock], widths: Sequence[int]) -> RowBlock:
    """Blocks of the same rows as one, each block's columns after those of the one before."""
    if len(blocks) == 1:
        return blocks[0]
    lengths = np.stack([np.diff(block.indptr) for block in blocks], axis=1)
    numbers = np.arange(len(blocks), dtype=np.min_scalar_type(len(blocks)))
    owners = np.repeat(np.tile(numbers, len(lengths)), lengths.ravel())
    indices, data = np.empty(len(owners), np.int32), np.empty(len(owners), blocks[0].data.dtype)
    for number, block in enumerate(blocks):
        own = owners == number
        indices[own], data[own] = block.indices + np.int32(sum(widths[:number])), block.data
    return RowBlock.of(blocks[0].start, offsets_of(lengths.sum(axis=1)), indices, data)


class SparseRows:
    """Row blocks that together cover a matrix, or a band of it. No result depends on their cuts.

    Kernels check no bounds and search rows by column, so no block is given out until it is known
    to be canonical. `check` vets cells that came from disk, and must test that too. A block is
    checked when it is first used, so that asking for one row reads one row.

    With a `scale`, a block may hold its values times that as `WHOLE` numbers, which saves a third
    of its memory. They are given out in float64, except by `held` and `held_band`.
    """

    def __init__(
        self,
        shape: tuple[int, int],
        blocks: Sequence[RowBlock],
        check: Callable[[RowBlock], object] | None = None,
        scale: int = 0,
    ):
        self.shape, self.scale = shape, scale
        self.nnz = sum(int(block.indptr[-1]) for block in blocks)
        self._blocks = list(blocks)
        self._starts = [block.start for block in blocks]
        self._check, self._unchecked = check or partial(_verify, shape[1]), set(range(len(blocks)))

    @classmethod
    def from_matrix(cls, matrix: Any, *, signed: bool) -> Self:
        """Copy a user's dense or sparse matrix, dropping zeros and refusing what is not a count."""
        from scipy import sparse

        if tensors.is_tensor(matrix):
            matrix = tensors.to_scipy(matrix)
        try:
            source: Any = matrix if sparse.issparse(matrix) else np.asarray(matrix)
            if source.ndim != 2 or source.dtype.kind not in "biuf":
                raise ValueError(f"it has shape {source.shape} and holds {source.dtype}")
            csr = sparse.csr_array(source.astype(np.float64))
            csr.check_format()
        except ValueError as error:
            raise InputError(
                f"Expected counts, a table or a two-dimensional matrix of numbers, but {error}."
            ) from error
        bad = ~np.isfinite(csr.data) if signed else ~np.isfinite(csr.data) | (csr.data < 0)
        if bad.any():
            at = int(bad.argmax())
            row = np.searchsorted(csr.indptr, at, side="right") - 1
            raise InputError(
                f"The matrix holds {csr.data[at]} at row {row}, column {csr.indices[at]}. "
                f"Its cells must be finite{'' if signed else ' and not negative'}."
            )
        csr.sum_duplicates()
        csr.eliminate_zeros()
        if not csr.nnz:
            raise InputError("The matrix has no cell other than zero.")
        whole = RowBlock(0, csr.indptr.astype(np.int64), csr.indices.astype(np.int32), csr.data)
        return cls((int(csr.shape[0]), int(csr.shape[1])), whole.split())

    @staticmethod
    def trusted(shape: tuple[int, int], blocks: Sequence[RowBlock], scale: int = 0) -> "SparseRows":
        """Of blocks that Firth's own stages made. The tests check that those are canonical."""
        matrix = SparseRows(shape, blocks, scale=scale)
        matrix._unchecked.clear()
        return matrix

    @staticmethod
    def empty(shape: tuple[int, int], scale: int) -> "SparseRows":
        indptr, cells = np.zeros(shape[0] + 1, np.int64), np.zeros(0, np.int32)
        return SparseRows.trusted(shape, [RowBlock.of(0, indptr, cells, cells.view(WHOLE))], scale)

    def only(self, rows: slice) -> "SparseRows":
        """A band of this matrix, which can be asked for no other rows."""
        return SparseRows.trusted(self.shape, self._parts(rows), self.scale)

    @staticmethod
    def spooled(
        shape: tuple[int, int], blocks: Iterable[RowBlock], budget: Budget, scale: int = 0
    ) -> "SparseRows":
        """Take blocks as they come, through a `RowSpool`."""
        spool = RowSpool(budget)
        for block in blocks:
            spool.append(block)
        return spool.matrix(shape, scale)

    @property
    def blocks(self) -> Sequence[RowBlock]:
        if self.scale:
            return LazyBlocks(lambda at: self._valued(self._checked(at)), len(self._blocks))
        return self.held()

    def held(self) -> Sequence[RowBlock]:
        """The blocks as they are held."""
        return [self._checked(at) for at in range(len(self._blocks))]

    def divisor(self, block: RowBlock) -> int:
        """What the values of a block, as it is held, must be divided by."""
        return self.scale if self.scale and block.data.dtype == WHOLE else 1

    def _valued(self, block: RowBlock) -> RowBlock:
        scaled = self.scale and block.data.dtype == WHOLE
        return block.holding(block.data / self.scale) if scaled else block

    def _checked(self, at: int) -> RowBlock:
        if at in self._unchecked:
            self._check(self._blocks[at])
            self._unchecked.discard(at)
        return self._blocks[at]

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from release 0.1 has only the shape and the blocks."""
        blocks = [RowBlock.of(*each) for each in state["_blocks"]]
        SparseRows.__init__(self, state["shape"], blocks, scale=state.get("scale", 0))

    def for_random_access(self, workers: Workers) -> "SparseRows":
        """The same cells, in a form whose rows can be taken in any order at no further cost."""
        return self

    def preparing_random_access(self, workers: Workers) -> AbstractContextManager[None]:
        """Within this, any work that `for_random_access` needs is started beside other work."""
        return nullcontext()

    def bands(self) -> list[slice]:
        """Runs of rows that are each a task of the usual size, and lie within one block."""
        return [
            slice(block.start + rows.start, block.start + rows.stop)
            for block in self._blocks
            for rows in balanced_spans(block.indptr, CELLS_PER_BLOCK)
        ]

    def parts(self, rows: slice) -> list[RowBlock]:
        """The blocks, cut down to these rows."""
        return list(map(self._valued, self._parts(rows)))

    def _parts(self, rows: slice) -> list[RowBlock]:
        first, stop = (
            bisect_right(self._starts, rows.start) - 1,
            bisect_left(self._starts, rows.stop),
        )
        return [
            block.part(slice(max(rows.start - block.start, 0), rows.stop - block.start))
            for block in map(self._checked, range(first, stop))
        ]

    def band(self, rows: slice, wanted: Array | None = None) -> RowBlock:
        """These rows as one block, with no cells in those that the mask `wanted` leaves out."""
        return self._valued(self.held_band(rows, wanted))

    def held_band(self, rows: slice, wanted: Array | None = None) -> RowBlock:
        """The same, in whole numbers if it is held so. It is copied only from several blocks."""
        parts = [part.only(wanted) for part in self._parts(rows)]
        if len(parts) == 1:
            return parts[0]
        if len({part.data.dtype for part in parts}) > 1:
            parts = list(map(self._valued, parts))
        return end_to_end(parts)

    def row(self, row: int) -> RowBlock:
        block = self._blocks[at := bisect_right(self._starts, row) - 1]
        single = block.part(slice(row - block.start, row - block.start + 1))
        if at in self._unchecked:
            self._check(single)
        return self._valued(single)

    def cell(self, row: int, column: int, missing: float = 0.0) -> float:
        cells = self.row(row)
        at = np.searchsorted(cells.indices, column)
        stored = at < len(cells.indices) and cells.indices[at] == column
        return float(cells.data[at]) if stored else missing

    def dense_row(self, row: int) -> Array:
        cells, dense = self.row(row), np.zeros(self.shape[1])
        dense[cells.indices] = cells.data
        return dense

    def column(self, column: int) -> tuple[Array, Array]:
        """The rows and values of one column's cells. Finding them reads every index."""
        rows, values = [], []
        for block in self.blocks:
            cells = np.flatnonzero(block.indices == column)
            rows.append(block.start + np.searchsorted(block.indptr, cells, side="right") - 1)
            values.append(block.data[cells])
        return np.concatenate(rows), np.concatenate(values)

    def row_lengths(self) -> Array:
        return np.concatenate([np.diff(block.indptr) for block in self._blocks])

    def row_sums(self) -> Array:
        return np.concatenate(
            [each.row_sums(each.data) / self.divisor(each) for each in self.held()]
        )

    def column_norms(self) -> Array:
        """The Euclidean length of each column."""
        squares = np.zeros(self.shape[1])
        for block in self.blocks:
            np.add.at(squares, block.indices, np.square(block.data, dtype=np.float64))
        return np.sqrt(squares)

    def to_scipy(self) -> "csr_array[Any]":
        """An independent copy."""
        from scipy.sparse import csr_array

        index = np.int32 if self.nnz < 2**31 else np.int64
        blocks = list(self.held())
        data = np.concatenate([self._valued(block).data for block in blocks])
        indices = np.concatenate([block.indices for block in blocks], dtype=index)
        indptr = offsets_of(self.row_lengths()).astype(index)
        return csr_array((data, indices, indptr), shape=self.shape)

    def to_torch(self, device: Any = "cpu") -> Any:
        """An independent copy, as a sparse CSR tensor."""
        return tensors.from_scipy(self.to_scipy(), tensors.find_device(device))


class RowSpool:
    """Gathers the blocks that Firth's own stages make, and spills those that a `Spool` would."""

    def __init__(self, budget: Budget):
        self._indices, self._data = Spool(budget), Spool(budget)
        self._heads: list[tuple[int, Array]] = []

    def append(self, block: RowBlock) -> None:
        self._indices.append(block.indices)
        self._data.append(block.data)
        self._heads.append((block.start, block.indptr))

    def matrix(self, shape: tuple[int, int], scale: int = 0) -> SparseRows:
        parts = zip(self._heads, self._indices.parts(), self._data.parts(), strict=True)
        blocks = [RowBlock.of(*head, *cells) for head, *cells in parts]
        return SparseRows.trusted(shape, blocks, scale)


class LazyBlocks(Sequence[RowBlock]):
    """Blocks that are made as they are taken, so that a pass holds one at a time."""

    def __init__(self, make: Callable[[int], RowBlock], size: int):
        self._make, self._places = make, range(size)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, at: Any) -> Any:
        places = self._places[at]
        if isinstance(at, slice):
            return LazyBlocks(lambda place: self._make(places[place]), len(places))
        return self._make(places)


def _verify(width: int, block: RowBlock) -> None:
    if not block.is_canonical(width):
        raise ValueError("A row's columns must rise, and lie within the matrix.")
