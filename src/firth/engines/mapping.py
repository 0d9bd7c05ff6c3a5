"""Map a file into memory, without keeping it open."""

import ctypes
import mmap
import os
import sys
from functools import cache
from typing import Any, BinaryIO

import numpy as np

# The same on Linux, macOS and the BSDs. Python's `mmap` module does not name it.
_MAP_FIXED = 0x10
# Without this, Linux refuses a writable map that is larger than memory.
_MAP_NORESERVE = 0x4000 if sys.platform == "linux" else 0


def map_file(file: BinaryIO, *, writable: bool = False) -> mmap.mmap:
    """The whole of a file that is not empty, which may be closed afterwards.

    Python keeps a descriptor open for each map, and macOS allows a process only 256.
    """
    access = mmap.ACCESS_WRITE if writable else mmap.ACCESS_READ
    if sys.platform == "win32":
        return mmap.mmap(file.fileno(), 0, access=access)
    if sys.version_info >= (3, 13):
        return mmap.mmap(file.fileno(), 0, access=access, trackfd=False)
    # A map of no file holds no descriptor. The file is mapped in its place, and Python unmaps it.
    size = os.fstat(file.fileno()).st_size
    protection = mmap.PROT_READ | (mmap.PROT_WRITE if writable else 0)
    mapped = mmap.mmap(-1, size, mmap.MAP_PRIVATE | _MAP_NORESERVE, protection)
    address = np.frombuffer(mapped, np.uint8).ctypes.data
    flags = mmap.MAP_SHARED | _MAP_FIXED
    if _system_mmap()(address, size, protection, flags, file.fileno(), 0) != address:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return mapped


@cache
def _system_mmap() -> Any:
    call = ctypes.CDLL(None, use_errno=True).mmap
    call.restype = ctypes.c_void_p
    call.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_int64]
    return call
