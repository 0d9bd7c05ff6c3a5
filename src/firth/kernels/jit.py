"""The decorators that compile kernels."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])

# Inside a kernel, Python's and NumPy's integers are the same machine types.
Index = Any

_OPTIONS = {"nogil": True, "error_model": "numpy"}


class _Cache(FunctionCache):
    """Numba's own imports all that it can compile, SciPy too, before it loads finished code.

    That takes a third of a second. The code needs only Numba's allocator.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: F) -> F:
    """Compile on first use, and keep the machine code on disk."""
    compiled = numba.njit(**_OPTIONS)(function)
    # If Numba finds no writable folder for its cache, each process compiles for itself.
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return cast(F, compiled)


def inline(function: F) -> F:
    """Compile a helper into the kernels that call it."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))
