"""How often the intervals of rates, key words, similarities and adjusted leans hold the truth.

A placebo deals real speakers, books or respondents to two groups at random, evenly and at 1:10. A
true difference is then 0. A true level is that of the whole text, so levels are checked on samples
that are drawn from it with replacement. Every study has its default options.
"""

import argparse
import warnings
from collections import Counter, defaultdict
from pathlib import Path

import harness
import numpy as np
import pandas

import firth


def dealt(frame, unit, share, random):
    """A column `side` that gives this share of the units to b."""
    units = random.permutation(frame[unit].unique())
    small = frame[unit].isin(units[: max(round(share * len(units)), 2)])
    return frame.assign(side=np.where(small, "b", "a"))


def redrawn(frame, unit, random):
    """As many units, drawn with replacement. Each draw is a unit of its own."""
    parts = list(frame.groupby(unit).indices.values())
    drawn = [parts[at] for at in random.integers(len(parts), size=len(parts))]
    names = np.repeat([f"u{at}" for at in range(len(drawn))], list(map(len, drawn)))
    return frame.iloc[np.concatenate(drawn)].assign(**{unit: names})


def holds(rows, truth=lambda row: 0):
    return [row.low <= truth(row) <= row.high for row in rows if row.low is not None]


def differences(table, unit, args, random):
    """A random number and a random weight go to each unit too."""
    codes, units = pandas.factorize(table[unit])
    table = table.assign(x=random.normal(size=len(units))[codes])
    table = table.assign(w=random.lognormal(0, 0.6, len(units))[codes])
    how, axis = {"column": "text", "by": "side"}, {"low": args.low, "high": args.high}
    study, weighted = firth.Study(table, **how), firth.Study(table, weights="w", **how)
    near, keys = study.measure(args.words, near=args.near, neighbours=10), study.keyness()
    return {
        "keyness: log ratios": [np.mean(holds(keys.words))],
        "similarities: differences": holds(near.similarity_differences),
        "contrasts": holds(near.contrasts),
        "formula: coefficients": holds(study.measure(args.words, formula="x", **axis).coefficients),
        "weighted differences": holds(weighted.measure(args.words, **axis).differences),
        "whole documents: differences": holds(study.measure(**axis).differences),
    }


def levels(table, unit, whole, args, random):
    """The space is that of the whole text, which defines the truth."""
    how = {"column": "text", "by": "side", "using": whole.study.model}
    table = table.assign(
        x=random.normal(size=table[unit].nunique())[pandas.factorize(table[unit])[0]]
    )
    study = firth.Study(table, unit=unit, **how)
    near = study.measure(args.words, near=args.near, neighbours=10)
    fitted = study.measure(args.words, formula="x", low=args.low, high=args.high).fitted
    pairs = (near.similarities, near.neighbours)
    known = [[row for row in rows if (row.word, row.other) in whole.near] for rows in pairs]
    return {
        "rates": holds(study.rates(whole.common).rates, lambda row: whole.rates[row.word]),
        "similarities": holds(known[0], lambda row: whole.near[row.word, row.other]),
        "neighbours": holds(known[1], lambda row: whole.near[row.word, row.other]),
        "formula: fitted leans": holds(fitted, lambda row: whole.leans[row.word]),
    }


class Whole:
    def __init__(self, frame, args):
        model = firth.Study(frame, column="text").model
        self.study = study = firth.Study(frame, column="text", using=model)
        self.common = model.words[10:1000:10]
        self.rates = {row.word: row.rate for row in study.rates(self.common).rates}
        rows = study.measure(args.words, near=model.words[:30_000]).similarities
        self.near = {(row.word, row.other): row.estimate for row in rows}
        leans = study.measure(args.words, low=args.low, high=args.high).scores
        self.leans = {row.word: row.estimate for row in leans}


def coverage(args):
    frame = pandas.read_csv(args.table, usecols=[args.unit, "text"]).dropna()
    random, whole, rows = np.random.default_rng(args.seed), Whole(frame, args), defaultdict(dict)
    for name, share in (("even", 1 / 2), ("1:10", 1 / 11)):
        found = defaultdict(list)
        for _ in range(args.placebos):
            sample = dealt(redrawn(frame, args.unit, random), args.unit, share, random)
            each = differences(dealt(frame, args.unit, share, random), args.unit, args, random)
            for kind, hits in (each | levels(sample, args.unit, whole, args, random)).items():
                found[kind] += hits
        for kind, hits in found.items():
            rows[kind][name] = f"{np.mean(hits):.1%}"
    harness.print_table(rows)


def books(args):
    """Whole books are dealt to two groups. Then a word is made three times as common in b."""
    paths, random = sorted(args.books.glob("*.txt")), np.random.default_rng(args.seed)
    texts = [path.read_text(encoding="latin-1") for path in paths]
    frame, rows = pandas.DataFrame({"book": range(len(texts)), "text": texts}), {}
    for deal in range(args.deals):
        table = dealt(frame, "book", 0.5, random)
        found = firth.keyness(table, column="text", by="side")
        seen = Counter({each.word: each.uses + each.uses_elsewhere for each in found.words})
        rows[f"deal {deal + 1}"] = row = {
            "words": f"{len(found.words):,}",
            "key words": len(found.findings),
            "log-likelihood over 15.13": f"{sum(e.log_likelihood > 15.13 for e in found.words):,}",
        }
        for rank in (deal, 30 + 10 * deal):
            word = seen.most_common()[rank][0]
            more = table.text.str.replace(rf"(?i)\b{word}\b", f"{word} {word} {word}", regex=True)
            planted = table.assign(text=more.where(table.side == "b", table.text))
            tested = firth.keyness(planted, column="text", by="side").words
            (own,) = (each for each in tested if each.word == word)
            name = "a very common word, tripled" if rank == deal else "a common one"
            row[name] = f"{word}: p {own.p:.1g}, q {own.q:.2g}"
    harness.print_table(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, help="a CSV file with the column text")
    parser.add_argument("--unit", help="its column of speakers or respondents")
    for name in ("words", "near", "low", "high"):
        parser.add_argument(f"--{name}", nargs="+")
    parser.add_argument("--placebos", type=int, default=200)
    parser.add_argument("--books", type=Path, help="a folder with a text file for each book")
    parser.add_argument("--deals", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    warnings.simplefilter("ignore", firth.FirthWarning)
    if args.table:
        coverage(args)
    if args.books:
        books(args)


if __name__ == "__main__":
    main()
