"""Counting and GloVe beside Stanford's programs: window 10, harmonic, 100 dimensions, x-max 10."""

import os
import shutil
from functools import partial
from pathlib import Path

import harness
import numpy as np
from harness import FIRTH, run

import firth

parser = harness.arguments(__doc__, sets=True)
parser.add_argument("--stanford", type=Path, required=True, help="folder of the four programs")
parser.add_argument(
    "--epochs", type=int, nargs="+", default=[15, 8], help="Stanford runs the first"
)
parser.add_argument("--only-counting", action="store_true")
args = parser.parse_args()
corpus = args.corpus.resolve()
COUNTING = ["--window", 10, "--weighting", "harmonic", "--oov", "drop", "--min-count", 5]


def stanford(name):
    return [args.stanford.resolve() / name]


def drop_in(name):
    return [*FIRTH, "stanford", name]


def program(command, folder, name, *flags, stdin=os.devnull, stdout=os.devnull):
    return run(*command(name), *flags, stdin=folder / stdin, stdout=folder / stdout, cwd=folder)


def two_programs(command, folder):
    call = partial(program, command, folder, stdin=corpus)
    vocabulary = call("vocab_count", "-min-count", 5, stdout="vocab.txt")
    return vocabulary.then(call("cooccur", "-window-size", 10, "-memory", 4, stdout="pairs"))


def firth_count(folder):
    shutil.rmtree(folder / "counts", ignore_errors=True)
    # Otherwise Firth, which waits for its files to reach the disk, would wait for the peer's too.
    os.sync()
    return run(*FIRTH, "count", corpus, "-o", folder / "counts", *COUNTING, "--no-adjacent")


def four_programs(command, folder):
    """The cost of everything, and the vectors."""
    counting, call = two_programs(command, folder), partial(program, command, folder)
    shuffling = call("shuffle", "-memory", 4, stdin="pairs", stdout="cooccurrence.shuf.bin")
    flags = ["-vector-size", 100, "-iter", args.epochs[0], "-x-max", 10, "-binary", 1]
    training = call("glove", *flags, "-threads", harness.CORES)
    words = (folder / "vocab.txt").read_text(encoding="utf-8").split()[::2]
    vectors = np.fromfile(folder / "vectors.bin").reshape(2, len(words), -1).sum(axis=0)[:, :-1]
    return counting.then(shuffling).then(training), harness.as_vectors(words, vectors)


def compare_counting(folder):
    firth_count(folder)
    turns = [
        (two_programs(stanford, folder), two_programs(drop_in, folder), firth_count(folder))
        for _ in range(args.repeats)
    ]
    peer, same, ours = (sorted(costs)[len(costs) // 2] for costs in zip(*turns, strict=True))
    matrix = firth.load(folder / "counts").matrix
    print(f"{matrix.nnz:,} cells, summing to {matrix.sum():,.3f}\n")
    harness.print_table(
        {
            "Stanford's `vocab_count` and `cooccur`": harness.costs(peer, peer),
            "the same through `firth stanford`": harness.costs(same, peer),
            "`firth count`": harness.costs(ours, peer),
        }
    )


def compare_training(folder):
    train = [*FIRTH, "train", corpus, "--method", "glove", "--dim", 100, "--x-max", 10, *COUNTING]
    trained = {
        epochs: harness.median_run(
            args.repeats, *train, "--epochs", epochs, "-o", folder / str(epochs)
        )
        for epochs in args.epochs
    }
    peer, theirs = four_programs(stanford, folder)
    same, ours = four_programs(drop_in, folder)
    rows = {
        "Stanford's four programs": harness.costs(peer, peer) | harness.scores(theirs, args),
        "the same through `firth stanford`": harness.costs(same, peer) | harness.scores(ours, args),
    }
    for epochs, cost in trained.items():
        model = firth.load(folder / str(epochs))
        name = f"`firth train --method glove`, {epochs} epochs"
        rows[name] = harness.costs(cost, peer) | harness.scores(model, args)
    harness.print_table(rows)


with harness.scratch() as folder:
    compare_counting(folder)
    if not args.only_counting:
        compare_training(folder)
