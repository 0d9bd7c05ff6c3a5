"""Mean average precision of each weighting, on a test collection in the SMART format."""

import argparse
import re
from pathlib import Path

import harness

import firth

parser = argparse.ArgumentParser(description=__doc__)
for name in ("documents", "queries", "judgements"):
    parser.add_argument(name, type=Path)
args = parser.parse_args()


def as_lines(path, to):
    """Records are numbered from 1, as lines are."""
    records = re.split(r"^\.I \d+\s+\.W", path.read_text(), flags=re.MULTILINE)[1:]
    to.write_text("".join(" ".join(record.split()) + "\n" for record in records))
    return to


with harness.scratch() as folder:
    documents, queries = (
        as_lines(args.documents, folder / "d"),
        as_lines(args.queries, folder / "q"),
    )
    rows = {}
    for scheme in ("tfidf", "sublinear", "sklearn", "log-entropy", "bm25"):
        indexes = {
            dim: firth.index(documents, scheme=scheme, dim=dim) for dim in (0, 50, None, 300)
        }
        rows[f"`{scheme}`"] = {
            f"dim {index.dim}": f"{firth.evaluate_search(index, queries, args.judgements).map:.3f}"
            for index in indexes.values()
        }
    harness.print_table(rows)
