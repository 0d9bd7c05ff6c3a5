"""Loading a text vector file beside gensim, and counting a corpus in other shapes."""

import csv
import sys

import harness
import numpy as np
from harness import FIRTH

import firth
from firth.data.vocabulary import Vocabulary
from firth.models.base import imported

args = harness.arguments(__doc__).parse_args()
GENSIM = (
    "from gensim.models import KeyedVectors as K; import sys; K.load_word2vec_format(sys.argv[1])"
)
OURS = "import firth, sys; firth.load(sys.argv[1])"

with harness.scratch() as folder:
    vectors = np.random.default_rng(0).normal(0, 0.2, (75_000, 300)).astype(np.float32)
    firth.export(
        imported(Vocabulary([f"w{n}" for n in range(len(vectors))]), vectors), folder / "a.vec"
    )
    ours = harness.median_run(args.repeats, sys.executable, "-c", OURS, folder / "a.vec")
    peer = harness.run(sys.executable, "-c", GENSIM, folder / "a.vec")
    harness.print_table(
        {"gensim": harness.costs(peer, peer), "`firth.load`": harness.costs(ours, peer)}
    )

    lines = args.corpus.read_text(encoding="utf-8").splitlines()
    (folder / "files").mkdir()
    for number, part in enumerate(np.array_split(np.arange(len(lines)), 10_000)):
        text = "".join(lines[at] + "\n" for at in part)
        (folder / "files" / f"{number:05}.txt").write_text(text, encoding="utf-8")
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(lines)])
    shapes = {
        "one file": [args.corpus],
        "10,000 files": [folder / "files"],
        "CSV": [folder / "a.csv", "--column", "text"],
    }
    times = {
        name: harness.median_run(
            args.repeats, *FIRTH, "count", *shape, "-o", folder / "counts"
        ).seconds
        for name, shape in shapes.items()
    }
    harness.print_table(
        {
            name: {"seconds": f"{t:.1f}", "time": f"{t / times['one file']:.2f}x"}
            for name, t in times.items()
        }
    )
