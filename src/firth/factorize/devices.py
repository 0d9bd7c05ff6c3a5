"""The large products on a PyTorch device. Cells that it has no room for pass through it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from firth.data.core_basis import widened
from firth.data.sparse import RowBlock, SparseRows, end_to_end
from firth.engines import tensors
from firth.engines.arrays import Array, balanced_spans, offsets_of, spans
from firth.engines.budget import spell_size
from firth.engines.tensors import torch
from firth.engines.threads import Workers
from firth.errors import SettingError
from firth.factorize.basis import Basis
from firth.factorize.multiplier import Multiplier, Projector
from firth.factorize.operator import LinearMap, Operator
from firth.kernels.products import PANEL

_CELLS_PER_BAND, _BYTES_PER_CELL = 1 << 22, 8
# Room for the bands that are on their way, and for the library's own work.
_WORKSPACE = 8 * _CELLS_PER_BAND * _BYTES_PER_CELL


class Device(Multiplier):
    def __init__(self, name: Any, workers: Workers):
        super().__init__(workers)
        self._device, self._needed = tensors.find_device(name), _WORKSPACE
        if self._device.type != "cpu":
            self.chunk = 1 << 15

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with tensors.set_up(self._device, self.workers.threads):
            try:
                yield
            except torch().OutOfMemoryError as error:
                raise self._too_small("ran out") from error

    def check_size(self, shape: tuple[int, int], vectors: int) -> None:
        """The basis and then V must stay on the device, beside some panels."""
        held = (vectors + PANEL) * min(shape) + (vectors // 2 + 2 * PANEL) * max(shape)
        self._needed = _WORKSPACE + 4 * held
        if (free := tensors.free_memory(self._device)) is not None and free < self._needed:
            raise self._too_small(f"has {spell_size(free)} free")

    def _too_small(self, state: str) -> SettingError:
        return SettingError(
            f"This solve needs about {spell_size(self._needed)} of memory on {self._device}, which "
            f"{state}. Free some, lower --dim or --core, or leave out --device."
        )

    def matrix(self, cells: SparseRows) -> LinearMap:
        return _DeviceMatrix(Operator.of(cells, self.workers), self, ({}, {}))

    def projector(self, panels: Array, width: int) -> Projector:
        basis = torch().cat([self.tensor(widened(each)) for each in panels], dim=1)
        basis = basis[:, :width].contiguous()

        def project(blocks: Sequence[RowBlock]) -> Array:
            return _to_host(self.sparse(end_to_end(blocks), len(basis)) @ basis)

        return project

    def dot(self, a: Array, b: Array) -> Array:
        kind = np.result_type(a, b)
        left, right = (self.tensor(each.astype(kind, copy=False)) for each in (a, b))
        return _to_host(left @ right)

    def tensor(self, array: Any) -> Any:
        return tensors.dense(array, self._device)

    def sparse(self, block: RowBlock, width: int) -> Any:
        arrays = block.indptr.astype(np.int32), block.indices, block.data
        return tensors.sparse(arrays, (len(block.indptr) - 1, width), self._device)

    def zeros(self, *shape: int) -> Any:
        return torch().zeros(shape, dtype=torch().float32, device=self._device)

    def keeps(self, block: RowBlock) -> bool:
        """Whether there is room for these cells to stay on the device."""
        size = _BYTES_PER_CELL * len(block.data)
        if (free := tensors.free_memory(self._device)) is not None:
            return size + self._needed <= free
        if room := self.workers.budget.has_room(size):
            self.workers.budget.hold(block.indices)
            self.workers.budget.hold(block.data)
        return room


class _DeviceMatrix(LinearMap):
    on_device = True

    def __init__(self, host: Operator, device: Device, kept: tuple[dict[int, Any], ...]):
        # `kept` has the bands that stay on the device: this matrix's, and then its transpose's.
        self.shape, self.nnz, self.workers = host.shape, host.nnz, host.workers
        self._host, self._device, self._kept = host, device, kept
        self._bands = balanced_spans(offsets_of(host.cells.row_lengths()), _CELLS_PER_BAND)

    @property
    def T(self) -> "_DeviceMatrix":
        return _DeviceMatrix(self._host.T, self._device, self._kept[::-1])

    def times_panel(self, panel: Any, out: Any) -> None:
        """Either may be an array or a tensor."""
        dense = self._device.tensor(panel[: self.shape[1]]).contiguous()
        for rows in self._bands:
            if (band := self._kept[0].get(rows.start)) is None:
                band = self._device.sparse(block := self._host.cells.band(rows), self.shape[1])
                if self._device.keeps(block):
                    self._kept[0][rows.start] = band
            torch().as_tensor(out)[rows] = band @ dense

    def dot(self, a: Array, b: Array) -> Array:
        return self._device.dot(a, b)

    def row_squares(self) -> Array:
        return self._host.row_squares()

    def blocks(self) -> Iterable[RowBlock]:
        return self._host.blocks()

    def inner_panel(self, rows: int) -> Any:
        return self._device.zeros(rows, PANEL)

    def basis(self, length: int, capacity: int, random: np.random.Generator) -> Basis:
        self._device.check_size(self.shape, capacity)
        return _DeviceBasis(length, capacity, random, self._device)


class _DeviceBasis(Basis):
    """Each vector is a row of one tensor, so that a projection is two dense products."""

    def __init__(self, length: int, capacity: int, random: np.random.Generator, device: Device):
        self._device = device
        super().__init__(length, capacity, random, device.workers)

    def _allocate(self, panels: int) -> None:
        self._vectors = self._device.zeros(panels * PANEL, self.length)

    def _single(self, array: Array) -> Any:
        return self._device.tensor(np.array(array, np.float32, order="C"))

    @property
    def last(self) -> Any:
        return self._vectors[self.size - PANEL : self.size].T

    @property
    def next(self) -> Any:
        return self._vectors[self.size : self.size + PANEL].T

    def put(self, columns: Array) -> None:
        super().put(self._single(columns))

    def project_out(self, first: int = 0) -> Array:
        vectors = self._vectors[first : self.size]
        along = vectors @ self.next
        self.next.T.sub_(along.T @ vectors)
        return _to_host(along).astype(np.float64)

    def combine(self, weights: Array) -> Array:
        return _to_host(self._vectors[: len(weights)].T @ self._single(weights))

    def shrink(self, weights: Array, *, keep_last: bool) -> None:
        count, mixing = weights.shape[1], self._single(weights).T
        for part in spans(self.length, 1 << 16):
            self._vectors[:count, part] = mixing @ self._vectors[: len(weights), part]
        if keep_last:
            self._vectors[count : count + PANEL] = self.last.T.clone()
        self.size = count + keep_last * PANEL

    def _gram(self) -> Array:
        double = self.next.double()
        return _to_host(double.T @ double)

    def _mix(self, weights: Array) -> None:
        self.next[:] = self.next @ self._single(weights)

    def _randomise(self, columns: Array) -> None:
        noise = self._random.standard_normal((self.length, int(columns.sum())), np.float32)
        chosen = np.flatnonzero(columns).tolist()
        self.next[:, chosen] = self._single(noise * self.length**-0.5)


def _to_host(tensor: Any) -> Array:
    return np.asarray(tensor.cpu().numpy())
