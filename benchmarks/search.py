"""An index at work: names, a batch of queries, an update, and kills during one.

With --earlier, queries are also timed one by one in that release, on an index of its own.
"""

import os
import shutil
import subprocess
import sys
import time
import warnings
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import harness
import numpy as np
from harness import FIRTH

import firth

ONE_BY_ONE = """
import firth, sys, time, warnings
warnings.simplefilter("ignore")
index, queries = firth.load(sys.argv[1]), open(sys.argv[2]).read().splitlines()[::10]
index.search(queries[0])
started = time.perf_counter()
for query in queries:
    index.search(query)
print(10 * (time.perf_counter() - started))
"""


def names(args, _):
    """A name is a word that is always capitalised, and that is in 5 to 20 documents."""
    lines = args.corpus.read_text(encoding="utf-8").splitlines()
    cased, index = firth.count_documents(lines, keep_case=True), firth.index(lines)
    spread = dict(zip(cased.words, np.diff(cased.matrix.indptr), strict=True))
    found = [
        w
        for w in spread
        if w.istitle() and w.isalpha() and 5 <= spread[w] <= 20 and w.lower() not in spread
    ]
    asked = np.random.default_rng(0).choice(found, 50, replace=False).tolist()
    rows = {}
    for ranking in ("hybrid", "lsa"):
        answers = zip(asked, index.search_many(asked, 5, ranking=ranking), strict=True)
        held = [bool(index.match(name, hit.id).matched) for name, hits in answers for hit in hits]
        rows[ranking] = {"first five hits that hold the name": f"{np.mean(held):.1%}"}
    harness.print_table(rows)


def split(args, folder):
    lines = args.corpus.read_bytes().splitlines(keepends=True)
    (folder / "old.txt").write_bytes(b"".join(lines[: len(lines) * 9 // 10]))
    (folder / "new.txt").write_bytes(b"".join(lines[len(lines) * 9 // 10 :]))
    harness.run(*FIRTH, "index", folder / "old.txt", "-o", folder / "old")
    return [*FIRTH, "update", folder / "old", folder / "new.txt", "-o"], len(lines)


def speed(args, folder):
    update, _ = split(args, folder)
    seconds = {
        "`firth update` with the last tenth": harness.median_run(
            1, *update, folder / "index"
        ).seconds
    }
    seconds["`firth index`"] = harness.run(
        *FIRTH, "index", args.corpus, "-o", folder / "index"
    ).seconds
    index = firth.load(folder / "index")
    texts = (index.text(name).split() for name in index.ids[:: len(index.ids) // 3000])
    queries = [" ".join(words[:8]) for words in texts if len(words) > 8][:1000]
    index.search(queries[0])
    seconds["1,000 queries as a batch"] = harness.timed(lambda: index.search_many(queries))[0]
    seconds["one by one"] = 10 * harness.timed(lambda: [index.search(q) for q in queries[::10]])[0]
    if args.earlier:
        (folder / "queries.txt").write_text("\n".join(queries))
        env = os.environ | {"PYTHONPATH": str(args.earlier)}
        harness.run(*FIRTH, "index", args.corpus, "-o", folder / "earlier", env=env)
        command = sys.executable, "-c", ONE_BY_ONE, folder / "earlier", folder / "queries.txt"
        seconds["one by one, earlier release"] = float(subprocess.check_output(command, env=env))
    harness.print_table({name: {"seconds": f"{each:.1f}"} for name, each in seconds.items()})


def wait_for_change(child, look):
    before = look()
    while child.poll() is None and look() == before:
        time.sleep(0.001)


@contextmanager
def saving(update, index):
    """A process that updates an index in place, from the moment that it starts to save."""
    nowhere = subprocess.DEVNULL
    with subprocess.Popen([*update, index], stdout=nowhere, stderr=nowhere) as child:
        wait_for_change(child, lambda: set(index.iterdir()))
        yield child


def kills(args, folder):
    """Forty kills are spread over the writing, and ten come as the manifest is replaced."""
    (update, size), outcomes = split(args, folder), Counter()
    shutil.copytree(folder / "old", folder / "kept")
    whole = firth.update(old := firth.load(folder / "kept"), folder / "new.txt")
    manifest = (folder / "old" / "manifest.json").read_bytes
    with saving(update, folder / "old") as child:
        seconds = harness.timed(lambda: wait_for_change(child, manifest))[0]
    for delay in [*np.linspace(0, seconds, 40, endpoint=False), *[None] * 10]:
        old.save(folder / "old")
        with saving(update, folder / "old") as child:
            if delay is None:
                wait_for_change(child, manifest)
            else:
                time.sleep(delay)
            child.kill()
        found = firth.load(folder / "old")
        expected = whole if len(found.ids) == size else old
        same = found.ids == expected.ids and found.search(old.text("1")) == expected.search(
            old.text("1")
        )
        state = "damaged" if not same else "updated" if expected is whole else "as before"
        outcomes[state if child.returncode else f"{state}, and over before the kill"] += 1
    harness.print_table({name: {"kills": times} for name, times in outcomes.items()})


PARTS = {part.__name__: part for part in (names, speed, kills)}
parser = harness.arguments(__doc__)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--earlier", type=Path, help="the src folder of an earlier release")
given = parser.parse_args()
warnings.simplefilter("ignore", firth.FirthWarning)
for part in given.parts:
    with harness.scratch() as scratch:
        PARTS[part](given, scratch)
