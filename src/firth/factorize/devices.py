"""The solvers' matrix and basis as PyTorch tensors. Only small matrices leave the device."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from firth.data.sparse import RowBlock, SparseRows
from firth.engines.arrays import Array, spans
from firth.engines.tensors import torch
from firth.engines.threads import Workers
from firth.factorize.basis import Basis
from firth.factorize.operator import LinearMap, Operator, transpose
from firth.kernels.products import PANEL


class DeviceMatrix(LinearMap):
    on_device = True

    def __init__(self, host: Operator, rows: Any, columns: Any):
        self.shape, self.nnz, self.workers = tuple(rows.shape), host.nnz, host.workers
        self._host, self._rows, self._columns = host, rows, columns

    @classmethod
    def of(cls, cells: SparseRows, device: Any, workers: Workers) -> Self:
        copies = 2 if device.type == "cpu" else 1
        workers.budget.require(8 * copies * cells.nnz, "Making tensors", "leave out --device")
        columns = transpose(cells, workers).to_torch(device)
        return cls(Operator.of(cells, workers), cells.to_torch(device), columns)

    @property
    def T(self) -> "DeviceMatrix":
        return DeviceMatrix(self._host, self._columns, self._rows)

    def times_panel(self, panel: Any, out: Any) -> None:
        out[: self.shape[0]] = self._rows @ panel[: self.shape[1]].contiguous()

    def times(self, dense: Array) -> Array:
        return _to_host(self._rows @ _to_device(dense, self._rows))

    def products(self, dense: Array) -> Iterator[Array]:
        whole = np.pad(self.times(dense), ((0, 0), (0, -dense.shape[1] % PANEL)))
        return (np.ascontiguousarray(whole[:, at]) for at in spans(whole.shape[1], PANEL))

    def row_squares(self) -> Array:
        return self._host.row_squares()

    def blocks(self) -> Iterable[RowBlock]:
        return self._host.blocks()

    def panel(self, rows: int) -> Any:
        return torch().zeros(rows, PANEL, dtype=torch().float32, device=self._rows.device)

    def basis(self, length: int, capacity: int, random: np.random.Generator) -> Basis:
        return _DeviceBasis(length, capacity, random, self)


class _DeviceBasis(Basis):
    """Each vector is a row of one tensor, so that a projection is two dense products."""

    def __init__(
        self, length: int, capacity: int, random: np.random.Generator, matrix: DeviceMatrix
    ):
        self._vectors = matrix.panel(0)
        super().__init__(length, capacity, random, matrix.workers)

    def _allocate(self, panels: int) -> None:
        self._vectors = self._vectors.new_zeros(panels * PANEL, self.length)

    @property
    def last(self) -> Any:
        return self._vectors[self.size - PANEL : self.size].T

    @property
    def next(self) -> Any:
        return self._vectors[self.size : self.size + PANEL].T

    def put(self, columns: Array) -> None:
        super().put(_to_device(columns, self._vectors))

    def project_out(self, first: int = 0) -> Array:
        vectors = self._vectors[first : self.size]
        along = vectors @ self.next
        self.next.T.sub_(along.T @ vectors)
        return _to_host(along).astype(np.float64)

    def combine(self, weights: Array) -> Array:
        return _to_host(self._vectors[: len(weights)].T @ _to_device(weights, self._vectors))

    def shrink(self, weights: Array, *, keep_last: bool) -> None:
        count, mixing = weights.shape[1], _to_device(weights, self._vectors).T
        for part in spans(self.length, 1 << 16):
            self._vectors[:count, part] = mixing @ self._vectors[: len(weights), part]
        if keep_last:
            self._vectors[count : count + PANEL] = self.last.T.clone()
        self.size = count + keep_last * PANEL

    def _gram(self) -> Array:
        # Apple's GPUs have no double precision.
        double = (self.next.cpu() if self.next.device.type == "mps" else self.next).double()
        return _to_host(double.T @ double)

    def _mix(self, weights: Array) -> None:
        self.next[:] = self.next @ _to_device(weights, self._vectors)

    def _randomise(self, columns: Array) -> None:
        noise = self._random.standard_normal((self.length, int(columns.sum())), np.float32)
        chosen = np.flatnonzero(columns).tolist()
        self.next[:, chosen] = _to_device(noise * self.length**-0.5, self._vectors)


def _to_device(array: Array, beside: Any) -> Any:
    return torch().from_numpy(np.array(array, np.float32, order="C")).to(beside.device)


def _to_host(tensor: Any) -> Array:
    return np.asarray(tensor.cpu().numpy())
