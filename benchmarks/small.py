"""What users look at, on several corpora: synonyms, categories, and neighbours that repeat.

Each corpus is tokenised text with a document on each line. Test sets are optional, so that text in
any language can be scored.
"""

import argparse
import csv
import warnings
from collections import Counter
from functools import partial
from itertools import chain
from pathlib import Path

import harness
import numpy as np

import firth
from firth.data.tokenizer import Tokenizer
from firth.engines.threads import Workers
from firth.formats.pretrained import Pretrained
from firth.models.adapted import centred

PEERS = ("skip-gram, tuned", "gensim's fastText")


def neighbours(model, words, n=10):
    return [{word for word, _ in found} for found in model.similar_many(words, n)]


def among(model, words):
    return firth.Model.from_vectors(words, model[words])


def usable(model):
    return [word for word, vector in zip(model.words, model.vectors, strict=True) if vector.any()]


def synonyms(model, path):
    """The share of words ranked 101 to 6,000 that have a known synonym among ten neighbours."""
    lines = map(str.split, path.read_text(encoding="utf-8").splitlines())
    known = set(model.words)
    listed = {word: known.intersection(others) for word, *others in lines}
    asked = [word for word in usable(model)[100:6000] if listed.get(word)]
    found = zip(asked, neighbours(model, asked), strict=True)
    return np.mean([not near.isdisjoint(listed[word]) for word, near in found])


def categories(model, path):
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    known = set(usable(model))
    kinds = {row["word"]: row["category"] for row in rows if row["word"] in known}
    found = zip(kinds, neighbours(among(model, list(kinds)), list(kinds), 3), strict=True)
    return np.mean([kinds[each] == kinds[word] for word, near in found for each in near])


def repeat(a, b):
    """The share of ten neighbours that two models agree on, for 1,000 words common in both."""
    in_b = set(usable(b))
    shared = [word for word in usable(a) if word in in_b]
    tops = (neighbours(among(model, shared), shared[:1000]) for model in (a, b))
    return np.mean([len(x & y) for x, y in zip(*tops, strict=True)]) / 10


def swap(corpus, path):
    """Write the corpus with ten pairs of common words exchanged, and give each word's partner."""
    texts = corpus.read_text(encoding="utf-8").splitlines()
    lines = [Tokenizer().tokens(text) for text in texts]
    words = [word for word, _ in Counter(chain(*lines)).most_common(300)[100::10]]
    partners = dict(zip(words, words[10:] + words[:10], strict=True))
    changed = (" ".join(partners.get(word, word) for word in line) for line in lines)
    path.write_text("\n".join(changed), encoding="utf-8")
    return partners


def following(model, changed, partners):
    """How many swapped words take their partner's place, by their cosines with the other words."""
    others = [word for word in usable(model)[:2000] if word not in partners]
    before, after = (
        {
            word: each.space.unit([each.words.index(word)])[0]
            @ among(each, others).space.unit(slice(None)).T
            for word in partners
        }
        for each in (model, changed)
    )
    fits = (np.corrcoef([after[a], before[a], before[b]])[0] for a, b in partners.items())
    return sum(to_partner > to_itself for _, to_itself, to_partner in fits)


def alone(name, path):
    """The pretrained model's own vectors for a text's words, without what they all share."""
    words = firth.count(path).words
    with Workers() as workers:
        return firth.Model.from_vectors(words, centred(Pretrained(name).vectors(words, workers)))


def row(train, texts, partners, args):
    model, changed, *halves = map(train, texts)
    found = harness.scores(model, args) if args.pairs else {}
    if args.synonyms:
        found["synonyms"] = f"{synonyms(model, args.synonyms):.3f}"
    if args.categories:
        found["categories"] = f"{np.mean([categories(model, p) for p in args.categories]):.3f}"
    found["swapped"] = following(model, changed, partners)
    return found | {"repeat": f"{repeat(*halves):.2f}"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    for name in ("pairs", "analogies", "categories"):
        parser.add_argument(f"--{name}", type=Path, nargs="*", default=[])
    parser.add_argument("--synonyms", type=Path, help="a word and its synonyms on each line")
    parser.add_argument("--prior", type=Path, help="also train with this prior")
    parser.add_argument("--pretrained", help="hf:NAME, as a prior and alone")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for the peers' vectors")
    args = parser.parse_args()
    warnings.simplefilter("ignore", firth.FirthWarning)
    ways = {
        "Firth, `--power 0.42`": partial(firth.train, power=0.42),
        "Firth": firth.train,
        "Firth, `--subwords`": partial(firth.train, subwords=True),
    }
    if args.prior:
        ways["Firth, `--prior`"] = partial(firth.train, prior=args.prior)
    if args.pretrained:
        ways[f"Firth, `--prior {args.pretrained}`"] = partial(firth.train, prior=args.pretrained)
        ways["that model alone"] = partial(alone, args.pretrained)
    with harness.scratch() as folder:
        for name in () if args.no_peers else PEERS:
            ways[name] = lambda path, n=name: harness.peer(n, path, 100, args.keep or folder)[1]
        for corpus in args.corpora:
            lines = corpus.read_bytes().splitlines(keepends=True)
            first, second = (folder / f"{corpus.stem}-{half}.txt" for half in (1, 2))
            first.write_bytes(b"".join(lines[: len(lines) // 2]))
            second.write_bytes(b"".join(lines[len(lines) // 2 :]))
            partners = swap(corpus, changed := folder / f"{corpus.stem}-swapped.txt")
            texts = corpus, changed, first, second
            harness.print_table(
                {f"{corpus.stem}: {n}": row(way, texts, partners, args) for n, way in ways.items()}
            )


if __name__ == "__main__":
    main()
