"""Whether the documents that `trace` names are those that make two words alike.

For each pair, the model is trained again without the five documents named, and again without five
others that hold either word. The corpus is tokenised text with a document on each line.
"""

import warnings

import harness
import numpy as np

import firth

parser = harness.arguments(__doc__)
parser.add_argument("--pairs", type=int, default=30)
args = parser.parse_args()
warnings.simplefilter("ignore", firth.FirthWarning)

lines = args.corpus.read_text(encoding="utf-8").splitlines()
model, random = firth.train(lines), np.random.default_rng(0)
pool = [word for word in model.words if 30 <= model.frequency(word) <= 300]
held, drops, remainders = [set(line.split()) for line in lines], [], []
while len(drops) < args.pairs:
    b, cosine = model.similar(a := str(random.choice(pool)), 1)[0]
    why = firth.trace(model, a, b, 5, corpus=lines)
    named = {int(each.id) for each in why.documents}
    others = [at for at, words in enumerate(held) if {a, b} & words and at not in named]
    if len(others) < 5:
        continue
    drops.append([])
    for removed in (named, set(random.choice(others, 5, replace=False).tolist())):
        less = firth.train(
            [line for at, line in enumerate(lines) if at not in removed], like=model, dim=model.dim
        )
        drops[-1].append(cosine - (less.similarity(a, b) if a in less and b in less else 0))
    remainders.append(abs(why.remainder))
named, others = np.transpose(drops)
figures = {
    "the named five lower the cosine more": f"{np.count_nonzero(named > others)} of {len(drops)}",
    "median fall without the named five": f"{np.median(named):.3f}",
    "median fall without five others": f"{np.median(others):.3f}",
    "largest remainder": f"{max(remainders):.5f}",
}
harness.print_table({name: {"": value} for name, value in figures.items()})
