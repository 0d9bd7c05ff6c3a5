"""The table of co-occurrence probabilities in docs/glove.md, from a corpus's own counts."""

import harness

import firth

args = harness.arguments(__doc__).parse_args()
counts = firth.count(args.corpus, window=10)
totals = dict(zip(counts.words, counts.matrix.sum(axis=1), strict=True))
probes = ["snow", "cold", "gas", "water", "the"]

rows = {
    f"count with {word}": {k: f"{counts[word, k]:,.0f}" for k in probes}
    for word in ("ice", "steam")
}
ice, steam = ({k: counts[word, k] / totals[word] for k in probes} for word in ("ice", "steam"))
rows["P(k given ice)"] = {k: f"{ice[k]:.5f}" for k in probes}
rows["P(k given steam)"] = {k: f"{steam[k]:.5f}" for k in probes}
rows["ratio"] = {k: f"{ice[k] / steam[k]:.3g}" if steam[k] else "-" for k in probes}
harness.print_table(rows)
