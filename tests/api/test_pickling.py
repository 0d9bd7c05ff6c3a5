import copy
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from operator import methodcaller
from pathlib import Path

import joblib
import pytest

import firth
import samples

TEXT = samples.sentences(300)
MAKERS = {
    "svd": lambda: firth.train(TEXT, dim=4, subwords=True, keep_rare=True),
    "updated": lambda: firth.update(firth.train(TEXT, dim=4), TEXT).truncate(3),
    "of a matrix": lambda: firth.svd([[3, 1], [1, 3]], dim=1),
    "glove": lambda: firth.train(TEXT, method="glove", dim=16, epochs=1).using("word"),
    "imported": lambda: firth.Model.from_vectors(["a", "b"], [[1, 2], [3, 4]]),
    "counts": lambda: firth.count(TEXT, tokenizer=str.split),
    "documents": lambda: firth.count_documents(TEXT),
    "table": lambda: firth.ppmi(firth.count(TEXT)),
    "index": lambda: firth.index(TEXT, dim=4),
    "sparse index": lambda: firth.index(TEXT, dim=0),
    "an index's model": lambda: firth.index(TEXT, dim=4).model,
}
COPIERS = [copy.copy, copy.deepcopy, lambda held: pickle.loads(pickle.dumps(held))]


@pytest.mark.parametrize("kind", MAKERS)
def test_a_copy_saves_the_same_bytes(kind, tmp_path):
    (made := MAKERS[kind]()).save(tmp_path / "made")
    for held in (made, firth.load(tmp_path / "made")):
        held.note = "mine"
        for at, copier in enumerate(COPIERS):
            (other := copier(held)).save(folder := tmp_path / f"{id(held)}-{at}")
            assert (type(other), other.note) == (type(made), "mine")
            assert samples.files(folder) == samples.files(tmp_path / "made")


def test_a_tokenizer_function_travels_with_its_model():
    model = pickle.loads(pickle.dumps(firth.train(TEXT, dim=4, tokenizer=str.split)))
    assert firth.embed(model, ["furry cat"]).vectors.any()


@pytest.mark.parametrize("copier", COPIERS)
def test_a_comparison_keeps_its_evidence(copier):
    found = firth.compare(TEXT[::2], TEXT[1::2])
    expected = found.words, found.evidence("the")
    assert ((other := copier(found)).words, other.evidence("the")) == expected


def test_a_model_passes_to_other_processes(saved, model):
    ask, opened = methodcaller("similar", "cat"), firth.load(saved)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(ask, opened).result() == ask(model)
    assert joblib.Parallel(2)([joblib.delayed(ask)(opened)]) == [ask(model)]


def test_counts_and_a_table_that_release_0_1_pickled():
    path = Path(__file__).parent.parent / "saved/1/pickles/matrices.pickle"
    for held in pickle.loads(path.read_bytes()):
        assert (held.words, held["a", "b"]) == (["a", "b"], 2)
        assert held.matrix.toarray().tolist() == [[1, 2], [3, 0]]
        assert firth.svd(held, dim=1).words == held.words
