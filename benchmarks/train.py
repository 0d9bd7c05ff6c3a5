"""The whole `firth train` command beside gensim's skip-gram: time, memory and scores."""

from pathlib import Path

import harness

import firth

parser = harness.arguments(__doc__, sets=True)
parser.add_argument("--dim", type=int, default=300)
parser.add_argument("--keep", type=Path, help="a folder for the peer's vectors")
args = parser.parse_args()

with harness.scratch() as folder:
    command = [*harness.FIRTH, "train", args.corpus, "-o", folder / "model", "--dim", args.dim]
    ours = harness.median_run(args.repeats, *command)
    peer, skipgram = harness.peer("skip-gram", args.corpus, args.dim, args.keep or folder)
    model = firth.load(folder / "model")
    harness.print_table(
        {
            "gensim skip-gram": harness.costs(peer, peer) | harness.scores(skipgram, args),
            "`firth train`": harness.costs(ours, peer) | harness.scores(model, args),
        }
    )
