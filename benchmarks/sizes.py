"""`firth train` on more and more of a text, beside gensim's skip-gram and its default, CBOW.

Skip-gram gets the dimension that Firth chose. On 17 million tokens the peers take a quarter of an
hour in all; with --keep, a later run uses their times again.
"""

import os
from pathlib import Path

import harness

import firth

PEERS = {"skip-gram": "gensim skip-gram", "CBOW": "gensim's default (CBOW, 100 dimensions)"}
COLOURS = "#1f6f8b", "#b5541c", "#6b7378"


def first_tokens(corpus, tokens, path):
    """Write the corpus's first lines, up to this many tokens."""
    with corpus.open("rb") as lines, path.open("wb") as out:
        for line in lines:
            out.write(line)
            if (tokens := tokens - len(line.split())) <= 0:
                break
    return path


def measure(text, folder, args):
    """Each way's cost, the row of the table, and the number of tokens."""
    command = *harness.FIRTH, "train", text, "-o"
    own = harness.median_run(args.repeats, *command, folder / "model")
    model = firth.load(folder / "model")
    size = sum(file.stat().st_size for file in (folder / "model").rglob("*"))
    costs = {"Firth": own}
    row = {"dim": model.dim, "Firth, s": f"{own.seconds:.2f}", "peak GB": f"{own.gigabytes:.2f}"}
    row |= {"folder MB": f"{size / 1e6:.0f}"}
    scores = [harness.scores(model, args)["similarity"]]
    if args.earlier:
        earlier = os.environ | {"PYTHONPATH": str(args.earlier)}
        cost = harness.median_run(args.repeats, *command, folder / "earlier", env=earlier)
        row["earlier release, s"] = f"{cost.seconds:.2f}"
    for name in () if args.no_peers else PEERS:
        dim = model.dim if name == "skip-gram" else 100
        costs[PEERS[name]], vectors = harness.peer(name, text, dim, args.keep or folder)
        seconds = costs[PEERS[name]].seconds
        row[f"{name}, s"] = f"{seconds:.1f} ({seconds / own.seconds:.1f}x)"
        scores.append(harness.scores(vectors, args)["similarity"])
    return costs, row | {"similarity": ", ".join(scores)}, model.corpus["tokens"]


def plot(tokens, costs, path):
    from matplotlib.figure import Figure
    from matplotlib.ticker import StrMethodFormatter

    axes = (figure := Figure(figsize=(6.4, 3.8), layout="constrained")).subplots()
    for name, colour in zip(costs[0], COLOURS, strict=False):
        seconds = [each[name].seconds for each in costs]
        axes.loglog([n / 1e6 for n in tokens], seconds, "o-", color=colour, label=name)
        last = tokens[-1] / 1e6, seconds[-1]
        axes.annotate(f"{last[1]:.0f} s", last, (7, -3), textcoords="offset points", color=colour)
    axes.set(xlabel="millions of tokens", ylabel="seconds for the whole command")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=130)


def main():
    parser = harness.arguments(__doc__, sets=True)
    parser.add_argument(
        "--millions", type=float, nargs="+", default=[0.1, 0.2, 0.5, 1, 2, 4, 10, 18]
    )
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for the peers' vectors and times")
    parser.add_argument("--earlier", type=Path, help="the src folder of an earlier release")
    parser.add_argument("--plot", type=Path)
    args = parser.parse_args()
    with harness.scratch() as folder:
        found = [
            measure(first_tokens(args.corpus, size * 1e6, folder / f"{size}M.txt"), folder, args)
            for size in args.millions
        ]
    costs, rows, tokens = zip(*found, strict=True)
    harness.print_table({f"{count:,}": row for count, row in zip(tokens, rows, strict=True)})
    if args.plot:
        plot(tokens, costs, args.plot)


if __name__ == "__main__":
    main()
