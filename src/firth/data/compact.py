"""Counts in about two bytes a cell, with no loss, in blocks of rows that are read one at a time.

A block holds the gaps between each row's columns, and then the values: as whole multiples of one
over a scale if that is exact, and otherwise as their 64 bits. Each of the two is cut into planes
of bytes, the lowest first. `_HEAD` and the planes make one Zstandard frame, with a checksum. A file
has the frames end to end, then where each ends among the rows and in the file, and then their
number. All those are little-endian integers of 64 bits.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, cast

import numpy as np

from firth.data.sparse import WHOLE, LazyBlocks, RowBlock, SparseRows
from firth.engines.arrays import Array, balanced_spans, offsets_of, spans
from firth.engines.budget import Budget
from firth.engines.spool import ByteSpool
from firth.engines.threads import Workers
from firth.errors import StorageError
from firth.storage.compression import zstandard

# A query unpacks one block in about a millisecond.
_CELLS_PER_BLOCK = 1 << 17
_BLOCKS_KEPT, _PACKERS, _BYTES_PER_COPY = 4, 4, 1 << 22
_NO_CELLS = np.zeros(0, np.int32)

# The scale, or 0 for values that are stored as bits; and the planes of gaps and of values.
_HEAD = struct.Struct("<IBB")
_MOST_GAP_PLANES, _MOST_VALUE_PLANES = 4, 8


def packed(cells: SparseRows, scale: int) -> Iterator[Any]:
    """The parts of the file."""
    if isinstance(cells, _JoinedFrames):
        return cells.file_parts()

    def parts() -> Iterator[bytes]:
        ends: list[tuple[int, int]] = []
        with Workers(_PACKERS) as workers:
            for stop, frame in frames_of(cells, scale, workers):
                ends.append((stop, len(frame)))
                yield frame
        yield _tail(ends)

    return parts()


def frames_of(cells: SparseRows, scale: int, workers: Workers) -> Iterator[tuple[int, bytes]]:
    """The row at which each frame ends, and its bytes. Threads do not affect where they end."""
    first, band = cells.bands()[0].start, cells.held_band if cells.scale == scale else cells.band
    runs = balanced_spans(offsets_of(cells.row_lengths()), _CELLS_PER_BLOCK)
    bands = (slice(first + run.start, first + run.stop) for run in runs)
    return workers.stream(lambda rows: (rows.stop, _pack(band(rows), scale)), bands)


def _tail(frames: list[tuple[int, int]]) -> bytes:
    """What follows frames that end at these rows, and have these sizes."""
    ends = np.array(frames)
    ends[:, 1] = ends[:, 1].cumsum()
    return np.append(ends, len(frames)).astype("<i8").tobytes()


def _pack(block: RowBlock, scale: int) -> bytes:
    gaps, firsts = block.indices.astype(np.uint32), _firsts(block.indptr)
    gaps[1:] -= block.indices[:-1].view(np.uint32)
    gaps[firsts] = block.indices[firsts]
    values = _whole_numbers(block.data, scale)
    if values is None:
        values, scale = np.ascontiguousarray(block.data).view(np.uint64), 0
    planes, zstd = (_planes(gaps), _planes(values)), zstandard()
    names = zstd.CompressionParameter
    # The planes hold few long repeats, so little time goes into looking for any.
    options = {names.compression_level: 1, names.hash_log: 6, names.min_match: 7}
    packer = zstd.ZstdCompressor(options=options | {names.checksum_flag: 1})
    parts = [_HEAD.pack(scale, *map(len, planes)), *planes[0], *planes[1]]
    return b"".join(
        [*(packer.compress(part, packer.FLUSH_BLOCK) for part in parts), packer.flush()]
    )


def _whole_numbers(values: Array, scale: int) -> Array | None:
    """The values times the scale, unless dividing by it would fail to give each back."""
    if values.dtype == WHOLE:
        return values
    if not scale or (largest := float(values.max(initial=0)) * scale) >= 2**53:
        return None
    scaled = values * scale
    whole = np.rint(scaled, out=scaled).astype(np.int32 if largest < 2**30 else np.int64)
    return whole if np.array_equal(np.divide(scaled, scale, out=scaled), values) else None


def _planes(numbers: Array) -> list[Array]:
    size = max(-(-int(numbers.max(initial=0)).bit_length() // 8), 1)
    return [(numbers >> 8 * at if at else numbers).astype(np.uint8) for at in range(size)]


def _joined(planes: Array, dtype: Any) -> Array:
    numbers: Array = planes[-1].astype(dtype)
    for plane in planes[-2::-1]:
        numbers <<= 8
        numbers |= plane
    return numbers


def _firsts(indptr: Array) -> Array:
    """The place of the first cell of each row that has any."""
    return np.asarray(indptr[:-1][indptr[1:] > indptr[:-1]])


class CompactRows(SparseRows):
    """Cells that stay packed. Each use of a block unpacks it and passes it to `check`.

    `damaged` gives the error for a file that cannot be what it should.
    """

    def __init__(
        self,
        shape: tuple[int, int],
        indptr: Array,
        content: Any,
        scale: int,
        check: Callable[[RowBlock], object],
        damaged: Callable[[], Exception],
    ):
        self._content, self._damaged = memoryview(content), damaged
        rows, self._offsets = self._read_ends(shape[0])
        outlines = [
            RowBlock(start, indptr[start : stop + 1] - indptr[start], _NO_CELLS, _NO_CELLS)
            for start, stop in pairwise(rows)
        ]
        super().__init__(shape, outlines, check, scale)
        self._unpacked = lru_cache(_BLOCKS_KEPT)(self._unpack)

    def held(self) -> Sequence[RowBlock]:
        return LazyBlocks(self._unpacked, len(self._blocks))

    def row(self, row: int) -> RowBlock:
        return self.band(slice(row, row + 1))

    def for_random_access(self, workers: Workers) -> SparseRows:
        if (finish := vars(self).pop("_prepared", None)) is not None:
            return cast(SparseRows, finish())
        blocks = workers.stream(self._unpack, range(len(self._blocks)))
        return SparseRows.spooled(self.shape, blocks, workers.budget, self.scale)

    @contextmanager
    def preparing_random_access(self, workers: Workers) -> Iterator[None]:
        blocks = map(self._unpack, range(len(self._blocks)))
        unpack = partial(SparseRows.spooled, self.shape, blocks, workers.budget, self.scale)
        self._prepared = workers.start(unpack)
        try:
            yield
        finally:
            vars(self).pop("_prepared", None)

    def _checked(self, at: int) -> RowBlock:
        return self._unpacked(at)

    def _read_ends(self, rows: int) -> list[list[int]]:
        """Where the blocks start and end: among the rows, and in the file."""
        start = len(self._content) - 8 * (2 * int.from_bytes(self._content[-8:], "little") + 1)
        if start <= 0:
            raise self._damaged()
        ends = np.append([0, 0], np.frombuffer(self._content[start:-8], "<i8")).reshape(-1, 2)
        if not (np.diff(ends, axis=0) > 0).all() or ends[-1].tolist() != [rows, start]:
            raise self._damaged()
        return list(ends.T.tolist())

    def _unpack(self, at: int) -> RowBlock:
        start, indptr, *_ = self._blocks[at]
        scale, of_gaps, of_values = self._planes_of(at, int(indptr[-1]))
        gaps, firsts = _joined(of_gaps, np.int32), _firsts(indptr)
        if len(firsts):
            # With each row's first gap counted from the last column before it, one sum serves all.
            gaps[firsts[1:]] -= np.add.reduceat(gaps, firsts, dtype=np.int32)[:-1]
        if scale and scale == self.scale and len(of_values) <= np.dtype(WHOLE).itemsize:
            values = _joined(of_values, WHOLE)
        else:
            numbers = _joined(of_values, np.int64)
            values = numbers / scale if scale else numbers.view(np.float64)
        self._check(block := RowBlock.of(start, indptr, np.cumsum(gaps, out=gaps), values))
        return block

    def _planes_of(self, at: int, cells: int) -> tuple[int, Array, Array]:
        """A block's scale, its planes of gaps, and its planes of values."""
        zstd, frame = zstandard(), self._content[self._offsets[at] : self._offsets[at + 1]]
        most = _HEAD.size + (_MOST_GAP_PLANES + _MOST_VALUE_PLANES) * cells
        try:
            content = (reader := zstd.ZstdDecompressor()).decompress(frame, most + 1)
            scale, gaps, values = _HEAD.unpack_from(content)
            planes = np.frombuffer(content, np.uint8)[_HEAD.size :].reshape(gaps + values, cells)
        except (zstd.ZstdError, struct.error, ValueError, OverflowError) as error:
            raise self._damaged() from error
        if not (reader.eof and 0 < gaps <= _MOST_GAP_PLANES and 0 < values <= _MOST_VALUE_PLANES):
            raise self._damaged()
        return scale, planes[:gaps], planes[gaps:]


class FrameSpool:
    """Gathers, in a temporary file, the frames that other machines packed."""

    def __init__(self, budget: Budget):
        self._file, self._frames = ByteSpool(budget), list[tuple[int, int]]()
        self._lengths: list[Array] = []

    def append(self, row_lengths: Array, frames: list[tuple[int, Array]]) -> None:
        self._lengths.append(row_lengths)
        for stop, frame in frames:
            self._file.write(frame)
            self._frames.append((stop, len(frame)))

    def matrix(self, shape: tuple[int, int], scale: int) -> SparseRows:
        self._file.write(_tail(self._frames))
        indptr = offsets_of(np.concatenate(self._lengths))
        damaged = partial(StorageError, "A temporary file of counts is damaged.")
        return _JoinedFrames(shape, indptr, self._file.whole(), scale, len, damaged)


class _JoinedFrames(CompactRows):
    """Saving these only copies their bytes."""

    def file_parts(self) -> Iterator[memoryview]:
        return (self._content[part] for part in spans(len(self._content), _BYTES_PER_COPY))
