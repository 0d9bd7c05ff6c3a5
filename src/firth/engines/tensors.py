"""PyTorch: its devices, and sparse matrices to and from its tensors."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from firth.errors import InputError, SettingError, need


def torch() -> Any:
    return need("torch", "Work on tensors")


def find_device(name: Any) -> Any:
    """The device, once it has shown that it can multiply a sparse matrix."""
    library = torch()
    try:
        if (device := library.device(name)).type == "mps":
            raise TypeError("PyTorch has no sparse product on Apple's GPUs")
        one = library.ones(1, 1, dtype=library.float32, device=device)
        with quiet(), library.autocast("cpu", enabled=False):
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
    with quiet():
        return sparse((csr.indptr, csr.indices, csr.data), csr.shape, device)


def sparse(arrays: Iterable[Any], shape: tuple[int, int], device: Any) -> Any:
    """From the three arrays of CSR. On the CPU, the tensor shares their memory."""
    parts = [dense(each, device) for each in arrays]
    return torch().sparse_csr_tensor(*parts, shape, device=device, check_invariants=False)


def dense(array: Any, device: Any) -> Any:
    """On the CPU, the tensor shares the array's memory."""
    return torch().as_tensor(array, device=device)


def free_memory(device: Any) -> int | None:
    """With what PyTorch has cached. It is None for a device that does not say, such as the CPU."""
    back_end = torch().get_device_module(device)
    if not hasattr(back_end, "mem_get_info"):
        return None
    cached = back_end.memory_reserved(device) - back_end.memory_allocated(device)
    return int(back_end.mem_get_info(device)[0] + cached)


@contextmanager
def set_up(device: Any, threads: int) -> Iterator[None]:
    """With so many threads, and in full single precision, whatever the program has chosen."""
    library = torch()
    with ExitStack() as stack:
        stack.callback(library.set_num_threads, library.get_num_threads())
        library.set_num_threads(threads)
        for back_end in (
            library.backends.cuda.matmul,
            getattr(library.backends.mkldnn, "matmul", None),
        ):
            if (precision := getattr(back_end, "fp32_precision", None)) is not None:
                stack.callback(setattr, back_end, "fp32_precision", precision)
        # This raises if the program has used the settings above, which are newer.
        with suppress(RuntimeError):
            stack.callback(
                library.set_float32_matmul_precision, library.get_float32_matmul_precision()
            )
        library.set_float32_matmul_precision("highest")
        stack.enter_context(library.autocast(device.type, enabled=False))
        stack.enter_context(quiet())
        yield


@contextmanager
def quiet() -> Iterator[None]:
    """Firth does not write to the tensors that share its read-only arrays."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        warnings.filterwarnings("ignore", "The given NumPy array is not writable")
        yield
