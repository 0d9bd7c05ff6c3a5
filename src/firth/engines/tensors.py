"""PyTorch: its devices, and sparse matrices to and from its tensors."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from firth.errors import InputError, SettingError, need


def torch() -> Any:
    return need("torch", "Work on tensors")


def find_device(name: Any) -> Any:
    """The device, once it has shown that it can multiply a sparse matrix."""
    library = torch()
    try:
        device = library.device(name)
        one = library.ones(1, 1, dtype=library.float32, device=device)
        with _in_beta():
            (one.to_sparse_csr() @ one).item()
    # Each back end refuses in its own way, and a build without CUDA by an assertion.
    except (RuntimeError, AssertionError, TypeError, ImportError) as error:
        why = str(error).strip().split("\n")[0].split(". ")[0].rstrip(".")[:200]
        raise SettingError(
            f"--device {name!s:.40} cannot be used here: {why}. Name another, or leave it out."
        ) from error
    return device


def is_tensor(value: object) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor)


def to_scipy(tensor: Any) -> Any:
    from scipy.sparse import coo_array

    if tensor.ndim != 2 or tensor.is_complex():
        raise InputError(f"Expected a matrix of real numbers, not {tensor.dtype} {tensor.shape}.")
    cells = tensor.detach().cpu().to_sparse_coo().coalesce()
    return coo_array((cells.values().double().numpy(), cells.indices().numpy()), tensor.shape)


def from_scipy(csr: Any, device: Any) -> Any:
    """On the CPU, the tensor shares the matrix's memory."""
    arrays = map(torch().from_numpy, (csr.indptr, csr.indices, csr.data))
    if device.type == "mps" and csr.dtype.itemsize > 4:
        raise SettingError("Counts are float64, which the device mps lacks. Use the CPU for them.")
    with _in_beta():
        return torch().sparse_csr_tensor(*arrays, csr.shape, device=device, check_invariants=False)


@contextmanager
def limited_threads(threads: int) -> Iterator[None]:
    before = torch().get_num_threads()
    torch().set_num_threads(threads)
    try:
        yield
    finally:
        torch().set_num_threads(before)


@contextmanager
def _in_beta() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        yield
