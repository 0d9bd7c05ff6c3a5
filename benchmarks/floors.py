"""Each stage of `firth train` beside a floor: its operations at this machine's best rate.

A floor assumes that every core is busy and that all data is in cache.
"""

import os
import sys
import time
from collections import Counter
from itertools import pairwise

import harness
import numpy as np

import firth
from firth.engines.arrays import aligned_zeros, frozen
from firth.engines.threads import serial_blas
from firth.factorize.multiplier import Multiplier
from firth.kernels.products import PANEL, times_panel


def seconds_each(task, operations):
    return min(harness.timed(task)[0] for _ in range(5)) / operations / harness.CORES


def sparse_rate():
    """Seconds for one cell and one panel."""
    indices = np.arange(1 << 16, dtype=np.int32) % 128
    cells = map(frozen, (np.arange(0, 65_537, 128), indices, np.ones(1 << 16, np.float32)))
    arguments = (
        *cells,
        frozen(aligned_zeros(128, PANEL, dtype=np.uint16)),
        aligned_zeros(512, PANEL),
    )
    return seconds_each(lambda: times_panel(*arguments), 1 << 16)


def disk_seconds(path, size):
    with path.open("wb") as file:
        return harness.timed(lambda: (file.write(bytes(size)), os.fsync(file.fileno())))[0]


def timed_stages(corpus, folder):
    """The model, each stage's seconds, and the cells of the core."""
    marks, cores, as_matrix = [("Reading", time.perf_counter())], [], Multiplier.matrix
    Multiplier.matrix = lambda self, cells: cores.append(cells.nnz) or as_matrix(self, cells)
    model = firth.train(
        corpus, progress=lambda each: marks.append((each.stage, time.perf_counter()))
    )
    Multiplier.matrix = as_matrix
    marks.append(("Saving", time.perf_counter()))
    model.save(folder)
    seconds = Counter()
    for (stage, start), (_, stop) in pairwise([*marks, ("", time.perf_counter())]):
        seconds[stage] += stop - start
    return model, seconds, cores[0]


def main():
    args = harness.arguments(__doc__).parse_args()
    with harness.scratch() as folder:
        start = harness.median_run(3, sys.executable, "-c", "import numba").seconds
        (tiny := folder / "tiny.txt").write_text("a b " * 10)
        whole = harness.median_run(3, *harness.FIRTH, "train", tiny, "-o", folder / "tiny").seconds
        firth.train(args.corpus)
        model, seconds, core = timed_stages(args.corpus, folder / "model")
        size = sum(file.stat().st_size for file in (folder / "model").rglob("*"))
        saving = disk_seconds(folder / "bytes", size)
    square, text = np.ones((1000, 1000), np.float32), args.corpus.read_bytes()
    with serial_blas:
        dense = seconds_each(lambda: square @ square, 1e9)
    places = np.arange(1 << 20) % 1000
    addition, cell = seconds_each(lambda: np.bincount(places), len(places)), sparse_rate()
    basis, dim = model.stored.factors.basis, model.dim
    panels, steps, rows = -(-dim // PANEL), -(-int(2.2 * dim) // PANEL), len(basis.words)
    cells = sum(block.cells.nnz for block in model.counts.stored.blocks.values())
    floors = {
        "Reading": harness.timed(text.decode)[0] + len(text) * addition,
        "Counting": model.corpus["tokens"] * (2 * model.settings["window"] + 2) * addition
        + 3 * cells * addition,
        "Compressing": (2 * steps + panels) * core * cell
        + rows * steps * PANEL * (steps * PANEL + dim) * dense,
        "Projecting": panels * cells * cell + 1.5 * len(model) * dim**2 * dense,
        "Saving": saving,
    }
    table = {"Starting": (whole, start)} | {name: (seconds[name], floors[name]) for name in floors}
    harness.print_table(
        {name: {"seconds": f"{a:.2f}", "floor": f"{b:.2f}"} for name, (a, b) in table.items()}
    )


if __name__ == "__main__":
    main()
