"""Whatever the options, neither the budget nor the number of threads shows in a result.

`tasks.py bounds` runs this with every array access checked. FIRTH_EXAMPLES sets how many cases are
drawn.
"""

import os
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

import firth
import samples
from firth.counting import cooccurrence
from firth.data import sparse
from firth.engines import spool
from firth.factorize import operator

EXAMPLES = int(os.environ.get("FIRTH_EXAMPLES", 12))


def some(**choices):
    optional = {name: st.sampled_from(values) for name, values in choices.items()}
    return st.fixed_dictionaries({}, optional=optional)


READING = {
    "sentences": [True],
    "keep_case": [True],
    "stop_words": [["w1", "w2"]],
    "phrase_list": [["w1 w1", "w3 w1 w2"]],
    "min_count": [1, 2],
}
COUNTING = READING | {
    "window": [1, 3, 40],
    "weighting": ["uniform", "linear", "exponential"],
    "sides": ["left", "right"],
    "oov": ["drop"],
    "max_words": [3, 150],
    "adjacent": [True, False],
    "keep_rare": [True],
    "baskets": [True, False, False],
}
SOLVING = {"solver": ["lanczos", "randomized", "dense"], "dim": [1, 7, 33], "seed": [1]}
SVD = (
    COUNTING
    | SOLVING
    | {"measure": ["ppmi", "pmi"], "add_k": [0.5], "shift": [2], "core": [40, 40, 300]}
)
PHRASES = {"phrases": [True], "phrase_threshold": [0.1], "phrase_min_count": [2]}
GLOVE = {"method": "glove", "dim": 16, "epochs": 2}


def halves(text):
    return text[::2], text[1::2]


def merged(text, options, run):
    return firth.merge([firth.count(half, **options, **run) for half in halves(text)], **run)


def updated(text, options, run):
    old, new = text[1:], text[: 1 if options.get("core") == 15 else 50]
    return firth.update(firth.train(old, **options, **run), new, **run)


FEATURES = {
    "count": (some(**COUNTING, **PHRASES), lambda t, o, run: firth.count(t, **o, **run)),
    "svd": (some(**SVD, **PHRASES), lambda t, o, run: firth.train(t, **o, **run)),
    "subwords": (
        some(**SVD, min_n=[1, 2], max_n=[3, 9]),
        lambda t, o, run: firth.train(t, subwords=True, **o, **run),
    ),
    "core": (
        some(**COUNTING, subwords=[True]),
        lambda t, o, run: updated(t, {"dim": 9, "core": 15} | o, run),
    ),
    "prior": (
        some(**COUNTING, prior_strength=[1]),
        lambda t, o, run: updated(t, {"prior": firth.train(t[::-1], min_count=1)} | o, run),
    ),
    "glove": (some(**COUNTING), lambda t, o, run: firth.train(t, **GLOVE, **o, **run)),
    "merge": (some(**COUNTING), merged),
    "update": (some(**SVD, subwords=[True]), updated),
    "update glove": (some(**COUNTING), lambda t, o, run: updated(t, GLOVE | o, run)),
    "index": (
        some(**READING, **SOLVING | {"dim": [0, 5, 40]}, scheme=["bm25", "sklearn"], min_df=[2]),
        lambda t, o, run: firth.index(t, **o, **run),
    ),
    "update index": (
        some(**READING, dim=[0, 5], min_df=[2]),
        lambda t, o, run: firth.update(firth.index(t[9:], **o, **run), t[:9], remove=[0, 2], **run),
    ),
    "embed": (
        some(**READING),
        lambda t, o, run: firth.embed(firth.train(t[::2], **o), t, **run).vectors.tobytes(),
    ),
    "index using": (
        some(**READING),
        lambda t, o, run: firth.index(t, using=firth.train(t[::2], **o), **run),
    ),
    "compare": (
        some(**READING, window=[1, 30], dim=[3, 20], min_uses=[2]),
        lambda t, o, run: firth.compare(*halves(t), permutations=200, **o, **run).words,
    ),
    "measure": (
        some(**READING, window=[1, 30], min_uses=[2]),
        lambda t, o, run: (
            firth.measure(*halves(t), low="w1", high="w2", words="w3", **o, **run).scores
        ),
    ),
    "senses": (
        some(**READING, window=[1, 30], senses=[3]),
        lambda t, o, run: firth.senses(t, "w3", **o, **run).uses,
    ),
    "stability": (
        some(**SVD),
        lambda t, o, run: firth.stability(t, "w1", samples=2, **o, **run),
    ),
}


@st.composite
def texts(draw):
    """Documents of very different lengths, some empty, with long words that share n-grams."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    tokens, words = draw(st.sampled_from([(200, 20), (4000, 400), (12_000, 2500)]))
    spelled = ["".join(random.choice(list("abcde"), 12)) for _ in range(words // 4)]
    pool = " ".join(samples.zipfian(tokens, words, random.integers(2**32))).split()
    pool = [
        random.choice([*spelled[:1], "Stop.", spelled[at % len(spelled)]]) if at % 5 == 0 else word
        for at, word in enumerate(pool)
    ]
    cuts = np.sort(random.integers(len(pool), size=len(pool) // 15))
    return [" ".join(part) for part in np.split(np.array(pool), cuts)]


def outcome(make):
    """The saved bytes, the value, or the message of a refusal."""
    with warnings.catch_warnings(), tempfile.TemporaryDirectory() as folder:
        warnings.simplefilter("ignore", firth.FirthWarning)
        try:
            result = make()
        except firth.FirthError as error:
            return str(error)
        if not hasattr(result, "save"):
            return result
        result.save(folder)
        return samples.files(Path(folder))


@pytest.mark.parametrize("feature", FEATURES)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_the_same_bytes_at_any_budget_and_threads(feature, data):
    choices, make = FEATURES[feature]
    text, options = data.draw(texts()), data.draw(choices)
    run = data.draw(some(threads=[1, 2, 3, 7])) | {
        "memory": data.draw(st.sampled_from(["500MB", "1900MB"]))
    }
    cells = data.draw(st.sampled_from([300, 5000]))
    note(f"{options} {run}")
    expected = outcome(lambda: make(text, options, {}))
    # Under 2 GB every large array spills. Here every array is large, and a band has few cells.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spool, "_SMALL", 1)
        patch.setattr(operator, "_BYTES_PER_SORTED_CELL", 500_000_000 // cells)
        patch.setattr(sparse, "CELLS_PER_BLOCK", cells)
        patch.setattr(cooccurrence, "_PAIRS_PER_BLOCK", 4 * cells)
        assert outcome(lambda: make(text, options, run)) == expected


def test_subwords_with_more_cells_than_a_band_holds(tmp_path):
    random = np.random.default_rng(0)
    words = ["".join(letters) for letters in random.choice(list("abcde"), (20_000, 50))]
    lines = [
        " ".join(words[at] for at in row) for row in random.integers(20_000, size=(10_000, 10))
    ]
    options = {"min_count": 1, "dim": 5, "subwords": True}
    found = outcome(lambda: firth.train(lines, memory="400MB", **options))
    assert found == outcome(lambda: firth.train(lines, **options))
    assert "subwords.u.npy" in found


def test_a_document_too_long_for_the_budget_is_refused(tmp_path):
    (path := tmp_path / "long.csv").write_text("id,text\n1," + "word " * 10_000_000 + "\n2,short\n")
    with pytest.raises(firth.SettingError, match=r"as one text.*shorter documents"):
        firth.index(path, column="text", dim=0, memory="300MB")
