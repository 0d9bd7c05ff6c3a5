"""The whole `firth train` command beside gensim's skip-gram: time, memory and scores."""

import os
from pathlib import Path

import harness

import firth

parser = harness.arguments(__doc__, sets=True)
parser.add_argument("--dim", type=int, default=300)
parser.add_argument("--keep", type=Path, help="a folder for the peer's vectors")
parser.add_argument("--earlier", type=Path, help="the src folder of an earlier release")
args = parser.parse_args()

with harness.scratch() as folder:
    command = [*harness.FIRTH, "train", args.corpus, "-o", folder / "model", "--dim", args.dim]
    rows, runs = (
        {},
        {
            "`firth train`": (command, None),
            "`firth train --subwords`": ([*command, "--subwords"], None),
        },
    )
    if args.earlier:
        earlier = os.environ | {"PYTHONPATH": str(args.earlier)}
        runs |= {f"{name}, earlier release": (each, earlier) for name, (each, _) in runs.items()}
    peer, skipgram = harness.peer("skip-gram", args.corpus, args.dim, args.keep or folder)
    rows["gensim skip-gram"] = harness.costs(peer, peer) | harness.scores(skipgram, args)
    for name, (each, env) in runs.items():
        cost = harness.median_run(args.repeats, *each, env=env)
        rows[name] = harness.costs(cost, peer) | harness.scores(firth.load(folder / "model"), args)
    harness.print_table(rows)
