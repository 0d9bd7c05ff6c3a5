"""Whether the studies are right with default options: placebos, drift, and agreement with people.

A placebo deals speakers or books to two groups by coin toss, so that every finding is false. Each
part runs only if its data is given. Planted changes are in compare.py and measure.py.
"""

import argparse
import re
import warnings
from collections import Counter, defaultdict
from pathlib import Path

import harness
import numpy as np
import pandas
from scipy.stats import spearmanr

import firth

LEVEL = 0.05
WAR = ["war", "enemy", "military", "attack", "defense", "threat"]
ECONOMY = ["economy", "jobs", "income", "business", "prices", "workers"]
MALE, FEMALE = ["he", "his", "him", "man", "men"], ["she", "her", "woman", "women"]
AXIS = {"low": WAR, "high": ECONOMY, "column": "text"}


def read_addresses(folder):
    """Files are named like 1790_george_washington_n.txt."""
    paths = sorted(folder.glob("*.txt"))
    frame = pandas.DataFrame({"text": [path.read_text(encoding="utf-8") for path in paths]})
    frame["year"] = [int(path.name[:4]) for path in paths]
    frame["president"] = [path.stem[5:].rpartition("_")[0] for path in paths]
    return frame


def in_paragraphs(frame):
    """A row for every five sentences."""
    sentences = (re.split(r"(?<=\.) ", text) for text in frame.text)
    texts = [[" ".join(each[at : at + 5]) for at in range(0, len(each), 5)] for each in sentences]
    return frame.assign(text=texts).explode("text", ignore_index=True)


def common_words(frame, size):
    seen = Counter(re.findall(r"[a-z]+", " ".join(frame.text).lower()))
    return [word for word, _ in seen.most_common(size) if word not in WAR + ECONOMY]


def tossed(names, random):
    """A group for each name, with at least two names in each group."""
    distinct = list(dict.fromkeys(names))
    while not 2 <= (sides := random.integers(2, size=len(distinct))).sum() <= len(distinct) - 2:
        pass
    return names.map(dict(zip(distinct, np.array(["a", "b"])[sides], strict=True)))


def placebos(frame, dealt, shown, args):
    """Groups go to the values of `dealt`, and the studies see the columns `shown`."""
    random, words = np.random.default_rng(args.seed), common_words(frame, 400)
    found, units, findings = defaultdict(list), Counter(), []
    for toss in range(args.placebos):
        table = frame[["text", *shown]].assign(side=tossed(frame[dealt], random))
        measured = firth.measure(table, words=words, by="side", **AXIS)
        results = {
            "measure": measured.differences,
            "regress": firth.regress(table, words[toss % 4 :: 4], "side", column="text").effects,
        }
        if toss < args.placebos // 3:
            results["compare"] = firth.compare(table, column="text", by="side").words
            findings.append(sum(each.q < LEVEL for each in results["compare"]))
        for name, rows in results.items():
            found[name] += [each.p < LEVEL for each in rows if each.p is not None]
        units[measured.unit] += 1
    shares = {name: f"{np.mean(hits):.1%}" for name, hits in found.items()}
    return shares | {"most findings": max(findings), "usual unit": units.most_common(1)[0][0]}


