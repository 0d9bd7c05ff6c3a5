"""The whole `firth train` command beside gensim's skip-gram: time, memory and scores."""

import sys
from pathlib import Path

import harness
from gensim.models import KeyedVectors

import firth

parser = harness.arguments(__doc__, sets=True)
parser.add_argument("--dim", type=int, default=300)
args = parser.parse_args()

with harness.scratch() as folder:
    command = [*harness.FIRTH, "train", args.corpus, "-o", folder / "model", "--dim", args.dim]
    ours = harness.median_run(args.repeats, *command)
    script = Path(__file__).with_name("skipgram.py")
    peer = harness.run(sys.executable, script, args.corpus, folder / "kv", args.dim, harness.CORES)
    theirs = KeyedVectors.load(str(folder / "kv"))
    skipgram = harness.as_vectors(theirs.index_to_key, theirs.vectors)
    model = firth.load(folder / "model")
    harness.print_table(
        {
            "gensim skip-gram": harness.costs(peer, peer) | harness.scores(skipgram, args),
            "`firth train`": harness.costs(ours, peer) | harness.scores(model, args),
        }
    )
