"""What the benchmarks share: timing whole commands, scoring vectors and printing tables."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

import firth
from firth.data.vocabulary import Vocabulary
from firth.engines.threads import available_cores
from firth.models.base import imported

FIRTH = [sys.executable, "-m", "firth"]
CORES = available_cores()
# Analogies are answered among this many of the commonest words.
ANALOGY_WORDS = 30_000


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    processor: float = 0.0
    unmapped: float = 0.0

    def then(self, other):
        return Cost(self.seconds + other.seconds, max(self.gigabytes, other.gigabytes))


def arguments(description, *, sets=False):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="UTF-8 text, a document on each line")
    parser.add_argument("--repeats", type=int, default=3, help="runs of Firth; the median counts")
    if sets:
        parser.add_argument("--pairs", type=Path, nargs="+", required=True, help="word-pair sets")
        parser.add_argument("--analogies", type=Path, nargs="*", default=[], help="analogy sets")
    return parser


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory(prefix="firth-benchmark-") as folder:
        yield Path(folder)


def run(*command, stdin=os.devnull, stdout=os.devnull, **options):
    """Wall time and peak resident memory of one command."""
    with ExitStack() as files:
        errors = files.enter_context(tempfile.TemporaryFile())
        started = time.perf_counter()
        child = subprocess.Popen(
            [str(part) for part in command],
            stdin=files.enter_context(Path(stdin).open("rb")),
            stdout=files.enter_context(Path(stdout).open("wb")),
            stderr=errors,
            **options,
        )
        with ThreadPoolExecutor(1) as pool:
            unmapped = pool.submit(_unmapped_peak, child.pid)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()[-2000:]}")
    peak = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
    return Cost(seconds, peak, usage.ru_utime + usage.ru_stime, unmapped.result())


def _unmapped_peak(pid):
    """Gigabytes apart from mapped files, which the system can drop. Linux only."""
    peak = 0
    with suppress(OSError):
        while found := re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peak = max(peak, int(found[1]))
            time.sleep(0.02)
    return peak * 1024 / 1e9


def peer(name, corpus, dim, folder):
    """A peer's cost and vectors. Those that an earlier run left in the folder are used again."""
    stem = folder / f"{name} {dim} {corpus.stem}"
    vectors, cost = Path(f"{stem}.npz"), Path(f"{stem}.json")
    if not cost.exists():
        script = Path(__file__).with_name("peers.py")
        cost.write_text(json.dumps(run(sys.executable, script, name, corpus, vectors, dim, CORES)))
    held = np.load(vectors)
    words = str(held["words"]).split("\n")
    return Cost(*json.loads(cost.read_text())), as_vectors(words, held["vectors"])


def median_run(repeats, *command, **options):
    """The median of several runs, after one that compiles the kernels and warms the disk cache."""
    costs = [run(*command, **options) for _ in range(repeats + 1)][1:]
    return sorted(costs)[len(costs) // 2]


def timed(task, repeats=1):
    """The median time of a call in this process, and its result."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = task()
        times.append(time.perf_counter() - started)
    return float(np.median(times)), result


def as_vectors(words, array):
    return imported(Vocabulary(list(words)), array.astype(np.float32))


def scores(model, args):
    """The mean Spearman correlation over the pair sets, and the accuracy on each analogy set."""
    similarity = np.mean([firth.evaluate(model, path).spearman for path in args.pairs])
    analogies = (firth.evaluate(model, path, max_words=ANALOGY_WORDS) for path in args.analogies)
    return {"similarity": f"{similarity:.3f}"} | {a.name: f"{a.accuracy:.3f}" for a in analogies}


def costs(cost, peer):
    return {
        "seconds": f"{cost.seconds:.1f}",
        "speed": f"{peer.seconds / cost.seconds:.1f}x",
        "peak GB": f"{cost.gigabytes:.2f}",
    }


def print_table(rows):
    """Markdown, from a dict of rows that each map a column's name to its text."""
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    print("| | " + " | ".join(names) + " |")
    print("|---" * (len(names) + 1) + "|")
    for label, row in rows.items():
        print(f"| {label} | " + " | ".join(str(row.get(name, "")) for name in names) + " |")
    print(flush=True)


def overlap(a, b):
    """The share of top-ten neighbours in common, for every tenth of the 10,000 commonest words."""
    assert a.words == b.words
    tops = []
    for model in (a, b):
        unit = model.space.unit(slice(None))
        tops.append(np.argpartition(-unit[:10_000:10] @ unit.T, 11, axis=1)[:, :11])
    return np.mean([len({*x} & {*y}) - 1 for x, y in zip(*tops, strict=True)]) / 10
