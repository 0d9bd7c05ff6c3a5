"""Firth's solvers beside SciPy's ARPACK and scikit-learn, on the window-5 PPMI table.

Overlap is the share of ARPACK's ten nearest neighbours found, at power 0.5, for every tenth of
the 10,000 commonest words.
"""

import harness
import numpy as np
from scipy.sparse.linalg import svds
from sklearn.utils.extmath import randomized_svd

import firth

parser = harness.arguments(__doc__)
parser.add_argument("--dim", type=int, default=300)
args = parser.parse_args()

table = firth.ppmi(firth.count(args.corpus, window=5, weighting="linear"), alpha=0.75)
matrix = table.matrix
print(f"{table}\n")


def ours(**options):
    model = firth.svd(table, dim=args.dim, power=0, **options)
    return model.vectors, model.singular_values


def arpack():
    left, values, _ = svds(matrix, args.dim, return_singular_vectors="u", random_state=0)
    return left[:, ::-1], values[::-1]


def neighbours(left, values):
    model = harness.as_vectors(table.words, left * np.sqrt(values))
    return [{found.word for found in model.similar(word)} for word in table.words[:10_000:10]]


ours()
results = {
    "SciPy, ARPACK": harness.timed(arpack),
    "scikit-learn, randomized": harness.timed(
        lambda: randomized_svd(matrix, args.dim, random_state=0)[:2]
    ),
    "Firth, randomized": harness.timed(lambda: ours(solver="randomized"), args.repeats),
    "Firth, Lanczos": harness.timed(ours, args.repeats),
}
peer, exact = results["SciPy, ARPACK"]
wanted = neighbours(*exact)
rows = {}
for name, (seconds, result) in results.items():
    shared = [len(a & b) for a, b in zip(wanted, neighbours(*result), strict=True)]
    rows[name] = {
        "seconds": f"{seconds:.1f}",
        "speed": f"{peer / seconds:.1f}x",
        "overlap": f"{np.mean(shared) / 10:.3f}",
        "worst singular value": f"{np.abs(result[1] / exact[1] - 1).max():.3%}",
    }
harness.print_table(rows)
