"""The decorators that compile kernels."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from firth.version import __version__

F = TypeVar("F", bound=Callable[..., Any])

# Inside a kernel, Python's and NumPy's integers are the same machine types.
Integer = Any

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def _digest() -> str:
    """A name for all that machine code is made from, apart from the versions that Numba records."""
    digest = hashlib.sha256(b"checked" if numba.config.BOUNDSCHECK else b"")
    # A frozen application has no sources, and changes only with its version.
    digest.update(__version__.encode())
    for file in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


_DIGEST = _digest()


def kernel(function: F) -> F:
    """Compile on first use, and keep the machine code on disk."""
    # Numba watches only a kernel's own file, though helpers from others are compiled into it. Its
    # cache files are named after the function, so with this name any change makes new ones.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        compiled = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:
        # Numba found no writable folder for its cache, so each process compiles for itself.
        return cast(F, numba.njit(**_OPTIONS)(function))
    with suppress(AttributeError):
        _load_quickly(compiled._cache)
    return cast(F, compiled)


def inline(function: F) -> F:
    """Compile a helper into the kernels that call it."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def helper(function: F) -> F:
    """Compile a helper once, and leave it to LLVM to inline.

    For one that is called in several places, that takes less time than `inline`.
    """
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def awaits_compiling(function: Any) -> bool:
    """Whether a kernel has yet to be compiled, and has a folder in which to be kept."""
    if function.signatures or (folder := function.stats.cache_path) is None:
        return False
    return not any(Path(folder).glob(f"*.{function.__qualname__}-*.nbi"))


def _load_quickly(cache: Any) -> None:
    """Before it loads finished code, Numba imports all that it can compile, SciPy included.

    That takes a third of a second, and the code needs only Numba's allocator. This shortcut uses
    private names, so whenever it fails the usual way is taken.
    """
    usual = cache.load_overload

    def load(signature: Any, context: Any) -> Any:
        try:
            from numba.core.runtime import rtsys

            rtsys.initialize(context)
            return cache._load_overload(signature, context)
        except (ImportError, AttributeError, TypeError, OSError):
            return usual(signature, context)

    cache.load_overload = load
