"""Fit `similar --reliability` on samples of one corpus, or check it on others.

A corpus's lines are dealt into two independent samples. A neighbour in one sample's model recurs
if it is among as many neighbours in the other's.
"""

import argparse
import warnings
from pathlib import Path

import harness
import numpy as np

import firth
from firth.models import reliability

QUERIES = 500


def cases(lines, share, random, **options):
    """Features and outcomes, for words of all frequencies."""
    order = random.permutation(len(lines))
    a, b = (firth.train([lines[at] for at in order[half::share]], **options) for half in (0, 1))
    rows = np.unique(np.geomspace(20, len(a) - 1, QUERIES).astype(int)).tolist()
    for row in (row for row in rows if a[a.words[row]].any()):
        word, n = a.words[row], random.choice([5, 10, 10, 10, 25])
        again = dict(b.similar(word, n)) if word in b and b[word].any() else {}
        near, lines_of_features = reliability.features(a, row, n)
        yield from zip(lines_of_features, (a.words[at] in again for at in near), strict=True)


def fit(found):
    from sklearn.linear_model import LogisticRegression

    regression = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky")
    print("COEFFICIENTS =", regression.fit(*zip(*found, strict=True)).coef_[0].round(3).tolist())


def calibration(found):
    """The mean chance that was given, and the share that recurred, in each tenth."""
    lines, recurred = map(np.array, zip(*found, strict=True))
    given = reliability.chances(lines)
    tenths = [
        inside for at in range(10) if (inside := np.rint(given * 10).clip(0, 9) == at).sum() >= 20
    ]
    return [(given[inside].mean(), recurred[inside].mean()) for inside in tenths]


def plot(curves, path):
    from matplotlib.figure import Figure

    axes = (figure := Figure(figsize=(4.6, 4.2), layout="constrained")).subplots()
    axes.plot([0, 1], [0, 1], color="#9aa5ab", linewidth=1)
    for name, points in curves.items():
        axes.plot(*zip(*points, strict=True), "o-", label=name, markersize=4)
    axes.set(xlabel="reliability given", ylabel="share that recurred", xlim=(0, 1), ylim=(0, 1))
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--fit", action="store_true", help="fit, on samples of several sizes")
    parser.add_argument("--plot", type=Path)
    args, random = parser.parse_args(), np.random.default_rng(0)
    warnings.simplefilter("ignore", firth.FirthWarning)
    texts = {
        p.stem: list(dict.fromkeys(p.read_text(encoding="utf-8").splitlines()))
        for p in args.corpora
    }
    if args.fit:
        runs = [(300, {}), (80, {}), (80, {"dim": 200}), (25, {}), (25, {"dim": 50}), (6, {})]
        fit(
            [
                each
                for lines in texts.values()
                for share, more in runs
                for each in cases(lines, share, random, **more)
            ]
        )
        return
    curves = {name: calibration(cases(lines, 2, random)) for name, lines in texts.items()}
    harness.print_table(
        {
            name: {f"{min(a, 0.9):.1f}": f"{b:.2f}" for a, b in points}
            for name, points in curves.items()
        }
    )
    if args.plot:
        plot(curves, args.plot)


if __name__ == "__main__":
    main()
