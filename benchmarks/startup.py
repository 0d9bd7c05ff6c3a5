"""How long short commands take, and what the first run's compilation costs."""

import os

import harness
from harness import FIRTH

import firth

args = harness.arguments(__doc__).parse_args()

with harness.scratch() as folder:
    train = [*FIRTH, "train", args.corpus, "-o", folder / "model"]
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    times = {
        "`firth train`, first run": harness.run(*train, env=empty_cache),
        "`firth train`, second run": harness.run(*train, env=empty_cache),
        "`firth --help`": harness.median_run(args.repeats, *FIRTH, "--help"),
    }
    word = firth.load(folder / "model").words[100]
    for query in ("similar", "associated"):
        command = [*FIRTH, query, folder / "model", word]
        times[f"`firth {query}`"] = harness.median_run(args.repeats, *command)
    harness.print_table({name: {"seconds": f"{cost.seconds:.2f}"} for name, cost in times.items()})
