"""The names that saving and opening agree on."""

import os
import re

FORMAT = "firth"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
# Held while saving. It also marks as Firth's a folder whose first save was interrupted.
LOCK = ".firth-lock"
GENERATION = re.compile(r"arrays-([0-9]{6,18})")

PathLike = str | os.PathLike[str]
