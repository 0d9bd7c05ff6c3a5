"""Mean average precision beside other ways to search, on collections in the SMART format.

The peers need `pip install bm25s sentence-transformers`.
"""

import argparse
import warnings
from pathlib import Path

import harness
import numpy as np
import pandas

import firth
from firth.text import smart

WAYS = {
    "Firth": {},
    "Firth, `--stem english`": {"stem": "english"},
    "Firth, `--ranking lsa`": {"ranking": "lsa"},
    "Firth, `--ranking bm25`": {"ranking": "bm25"},
}


class Peer:
    """Any function from queries to scores, as `evaluate_search` needs it."""

    def __init__(self, ids, scores):
        self.ids, self._scores = ids, scores

    def _ranking(self, _):
        return ""

    def _warn_of_unused(self, *_):
        """A peer says nothing of the words that it ignores."""

    def _ranked(self, queries, *_):
        return ((np.arange(len(row)), row) for row in self._scores(queries))


def bm25s_peer(texts):
    import bm25s
    import Stemmer

    how = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    (peer := bm25s.BM25()).index(bm25s.tokenize(list(texts), **how), show_progress=False)
    return Peer(
        list(texts.index),
        lambda asked: map(peer.get_scores, bm25s.tokenize(asked, return_ids=False, **how)),
    )


def minilm_peer(texts, model):
    vectors = model.encode(list(texts), normalize_embeddings=True)
    return Peer(list(texts.index), lambda asked: model.encode(asked) @ vectors.T)


def updated(texts, share):
    old = texts.sample(frac=1 - share, random_state=0)
    first = firth.index(old)
    return lambda texts: firth.update(first, texts.drop(old.index))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    names = "DOCUMENTS", "QUERIES", "JUDGEMENTS"
    parser.add_argument(
        "--collection", nargs=3, type=Path, action="append", metavar=names, required=True
    )
    parser.add_argument("--no-peers", action="store_true")
    args, rows = parser.parse_args(), {}
    warnings.simplefilter("ignore", firth.FirthWarning)
    ways = {name: lambda texts, own=own: firth.index(texts, **own) for name, own in WAYS.items()}
    if not args.no_peers:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
        ways["bm25s, with stems and a stop list"] = bm25s_peer
        ways["all-MiniLM-L6-v2"] = lambda texts: minilm_peer(texts, model)
    for documents, queries, judgements in args.collection:
        texts = pandas.Series(dict(smart.records(documents.read_text().splitlines())))
        grown = {
            f"Firth, the last {share:.0%} by `update`": updated(texts, share)
            for share in (0.1, 0.25, 0.5)
        }
        for name, make in (ways | grown).items():
            seconds, index = harness.timed(lambda m=make, t=texts: m(t), 1 if "Mini" in name else 3)
            score = firth.evaluate_search(index, queries, judgements).map
            drift = f" (drift {index.drift:.0%})" if name in grown else ""
            rows.setdefault(name, {}).update(
                {
                    documents.stem: f"{score:.3f}{drift}",
                    f"{documents.stem}, seconds": f"{seconds:.2f}",
                }
            )
    harness.print_table(rows)


if __name__ == "__main__":
    main()
