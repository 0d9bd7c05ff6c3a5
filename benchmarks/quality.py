"""Scores beside word2vec and fastText, an ablation, the window's effect, and inferred words.

The peers take over an hour. With --keep, a later run uses their vectors again.
"""

from argparse import Namespace
from pathlib import Path

import harness
import numpy as np
from harness import print_table, scores

import firth

PEERS = ("CBOW", "skip-gram", "skip-gram, tuned", "fastText")
ABLATIONS = {
    "the default": {},
    "PPMI for soft PMI": {"measure": "ppmi"},
    "no subsampling": {"subsample": 0},
    "no smoothing (`alpha` 1)": {"alpha": 1},
    "no adjacent words": {"adjacent_weight": 0},
    "no row weights": {"row_power": 0},
}
WINDOWS = (1, 2, 5, 10, 20)


def unused_half(folder):
    """Settings were chosen on the first item of each set, the third, and so on."""

    def halved(path):
        items = [line for line in path.read_text().splitlines() if line and line[0] not in ":#"]
        (folder / path.name).write_text("\n".join(items[1::2]))
        return folder / path.name

    return Namespace(pairs=[*map(halved, args.pairs)], analogies=[*map(halved, args.analogies)])


def coverage(model):
    found = [firth.evaluate(model, path) for path in args.pairs]
    return {"coverage": f"{sum(s.used for s in found) / sum(s.total for s in found):.0%}"}


def peers(folder):
    half, rows = unused_half(folder), {}

    def add(name, cost, model):
        name = f"{name}, {model.dim}"
        rows[name] = {"processor seconds": f"{cost.processor:.0f}"}
        rows[name] |= scores(model, args) | coverage(model)
        rows[name]["unused half"] = ", ".join(scores(model, half).values())
        if args.others:
            others = [firth.evaluate(model, path).spearman for path in args.others]
            rows[name]["other sets"] = f"{np.mean(others):.3f}"

    for dim in (100, 300):
        for name in () if args.no_peers else PEERS:
            add(name, *harness.peer(name, args.corpus, dim, args.keep or folder))
        for flags in (["--recipe", "plain"], [], ["--subwords"]):
            command = *harness.FIRTH, "train", args.corpus, "-o", folder / "m", "--dim", dim
            cost = harness.run(*command, *flags)
            add(f"`{' '.join(['firth train', *flags])}`", cost, firth.load(folder / "m"))
    print_table(rows)


def ablation(_):
    counts, rows = firth.count(args.corpus, window=10, weighting="harmonic", adjacent=True), {}
    for name, options in ABLATIONS.items():
        model = firth.train(counts, **options)
        rows[name] = scores(model, args)
        if not options:
            rows["`power` 1"] = scores(model.truncate(power=1), args)
    print_table(rows)


def windows(_):
    """The window alone, with even weights, so that nothing blurs its effect."""
    from matplotlib.figure import Figure

    rows, sets = {}, {path.stem: path for path in args.pairs if path.stem in args.plotted}
    for window in WINDOWS:
        model = firth.train(args.corpus, window=window, weighting="uniform", adjacent=False)
        rows[window] = {
            n: f"{firth.evaluate(model, path).spearman:.3f}" for n, path in sets.items()
        }
        for word in args.words:
            rows[window][f"near {word}"] = ", ".join(n.word for n in model.similar(word, 4))
    print_table(rows)
    figure = Figure(figsize=(7, 2.6), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(sets)), sets, strict=True):
        axes.semilogx(WINDOWS, [float(row[name]) for row in rows.values()], "o-", color="#1f6f8b")
        axes.set(title=name, xlabel="window", ylabel="Spearman correlation")
        axes.set_xticks(WINDOWS, map(str, WINDOWS))
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(args.plot, dpi=110)


def examples(_):
    """300 words are left out of a second model, and each is inferred from ten lines."""
    whole = firth.train(args.corpus)
    removed = {word: [] for word in whole.words[2000:11_000:30]}
    rest = firth.train(args.corpus, vocab=[word for word in whole.words if word not in removed])
    rest = firth.align(rest, whole)
    with args.corpus.open(encoding="utf-8") as lines:
        for line in lines:
            for word in removed.keys() & line.split():
                removed[word].append(line)
    unit, rows = whole.space.unit(slice(None)), {}
    for method in ("map", "mean"):
        ranks = []
        for word, uses in removed.items():
            cosines = unit @ rest.infer(uses[:10], word, method=method)
            ranks.append(np.count_nonzero(cosines >= cosines[whole.vocabulary.row(word)]))
        rows[f"`{method}`"] = {
            "median rank": f"{np.median(ranks):,.0f}",
            "in the first ten": f"{np.mean(np.array(ranks) <= 10):.0%}",
        }
    print_table(rows)


PARTS = {part.__name__: part for part in (peers, ablation, windows, examples)}
parser = harness.arguments(__doc__, sets=True)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--others", type=Path, nargs="*", help="word-pair sets that chose no setting")
parser.add_argument("--no-peers", action="store_true")
parser.add_argument("--keep", type=Path, help="a folder for the peers' vectors")
parser.add_argument("--plot", type=Path, default="window.png")
parser.add_argument("--plotted", nargs=2, default=["simlex999", "men"], help="two of the pair sets")
parser.add_argument("--words", nargs="+", default=["doctor", "winter"])
args = parser.parse_args()
with harness.scratch() as scratch:
    for part in args.parts:
        PARTS[part](scratch)
