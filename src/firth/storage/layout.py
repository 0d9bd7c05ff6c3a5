"""What saving and opening agree on."""

import os
import re
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

FORMAT = "firth"
FORMAT_VERSION = 4
MANIFEST = "manifest.json"
# Held while saving. It also marks as Firth's a folder whose first save was interrupted.
LOCK = ".firth-lock"
GENERATION = re.compile(r"arrays-([0-9]{6,18})")


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to replace a file while it is read, and to read it while it is replaced."""
    for _ in range(100 if os.name == "nt" else 0):
        try:
            return action()
        except PermissionError:
            time.sleep(0.05)
    return action()
