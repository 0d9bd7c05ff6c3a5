"""Text and matrices that several tests use."""

import numpy as np
from hypothesis import strategies as st

import firth

DICKENS = "it was the best of times it was the worst of times"
DICKENS_WORDS = ["it", "was", "the", "best", "worst", "of", "times"]
DICKENS_COUNTS = [
    [0, 2, 2, 0, 0, 1, 1],
    [2, 0, 2, 1, 1, 0, 1],
    [2, 2, 0, 1, 1, 2, 0],
    [0, 1, 1, 0, 0, 1, 1],
    [0, 1, 1, 0, 0, 1, 1],
    [1, 0, 2, 1, 1, 0, 2],
    [1, 1, 0, 1, 1, 2, 0],
]

KINDS = {
    "animal": ("cat dog horse sheep", "runs sleeps eats barks furry wild"),
    "fruit": ("apple pear plum cherry", "ripens tastes sweet juicy peeled fresh"),
    "vehicle": ("car bus truck tram", "drives brakes parked fast diesel road"),
    "tool": ("hammer saw drill chisel", "cuts sharp steel handle workshop rusty"),
}
KIND_OF = {noun: kind for kind, (nouns, _) in KINDS.items() for noun in nouns.split()}


def sentences(count=1500, seed=0):
    """Each names a noun among words that suit its kind."""
    random = np.random.default_rng(seed)
    kinds = [(nouns.split(), others.split()) for nouns, others in KINDS.values()]
    lines = []
    for kind in random.integers(len(kinds), size=count):
        nouns, others = kinds[kind]
        before, after, last = random.choice(others, 3)
        lines.append(f"the {before} {random.choice(nouns)} {after} and {last}")
    return lines


def zipfian(tokens, words, seed=0, topics=20, length=25):
    """Documents of words w0, w1, ..., half of them drawn from the document's topic."""
    random = np.random.default_rng(seed)
    ids = (words ** random.random((tokens // length, length))).astype(int)
    topic = random.integers(topics, size=(len(ids), 1))
    ids = np.where(random.random(ids.shape) < 0.5, ids - ids % topics + topic, ids)
    return [" ".join(f"w{number}" for number in row) for row in ids.tolist()]


def with_spectrum(values, rows, columns, seed=0):
    random = np.random.default_rng(seed)
    left = np.linalg.qr(random.standard_normal((rows, len(values)))).Q
    right = np.linalg.qr(random.standard_normal((columns, len(values)))).Q
    return left * values @ right.T


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.*")}


def dense(counts, words):
    """The matrix in the order of `words`."""
    order = [counts.words.index(word) for word in words]
    return counts.matrix.toarray()[np.ix_(order, order)]


@st.composite
def count_tables(draw, largest=12):
    """Rectangular tables of counts, often with empty rows and columns, and never all zero."""
    shape = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    table = random.integers(1, 50, shape) * (random.random(shape) < draw(st.floats(0.05, 1)))
    table[0, 0] += 1
    return table.astype(float)


def previewed(path, **options):
    """The first documents' tokens, with a bar between documents."""
    return " | ".join(map(" ".join, firth.preview(path, **options).documents))


def fingerprint(corpus, **options):
    counts = firth.count(corpus, min_count=1, **options)
    return counts.words, counts.matrix.toarray().tolist(), counts.corpus


def assert_same_counts(found, expected):
    assert (found.words, found.corpus) == (expected.words, expected.corpus)
    assert list(found.stored.blocks) == list(expected.stored.blocks)
    for name, block in expected.stored.blocks.items():
        a, b = found.stored.blocks[name].cells.to_scipy(), block.cells.to_scipy()
        np.testing.assert_array_equal(a.indptr, b.indptr)
        np.testing.assert_array_equal(a.indices, b.indices)
        np.testing.assert_allclose(a.data, b.data, rtol=1e-12)


def overlap(a, b, words=200):
    """The share of top-ten neighbours that two models have in common."""
    tops = [[{n.word for n in model.similar(word)} for word in a.words[:words]] for model in (a, b)]
    return np.mean([len(x & y) / len(x) for x, y in zip(*tops, strict=True)])


def respelled(lines, words):
    """The lines, with each key of `words` replaced by its value."""
    return [" ".join(words.get(word, word) for word in line.split()) for line in lines]


def with_habits(sizes, seed=0, words=300):
    """The lines of several authors, who each write some common words for others."""
    random, lines = np.random.default_rng(seed), iter(zipfian(25 * sum(sizes), words, seed))
    habits = ({f"w{a}": f"w{b}" for a, b in random.integers(2, 150, (40, 2))} for _ in sizes)
    return [
        respelled([next(lines) for _ in range(size)], own)
        for size, own in zip(sizes, habits, strict=True)
    ]