def dealt_books(text, names, args):
    lines = pandas.Series(text.read_text(encoding="utf-8").splitlines())
    works = pandas.Series(names.read_text(encoding="utf-8").splitlines())
    random, rows = np.random.default_rng(args.seed), {}
    for toss in range(max(args.placebos // 8, 1)):
        sides = tossed(works, random)
        found = firth.compare(*(lines[sides == side].tolist() for side in "ab"))
        p, q = np.array([(each.p, each.q) for each in found.words]).T
        rows[f"books, deal {toss + 1}"] = {
            "words": f"{len(p):,}",
            "p < 0.05": f"{np.mean(p < LEVEL):.1%}",
            "findings": int(np.sum(q < LEVEL)),
            "unit": found.unit,
        }
    return rows


def drift(frame):
    """How many common words move between periods, and how many of those move one way."""
    late = frame[frame.year.between(1945, 2006)]
    periods = {"by": "year", "breaks": [1960, 1975, 1990], **AXIS}
    gender = {"by": "year", "period": 50, "low": MALE, "high": FEMALE, "column": "text"}
    rows = {}
    for raw in (True, False):
        steps = firth.measure(late, words=common_words(late, 700), raw=raw, **periods).differences
        tests = {
            "1945-1959 to 1990-2006": [
                each for each in steps if (each.versus, each.group) == ("1945-1959", "1990-2006")
            ],
            "gender trends": firth.measure(
                frame, words=common_words(frame, 300), raw=raw, **gender
            ).trends,
        }
        for name, every in tests.items():
            moved = [each.estimate > 0 for each in every if each.p < LEVEL]
            rows[f"{name}, {'raw' if raw else 'net'}"] = {
                "words": len(every),
                "p < 0.05": len(moved),
                "upward": f"{np.mean(moved):.0%}",
            }
    return rows


def short_lines(frame, args):
    """Two random halves, one of which is cut into lines of eight words."""
    random, rows = np.random.default_rng(args.seed), {}
    half = random.permutation(len(frame)) % 2 == 0
    for name, size in (("uncut", 10**9), ("lines of 8 words", 8)):
        with harness.scratch() as folder:
            for at, (text, cut) in enumerate(zip(frame.text, half, strict=True)):
                words, step = text.split(), size if cut else 10**9
                lines = (" ".join(words[at : at + step]) for at in range(0, len(words), step))
                (path := folder / str(cut) / f"{at}.txt").parent.mkdir(exist_ok=True)
                path.write_text("\n".join(lines), encoding="utf-8")
            found = firth.compare(folder / "True", folder / "False").words
        rows[name] = {"findings": sum(each.q < LEVEL for each in found)}
    return rows


def periods_of(folder, scratch):
    """The files of the two periods, which a set has as such or as a table of uses."""
    if not (folder / "uses.csv").exists():
        return folder / "1.txt", folder / "2.txt"
    paths = scratch / f"{folder.name} 1.txt", scratch / f"{folder.name} 2.txt"
    uses = pandas.read_csv(folder / "uses.csv").groupby("period")
    for path, (_, rows) in zip(paths, uses, strict=True):
        path.write_text("\n".join(" ".join(text.split()) for text in rows.text), encoding="utf-8")
    return paths


def balanced_accuracy(said, judged):
    return (np.mean(said[judged == 1]) + np.mean(~said[judged == 0])) / 2


def peer_distances(paths, tokens, scratch):
    """Skip-gram on each period, aligned by Procrustes."""
    models = []
    for path in paths:
        tokenised = scratch / f"{path.parent.name} {path.stem} tokens.txt"
        lines = path.read_text(encoding="utf-8").lower().splitlines()
        tokenised.write_text("\n".join(" ".join(re.findall(r"\w+", s)) for s in lines), "utf-8")
        models.append(harness.peer("skip-gram", tokenised, 100, scratch)[1])
    pair = firth.align(*models), models[1]
    vectors = ([each[t] / np.linalg.norm(each[t]) for each in pair if t in each] for t in tokens)
    return np.array([1 - each[0] @ each[1] if len(each) == 2 else np.nan for each in vectors])


def agreement(folders, args):
    figures = {}
    with harness.scratch() as scratch:
        for folder in folders:
            truth = pandas.read_csv(folder / "truth.tsv", sep="\t")
            found = firth.compare(*(paths := periods_of(folder, scratch)))
            truth = truth[[token in found for token in truth.token]]
            words = [found[token] for token in truth.token]
            row = {"`change`": spearmanr([each.change for each in words], truth.graded)[0]}
            if args.peer:
                distances = peer_distances(paths, truth.token.str.lower(), scratch)
                row["skip-gram"] = spearmanr(distances, truth.graded, nan_policy="omit")[0]
            if truth.binary.notna().all():
                judged = truth.binary.to_numpy()
                changed = np.array([each.verdict == "changed" for each in words])
                row["`changed`"] = balanced_accuracy(changed, judged)
                row["q < 0.05"] = balanced_accuracy(np.array([w.q < LEVEL for w in words]), judged)
            figures[f"{folder.name}, {len(words)} words"] = row
            print(f"{folder.name}: {found.summary()}", flush=True)
    table = pandas.DataFrame(figures).T
    table.loc["mean"] = table.mean()
    return {name: row.dropna().map("{:.2f}".format).to_dict() for name, row in table.iterrows()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--addresses", type=Path, help="the State of the Union addresses")
    parser.add_argument(
        "--speeches", type=Path, help="a CSV file with the columns speaker and text"
    )
    parser.add_argument("--books", type=Path, nargs=2, help="text, and the book of each line")
    parser.add_argument("--judged", type=Path, nargs="+", help="folders that hold a truth.tsv")
    parser.add_argument("--peer", action="store_true", help="also train skip-gram on those")
    parser.add_argument("--placebos", type=int, default=42)
    parser.add_argument("--seed", type=int, default=0)
    args, cases = parser.parse_args(), {}
    warnings.simplefilter("ignore", firth.FirthWarning)
    if args.judged:
        harness.print_table(agreement(args.judged, args))
    if args.books:
        harness.print_table(dealt_books(*args.books, args))
    if args.addresses:
        addresses = read_addresses(args.addresses)
        harness.print_table(drift(addresses))
        harness.print_table(short_lines(addresses, args))
        late = addresses[addresses.year >= 1946]
        cases |= {
            "presidents since 1946, named": (late, "president", ["year", "president"]),
            "presidents since 1946, not named": (late, "president", ["year"]),
            "the same, a paragraph in each row": (in_paragraphs(late), "president", []),
            "presidents since 1790, named": (addresses, "president", ["year", "president"]),
            "presidents since 1790, not named": (addresses, "president", ["year"]),
        }
    if args.speeches:
        speeches = pandas.read_csv(args.speeches).sample(frac=1, random_state=args.seed)
        cases["speakers, rows shuffled"] = speeches, "speaker", speeches.columns.drop("text")
    if cases:
        harness.print_table({name: placebos(*case, args) for name, case in cases.items()})


if __name__ == "__main__":
    main()
