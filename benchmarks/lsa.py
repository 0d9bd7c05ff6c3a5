"""Text to tf-idf and to LSA beside scikit-learn and gensim, and the time of a search."""

import multiprocessing

import harness
import numpy as np
from harness import timed
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

import firth

DIM = 300


def their_tfidf(corpus):
    with corpus.open(encoding="utf-8") as lines:
        return TfidfVectorizer(token_pattern=r"\w+", dtype=np.float32).fit_transform(lines)


def gensim_lsa(corpus):
    from gensim import corpora, models

    documents = [line.split() for line in corpus.read_text(encoding="utf-8").splitlines()]
    words = corpora.Dictionary(documents)
    weighted = models.TfidfModel(dictionary=words)[[words.doc2bow(each) for each in documents]]
    models.LsiModel(weighted, num_topics=DIM, id2word=words, dtype=np.float32)


def row(seconds, peer):
    return {"seconds": f"{seconds:.1f}", "speed": f"{peer / seconds:.1f}x"}


def main(args):
    firth.index(["a b", "b c"], dim=1, solver="lanczos")
    peer, matrix = timed(lambda: their_tfidf(args.corpus))
    ours, _ = timed(
        lambda: firth.tfidf(firth.count_documents(args.corpus), scheme="sklearn"), args.repeats
    )
    harness.print_table({"`TfidfVectorizer`": row(peer, peer), "Firth": row(ours, peer)})

    solver = TruncatedSVD(DIM, random_state=0)
    peer += timed(lambda: solver.fit_transform(matrix))[0]
    ours, index = timed(lambda: firth.index(args.corpus, dim=DIM, scheme="sklearn"))
    # Only the faster peer matters, so gensim is stopped once it has taken longer.
    child = multiprocessing.get_context("spawn").Process(target=gensim_lsa, args=[args.corpus])
    child.start()
    gensim, _ = timed(lambda: child.join(peer))
    finished = child.exitcode == 0
    child.kill()
    best = min(peer, gensim) if finished else peer
    # Both solvers approach each singular value from below, so the larger is the more accurate.
    values = {"scikit-learn": solver.singular_values_, "Firth": index.model.singular_values}
    rows = {"gensim": row(gensim, best) if finished else {"seconds": f"over {gensim:.0f}"}}
    for (name, found), seconds in zip(values.items(), (peer, ours), strict=True):
        lowest = (1 - found / np.maximum(*values.values())).max()
        rows[name] = row(seconds, best) | {"worst singular value": f"{lowest:.3%}"}
    harness.print_table(rows)

    with harness.scratch() as folder:
        for each in (index, firth.index(args.corpus, dim=0)):
            each.save(folder)
            loaded = firth.load(folder)
            queries = [" ".join(loaded.words[at : at + 3]) for at in range(100, 2000, 100)]
            times = [timed(lambda: loaded.search(query))[0] for query in queries]  # noqa: B023
            print(f"A search at {loaded.dim} dimensions: {1000 * np.median(times):.0f} ms")


if __name__ == "__main__":
    main(harness.arguments(__doc__).parse_args())
