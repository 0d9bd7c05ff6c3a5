"""How well `senses` parts words that were merged, and how it agrees with people's labels.

The corpus is tokenised text with a document on each line. The folder of --judged has `uses.csv`,
with a row for each use and the columns word, sense and text, where a sense of -1 is unlabelled. It
also has `truth.tsv`, whose columns word and token say how each word is written in the text.
"""

import csv
import re
import warnings
from collections import Counter
from pathlib import Path

import harness
import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

import firth

# A sense is large if it has this share of a word's labelled uses.
LARGE = 0.1


def study_of(text, using=None):
    return firth.Study(text, using=using, threads=args.threads)


def labels(study, word, senses):
    return [use.sense or 0 for use in study.senses(word, senses=senses).uses]


def accuracy(truth, found):
    """Each cluster stands for at most one true sense."""
    table = contingency_matrix(truth, found)
    return table[linear_sum_assignment(table, maximize=True)].sum() / len(truth)


def merged(text):
    seen = Counter(word for line in text for word in line)
    pool = [w for w, times in seen.most_common()[300:] if 100 <= times <= 1500 and w.isalpha()]
    words = np.random.default_rng(args.seed).choice(pool, 60, replace=False).tolist()
    names = {word: words[at // 2 * 2] for at, word in enumerate(words)}
    truths = {name: [] for name in names.values()}
    for word in (word for line in text for word in line if word in names):
        truths[names[word]].append(word)
    study = study_of([[names.get(w, w) for w in line] for line in text])

    def plain(word):
        vectors = study.use_vectors(word).vectors
        return KMeans(2, n_init=10, random_state=0).fit_predict(vectors)

    ways = {
        "one sense": lambda word: [0] * len(truths[word]),
        "k-means, told that there are two": plain,
        "`senses --senses 2`": lambda word: labels(study, word, 2),
        "`senses`": lambda word: labels(study, word, None),
    }
    rows = {}
    for name, way in ways.items():
        found = {word: way(word) for word in truths}
        sizes = Counter(min(len(set(each) - {0}), 3) for each in found.values())
        score = np.mean([accuracy(truths[word], found[word]) for word in truths])
        chosen = ", ".join(str(sizes[k]) for k in (1, 2, 3)) if name == "`senses`" else ""
        rows[name] = {"accuracy": f"{score:.1%}", "pairs given 1, 2, more senses": chosen}
    harness.print_table(rows)


def senseval(folder, model):
    """Each labelled use is renamed, so that its inflections are one word and no other use is."""
    rows = {}
    for word in ("line", "interest", "hard", "serve"):
        source = (folder / f"{word}.pos").read_text(encoding="latin-1")
        found = re.findall(r'senseid="(.*?)".*?<context>(.*?)</context>', source, re.DOTALL)
        marked = (
            re.sub(r"<head>.*?</head>", " headword ", text, count=1, flags=re.DOTALL)
            for _, text in found
        )
        text, truth = [re.sub(r"<.*?>|\s+", " ", each) for each in marked], [s for s, _ in found]
        size = len(set(truth))
        rows[word] = {
            "uses": f"{len(truth):,}",
            "labels": size,
            "one sense": f"{accuracy(truth, [0] * len(truth)):.0%}",
        }
        for space, using in (("", None), (", `--using`", model)):
            study = study_of(text, using)
            for name, number in (("chosen", None), ("given", size)):
                each = labels(study, "headword", number)
                scores = f"{accuracy(truth, each):.0%}, {adjusted_rand_score(truth, each):.2f}"
                rows[word][name + space] = scores + ("" if number else f" ({max(each)})")
    harness.print_table(rows)


def read_rows(path, delimiter):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def judged(folder, model):
    """All the rows are one text, and only the labelled uses are scored."""
    uses = read_rows(folder / "uses.csv", ",")
    truths = {row["word"]: {} for row in uses}
    tokens = {row["word"]: row["token"] for row in read_rows(folder / "truth.tsv", "\t")}
    for number, row in enumerate(uses):
        if row["sense"] != "-1":
            truths[row["word"]][str(number)] = row["sense"]
    several, single = [], []
    for word, truth in truths.items():
        shares = [times / len(truth) for _, times in Counter(truth.values()).most_common(2)]
        if len(shares) == 2 and shares[1] >= LARGE:
            several.append(word)
        elif shares and shares[0] >= 1 - LARGE:
            single.append(word)
    if not several:
        raise SystemExit(f"No word in {folder / 'uses.csv'} has two large labelled senses.")

    def agreement(study, word, **settings):
        found, truth = study.senses(tokens[word], **settings).uses, truths[word]
        pairs = [(truth[use.id], use.sense or 0) for use in found if use.id in truth]
        return adjusted_rand_score(*zip(*pairs, strict=True))

    def split(study, words):
        found = sum(len(study.senses(tokens[word]).senses) > 1 for word in words)
        return f"{found} of {len(words)}"

    rows = {}
    for name, using in (("`senses`", None), ("`--using` the corpus's model", model)):
        study = study_of([row["text"] for row in uses], using)
        by_seed = [np.mean([agreement(study, w, seed=s) for w in several]) for s in range(10)]
        told = np.mean([agreement(study, word, senses=2) for word in several])
        rows[name] = {
            "index": f"{by_seed[0]:.2f}",
            "over ten seeds": f"{np.mean(by_seed):.2f} ({min(by_seed):.2f} to {max(by_seed):.2f})",
            "with `--senses 2`": f"{told:.2f}",
            "split, with several senses": split(study, several),
            "split, with one": split(study, single),
        }
    harness.print_table(rows)


parser = harness.arguments(__doc__)
parser.add_argument("--senseval", type=Path, help="the folder of NLTK's copy of the Senseval data")
parser.add_argument("--judged", type=Path, help="a folder of uses whose senses people judged")
parser.add_argument("--threads", type=int, default=harness.CORES, help="how many cores to use")
parser.add_argument("--seed", type=int, default=0, help="it draws the 30 pairs")
args = parser.parse_args()
warnings.simplefilter("ignore", firth.FirthWarning)
merged([line.split() for line in args.corpus.read_text(encoding="utf-8").splitlines()])
if args.judged or args.senseval:
    larger = firth.train(args.corpus, threads=args.threads)
    if args.judged:
        judged(args.judged, larger)
    if args.senseval:
        senseval(args.senseval, larger)
