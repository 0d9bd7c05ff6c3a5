"""Refuse a job that the disk cannot hold, once its vocabulary is known and before any counting."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from firth.engines.arrays import Array
from firth.engines.budget import Budget, spell_size
from firth.errors import StorageError
from firth.settings import Counting
from firth.storage.saving import DESTINATION

# Real words keep closer company than chance would, and so fill fewer cells. The estimate is meant
# to be low, so that no job that fits is refused.
_SHARE_OF_CHANCE = 0.4
_HELD_CELL, _PACKED_CELL, _TOKEN, _NUMBER = 8, 1.8, 8, 4


def check_disk(
    budget: Budget, frequencies: Array, counting: Counting, dim: int, *, kept: bool, here: bool
) -> None:
    """`kept` says that the counts are wanted whole, and `here` that this machine counts them."""
    cells = expected_cells(frequencies, counting) if kept else 0
    vectors, packed = _NUMBER * dim * len(frequencies), _PACKED_CELL * cells
    working = _HELD_CELL * cells + _TOKEN * int(frequencies.sum()) if here else packed
    places = [(budget.folder or Path(tempfile.gettempdir()), budget.beyond_room(working + vectors))]
    if (destination := DESTINATION.get()) is not None:
        places.append((destination, int(packed + vectors)))
    needs: Counter[int] = Counter()
    for folder, size in places:
        needs[disk := folder.stat().st_dev] += size
        if needs[disk] > (free := shutil.disk_usage(folder).free):
            total = sum(size for other, size in places if other.stat().st_dev == disk)
            way_out = " With --no-counts, training never holds the counts, and needs far less."
            raise StorageError(
                f"This job needs at least {spell_size(total)} of disk in {folder}, which has "
                f"{spell_size(free)} free.{way_out * kept} Or else make room, or choose another "
                "disk for the output and for --temp-dir."
            )


def expected_cells(frequencies: Array, counting: Counting) -> int:
    """A low estimate of the cells that words this common fill. Baskets have no usual size."""
    if counting.baskets:
        return 0
    bins = np.rint(4 * np.log2(frequencies.clip(1))).astype(int)
    words = np.bincount(bins)
    typical = np.bincount(bins, frequencies) / words.clip(1)
    meetings = np.outer(typical, typical) / max(frequencies.sum(), 1)
    sides = 2 if counting.sides == "both" else 1
    filled = -np.expm1(-sides * counting.window * meetings)
    filled -= counting.adjacent * sides * np.expm1(-meetings)
    return int(_SHARE_OF_CHANCE * (words @ filled @ words))
