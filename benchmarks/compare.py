"""`firth compare` on two random quarters of a corpus: false alarms, planted changes and time.

The peer is the usual method: a skip-gram model of each quarter, aligned, and ranked by cosine.
"""

import json
from collections import Counter

import harness
import numpy as np
from harness import FIRTH, print_table

import firth
from firth.models.aligning import least_alike

SHARES, EACH, FILES = (0.1, 0.25, 0.5), 30, 100


def write(name, lines):
    (path := folder / name).parent.mkdir(exist_ok=True)
    path.write_text("".join(" ".join(line) + "\n" for line in lines), encoding="utf-8")
    return path


def compared(a, b, *flags):
    cost = harness.run(*FIRTH, "compare", a, b, "--json", *flags, stdout=folder / "out")
    return cost, json.loads((folder / "out").read_text())["words"]


def alarms(words):
    p, q = (np.array([each[name] for each in words]) for name in "pq")
    shares = {f"p < {level}": f"{np.mean(p < level):.2%}" for level in (0.05, 0.001)}
    return {"words": f"{len(p):,}"} | shares | {"q < 0.05": f"{np.sum(q < 0.05):,}"}


def altered(lines, chances):
    """`chances` gives a word what it may become, and how likely that is."""

    def token(word):
        other, chance = chances.get(word, (word, 0))
        return other if chance and random.random() < chance else word

    return [list(map(token, line)) for line in lines]


def false_alarms():
    rows = {"random quarters": alarms(compared(first, write("b.txt", b))[1])}
    # Runs of lines, each with its own habit of writing 1,000 common words for others.
    for number, lines in enumerate(random.permutation(FILES)):
        part = text[lines * len(text) // FILES :][: len(text) // FILES // 2]
        habits = dict(
            zip(
                random.choice(common, 1000),
                ((w, 0.5) for w in random.choice(common, 1000)),
                strict=True,
            )
        )
        write(f"{'xy'[number % 2]}/{number}.txt", altered(part, habits))
    for name, flags in {"by default": [], "by document": ["--unit", "document"]}.items():
        found = compared(folder / "x", folder / "y", *flags)[1]
        rows[f"{FILES} files with quirks, {name}"] = alarms(found)
    print_table(rows)


def planted():
    picked = random.choice(common, 7 + 2 * EACH * len(SHARES), replace=False).tolist()
    swapped, rarer, rest = picked[:6], picked[6], iter(picked[7:])
    swaps = {word: (swapped[at ^ 1], 1) for at, word in enumerate(swapped)}
    found = compared(first, write("b.txt", altered(b, swaps | {rarer: ("", 0.75)})))[1]
    rows = {
        each["word"]: {"rank": rank} | {k: f"{each[k]:.2g}" for k in ("change", "q")}
        for rank, each in enumerate(found, 1)
    }
    print_table(
        {
            word + " (rarer)" * (word == rarer): rows[word]
            for word in [*swapped, rarer, found[6]["word"]]
        }
    )

    # Uses of a commoner word become the target's, until they are that share of its uses.
    seen, chances, targets = Counter(word for line in b for word in line), {}, {}
    for share in SHARES:
        for _ in range(EACH):
            target, donor = sorted([next(rest), next(rest)], key=seen.get)
            chances[donor] = target, share / (1 - share) * seen[target] / seen[donor]
            targets[target] = share
    second = write("partial.txt", altered(b, chances))
    ours, found = compared(first, second)
    costs, models = zip(
        *(harness.peer("skip-gram", path, 100, folder) for path in (first, second)), strict=True
    )
    tested = {each["word"] for each in found} - chances.keys()
    usual = least_alike(firth.align(*models), models[1], 0, len(models[0]))
    flagged = {
        "Firth, q < 0.05": [each["word"] for each in found if each["q"] < 0.05],
        f"Firth, first {len(targets)}": [e["word"] for e in found if e["word"] in tested][
            : len(targets)
        ],
        f"skip-gram, first {len(targets)}": [e.word for e in usual if e.word in tested][
            : len(targets)
        ],
        f"skip-gram, first {len(targets)} of the common words": [
            e.word for e in usual if e.word in tested and e.word in common
        ][: len(targets)],
    }
    print_table(
        {
            name: {
                f"{s:.0%} of uses": f"{sum(targets.get(w) == s for w in words) / EACH:.0%}"
                for s in SHARES
            }
            | {"other words": len(set(words) - targets.keys())}
            for name, words in flagged.items()
        }
    )
    times = {"two skip-gram models": costs[0].seconds + costs[1].seconds, "Firth": ours.seconds}
    print_table({name: {"seconds": f"{seconds:.0f}"} for name, seconds in times.items()})


corpus = harness.arguments(__doc__).parse_args().corpus
text, random = (
    [line.split() for line in corpus.read_text(encoding="utf-8").splitlines()],
    np.random.default_rng(0),
)
quarters = random.integers(4, size=len(text))
a, b = ([text[at] for at in np.flatnonzero(quarters == number)] for number in (0, 1))
common = [word for word, _ in Counter(word for line in a for word in line).most_common(3000)[200:]]
with harness.scratch() as folder:
    first = write("a.txt", a)
    false_alarms()
    planted()
