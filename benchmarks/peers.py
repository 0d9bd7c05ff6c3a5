"""Train one peer, as a command of its own: `peers.py NAME CORPUS OUTPUT.npz DIM CORES`.

gensim reads through `corpus_file`, its fastest path, with a worker for each core. fastText needs
`pip install fasttext`.
"""

import sys

import numpy as np

GENSIM = {
    "skip-gram": {"sg": 1},
    "CBOW": {"sg": 0},
    "skip-gram, 15 epochs": {"sg": 1, "epochs": 15},
    "skip-gram, tuned": {"sg": 1, "window": 10, "epochs": 15, "sample": 1e-4},
    "gensim's fastText": {"sg": 1, "epochs": 10, "sample": 1e-4, "bucket": 500_000},
}


def train(name, corpus, dim, cores):
    if name == "fastText":
        import fasttext

        model = fasttext.train_unsupervised(corpus, dim=dim, thread=cores, verbose=0)
        words = [word for word in model.words if word != "</s>"]
        return words, np.array([model[word] for word in words])
    from gensim.models import FastText, Word2Vec

    kind = FastText if "fastText" in name else Word2Vec
    keyed = kind(corpus_file=corpus, vector_size=dim, workers=cores, **GENSIM[name]).wv
    return keyed.index_to_key, keyed.vectors


if __name__ == "__main__":
    name, corpus, output, dim, cores = sys.argv[1:]
    words, vectors = train(name, corpus, int(dim), int(cores))
    np.savez(output, words="\n".join(words), vectors=vectors)
