"""Whether the intervals and tests of `measure` and `regress` keep their promises on real text.

The corpus is tokenised, with a document on each line. Runs of its lines are the units, and each
split deals them to two groups at random, so that every true difference is zero.
"""

import argparse
import warnings
from collections import defaultdict
from pathlib import Path

import harness
import numpy as np
import pandas

import firth
from firth.settings import Measuring, Options
from firth.studies.measure.axes import Axis
from firth.studies.measure.baseline import Baselines
from firth.studies.measure.leans import Leans
from firth.studies.measure.measuring import per_use
from firth.studies.prepared import PreparedCorpus


def frame_of(lines, units):
    return pandas.DataFrame({"text": lines, "unit": np.arange(len(lines)) * units // len(lines)})


def replaced(lines, changes, random):
    """`changes` gives each word what replaces it, and how often."""

    def spelled(word):
        other, share = changes.get(word, (word, 0))
        return other if share and random.random() < share else word

    return [" ".join(map(spelled, line.split())) for line in lines]


def with_quirks(frame, words, random):
    """Each unit writes ten of the words as ten others, half the time."""
    parts = (
        replaced(part.text, {a: (b, 0.5) for a, b in random.choice(words, (10, 2))}, random)
        for _, part in frame.groupby("unit")
    )
    return frame.assign(text=[line for part in parts for line in part])


def coverage(frame, smaller, words, args, random):
    """The space knows nothing of the groups, so one reading of the text serves every split."""
    options, settings = Options({"column": "text", "unit": "unit"}), Measuring()
    study = PreparedCorpus([frame], options).by_groups
    axis = Axis(study.uses.space, args.low, args.high)
    uses = {
        w: per_use(study.uses, each, axis.direction)
        for w, each in ((w, t.positions) for w, t in study.targets(words).items())
    }
    ordinary = study.uses.ordinary(study.grouping.members)
    shared = per_use(study.uses, ordinary, axis.direction)
    sets = {f"set {at}": words[at::5] for at in range(5)}
    whole, found = study.grouping, defaultdict(list)
    for _ in range(args.splits):
        members = (random.permutation(frame.unit.max() + 1) < smaller)[frame.unit].astype(int)
        groups = [whole.groups[0]._replace(name=name) for name in "ab"]
        dealt = whole._replace(groups=groups, members=members)
        baselines = Baselines(shared, dealt, subtracted=True)
        for each in Leans(uses, sets, baselines, dealt, settings).differences():
            found[each.kind].append(each.low <= 0 <= each.high)
    return {
        f"{kind}s covered": f"{np.mean(held):.1%} of {len(held):,}" for kind, held in found.items()
    }


def measured(frame, words, args):
    options = {"column": "text", "by": "group", "unit": "unit", "low": args.low, "high": args.high}
    return firth.measure(frame, words=words, **options)


def planted(frame, words, args, random):
    """Half of the words become four times rarer in one group. Then, a few at a time, a quarter of
    the common words' uses there become those of a seed word."""
    frame = frame.assign(
        group=np.where(random.permutation(frame.unit.max() + 1) % 2, "a", "b")[frame.unit]
    )
    second, rarer = frame.group == "b", frame.copy()
    rarer.loc[second, "text"] = replaced(
        frame.text[second], dict.fromkeys(words, ("x", 0.75)), random
    )
    before, after = (measured(each, words, args).scores[1::2] for each in (frame, rarer))
    kept = [b.low <= a.estimate <= b.high for a, b in zip(before, after, strict=True) if not b.gap]
    counts, hits = frame.text[second].str.split().explode().value_counts(), []
    for at, word in enumerate(words[: args.planted]):
        seed = max((args.low, args.high)[at % 2], key=counts.get)
        changes = {word: ("x", 0.25), seed: (word, counts[word] / 4 / counts[seed])}
        changed = frame.copy()
        rows = second & frame.text.str.contains(rf"\b(?:{word}|{seed})\b")
        changed.loc[rows, "text"] = replaced(frame.text[rows], changes, random)
        (found,) = measured(changed, word, args).differences
        hits.append(found.p < 0.05 and (found.estimate > 0) == at % 2)
    return {
        "a rarer word keeps its estimate": {"share": f"{np.mean(kept):.0%} of {len(kept)}"},
        "a planted lean is found": {"share": f"{np.mean(hits):.0%} of {len(hits)}"},
    }


def regression(frame, words, others, random):
    """Two covariates agree for 80% of units. With the first, words take over others' uses."""
    found = defaultdict(list)
    for _ in range(4):
        first = random.random(frame.unit.max() + 1) < 0.5
        second = first ^ (random.random(len(first)) < 0.2)
        changed = frame.assign(first=first[frame.unit], second=second[frame.unit])
        changes = {
            other: (word, 0.5)
            for other, word in zip(random.permutation(others), words, strict=True)
        }
        changed.loc[changed["first"], "text"] = replaced(
            frame.text[changed["first"]], changes, random
        )
        effects = firth.regress(
            changed, [*words, *others], "first + second", column="text", unit="unit"
        ).effects
        for each in effects:
            if each.p is not None:
                name = "the true covariate" if each.term.startswith("first") else "its correlate"
                found[name if each.word in words else "unchanged words"].append(
                    (each.p < 0.05, each.low <= 0 <= each.high)
                )
    return {
        name: {
            "effects": len(rows),
            "p < 0.05": f"{np.mean(rows, 0)[0]:.1%}",
            "interval holds 0": f"{np.mean(rows, 0)[1]:.1%}",
        }
        for name, rows in found.items()
    }


def speed(frame, words, args):
    with harness.scratch() as folder:
        frame.assign(year=frame.unit * 80 // (frame.unit.max() + 1)).to_csv(
            table := folder / "a.csv"
        )
        (folder / "words.txt").write_text("\n".join(words))
        poles = [f"--{end}={word}" for end in ("low", "high") for word in getattr(args, end)]
        flags = (
            "--by",
            "year",
            "--period",
            10,
            "--unit",
            "unit",
            "--words-file",
            folder / "words.txt",
        )
        commands = {"train": ["-o", folder / "model"], "measure": [*poles, *flags]}
        costs = {
            n: harness.median_run(1, *harness.FIRTH, n, table, "--column", "text", *c)
            for n, c in commands.items()
        }
    return {f"`{name}`": harness.costs(cost, costs["train"]) for name, cost in costs.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--low", nargs="+", default=["war", "army", "enemy", "attack"])
    parser.add_argument("--high", nargs="+", default=["money", "tax", "price", "income"])
    parser.add_argument("--splits", type=int, default=200)
    parser.add_argument("--planted", type=int, default=30)
    parts = ["coverage", "planted", "regression", "speed"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    args, random = parser.parse_args(), np.random.default_rng(0)
    warnings.simplefilter("ignore", firth.FirthWarning)
    lines = args.corpus.read_text(encoding="utf-8").splitlines()
    common = [
        w
        for w in firth.count(lines).words[200:1000]
        if w.isalpha() and w not in args.low + args.high
    ]
    words, others, frame = common[:750:15], common[7:750:15], frame_of(lines, 440)
    if "coverage" in args.parts:
        cases = {
            "220 units a group": (frame, 220),
            "40 units against 400": (frame, 40),
            "20 units a group": (frame_of(lines, 40), 20),
            "20 units a group, with quirks": (
                with_quirks(frame_of(lines, 40), words + args.low + args.high, random),
                20,
            ),
        }
        harness.print_table({n: coverage(*case, words, args, random) for n, case in cases.items()})
    if "planted" in args.parts:
        harness.print_table(planted(frame, words, args, random))
    if "regression" in args.parts:
        harness.print_table(regression(frame, words, others, random))
    if "speed" in args.parts:
        harness.print_table(speed(frame, words, args))


if __name__ == "__main__":
    main()
