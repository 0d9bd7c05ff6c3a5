"""Compile the kernels that training needs, in two processes at once. It happens on the first run.

Numba compiles one function at a time in a process, and keeps the result on disk. Each process runs
its stages on a few words, which compiles exactly the versions that real text needs.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

from firth.counting.counter import count_tokens
from firth.data.count_bands import HeldBands
from firth.data.counts import Counts
from firth.data.table import single_precision
from firth.data.tokenizer import Tokenizer
from firth.engines.threads import Workers
from firth.factorize import bands
from firth.factorize.operator import Operator
from firth.factorize.svd import decompose
from firth.kernels.jit import awaits_compiling
from firth.kernels.products import times_panel
from firth.kernels.windows import count_rows
from firth.settings import Counting, Reweighting, Truncation
from firth.text.numbering import read_text
from firth.weighting.bands import ReweightedBands
from firth.weighting.marginals import with_marginals
from firth.weighting.pmi import Formula

STAGE = "Compiling"


@contextmanager
def compiling(workers: Workers, *, solver: bool) -> Iterator[None]:
    """If the other process cannot be started or fails, this one compiles what it needs, later."""
    with ExitStack() as stack:
        if awaits_compiling(count_rows):
            workers.report(STAGE, 0, None)
            other = None
            if solver and workers.threads > 1 and awaits_compiling(times_panel):
                with suppress(OSError):
                    other = stack.enter_context(_start())
                    stack.callback(other.kill)
            with Workers(1) as one:
                workers.call(lambda: _compile_counting(one))
            if other is not None:
                workers.call(other.wait)
        yield


def _start() -> "subprocess.Popen[bytes]":
    # In a frozen application, or one that embeds Python, `sys.executable` is that application.
    is_python = Path(sys.executable or "").name.lower().startswith("python")
    if getattr(sys, "frozen", False) or not is_python:
        raise FileNotFoundError
    command, nowhere = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
    return subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def _compile_counting(workers: Workers) -> None:
    tokens = read_text([b"a b\n"], Tokenizer(), False, workers)
    counts = count_tokens(tokens, Counting(min_count=1), workers)
    list(_table(counts, workers).map(bands.measure, np.zeros(len(counts), np.int32)))


def _compile_solver(workers: Workers) -> None:
    cells = single_precision(Counts.from_matrix(np.eye(4) + 1).stored.main.cells)
    for matrix in (exact := Operator.of(cells, workers)), exact.rough():
        decompose(matrix, Truncation(dim=1, solver="lanczos"))


def _table(counts: Counts, workers: Workers) -> ReweightedBands:
    settings = Reweighting(measure="soft")
    formula = Formula.of(with_marginals(counts, settings, workers), settings)
    return ReweightedBands(HeldBands(counts, workers), formula)


if __name__ == "__main__":
    _compile_solver(Workers(1))
