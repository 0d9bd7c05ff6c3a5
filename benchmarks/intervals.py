"""How often do `stability`'s 95% intervals hold what independent samples of the text give?

The corpus's lines are dealt at random into disjoint samples. A few of them get intervals, and the
others give each pair's mean cosine, which is what an interval claims to cover.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np

import firth

PAIRS = 200


def pairs_of(model, random):
    """Pairs of common words: drawn at random, and chosen because they are neighbours."""
    common = model.words[50:1000]
    words = random.choice(common, (PAIRS, 2), replace=False).tolist()
    nearest = [(a, model.similar(a, 10)[random.integers(10)].word) for a, _ in words]
    return {"chosen beforehand": words, "a word and one of its ten neighbours": nearest}


def mean_cosine(models, a, b):
    cosines = [m.similarity(a, b) for m in models if all(w in m and m[w].any() for w in (a, b))]
    return np.mean(cosines) if 2 * len(cosines) > len(models) else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--share", type=int, default=40, help="A sample is one line in this many.")
    parser.add_argument("--tested", type=int, default=3, help="Samples that get intervals.")
    parser.add_argument("--others", type=int, default=20, help="Samples that give the truth.")
    given = parser.parse_args()
    warnings.simplefilter("ignore", firth.FirthWarning)
    random = np.random.default_rng(0)
    lines = list(dict.fromkeys(given.corpus.read_text(encoding="utf-8").splitlines()))
    random.shuffle(lines)
    samples = [lines[at :: given.share] for at in range(given.tested + given.others)]
    first = firth.train(samples[0])
    models = [firth.train(sample, like=first) for sample in samples]
    covered = {}
    for sample, model in zip(samples[: given.tested], models, strict=False):
        kinds = pairs_of(model, random)
        asked = [pair for pairs in kinds.values() for pair in pairs]
        for at, found in enumerate(firth.stability(sample, pairs=asked, like=first).cosines):
            truth = mean_cosine(models[given.tested :], found.word, found.other)
            if truth is not None and found.low is not None:
                row = found.low <= truth <= found.high, found.high - found.low
                covered.setdefault(list(kinds)[at // PAIRS], []).append(row)
    print(f"Samples of {first.corpus['tokens']:,} tokens.\n")
    print("| Pairs | intervals | covered | mean width |\n|---|---|---|---|")
    for kind, rows in covered.items():
        share, width = np.mean(rows, axis=0)
        print(f"| {kind} | {len(rows)} | {share:.1%} | {width:.2f} |")


if __name__ == "__main__":
    main()
