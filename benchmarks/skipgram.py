"""The peer of train.py, as a command of its own: gensim's skip-gram with its defaults.

It reads through `corpus_file`, gensim's fastest path, with a worker for each core.
"""

import sys

from gensim.models import Word2Vec

corpus, output, dim, cores = sys.argv[1:]
Word2Vec(corpus_file=corpus, sg=1, vector_size=int(dim), workers=int(cores)).wv.save(output)
