"""What help, an editor and a type checker show, and what gensim's users try first."""

import inspect
import pydoc
import subprocess
import sys

import generate
import numpy as np
import pytest
from gensim.models import KeyedVectors
from numpy.testing import assert_array_equal

import firth

TYPICAL = """
import firth

model = firth.train("corpus.txt", window=5, phrases=True, weighting="linear", stop_words=["the"])
model.truncate(50).save("m")
other = firth.train("corpus.txt")
other = firth.glove([[1, 2]])
word: str = firth.load("m").similar("x", n=3)[0].word
cosine: float = model.similarity(["a", "b"], "c") + float(model[["good", "bad"]].sum())
costs: list[float] = firth.train([["a", "b"]], method="glove", dim=None).costs
table = firth.ppmi(firth.count("corpus.txt"), alpha=0.75)
energy: float = firth.svd(table, solver="dense").energy
hit: firth.Hit = firth.load("index").search("oil")[0]
counts: firth.Counts = firth.load("counts")
firth.evaluate(firth.update(model, ["more text"]), "pairs.txt", method="mul")
firth.export(model, "vectors.bin", format="word2vec-binary")
p: float = firth.compare("a.txt", "b.txt", unit="file")["word"].p
"""
MISTAKES = [
    'firth.train("corpus.txt", weighting="harmonik")',
    'firth.train("corpus.txt", windwo=5)',
    'firth.load("m").analogy("a", "b", "c", method="ad")',
    'firth.load("m").simlar("a")',
]


@pytest.mark.parametrize("path", generate.generated(), ids=lambda path: path.name)
def test_generated_files_are_up_to_date(path):
    assert path.read_text(encoding="utf-8") == generate.generated()[path], "tasks.py generate"


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_typical_use_passes_a_type_checker_and_mistakes_do_not(checker, tmp_path):
    (tmp_path / "script.py").write_text(TYPICAL + "\n".join(MISTAKES) + "\n")
    flags = ["--strict"] if checker == "mypy" else ["--pythonpath", sys.executable]
    command = [sys.executable, "-m", checker, *flags, "script.py"]
    printed = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=False
    ).stdout
    lines = {
        int(line.split("script.py:")[1].split(":")[0])
        for line in printed.splitlines()
        if "error:" in line
    }
    first = TYPICAL.count("\n") + 1
    assert lines == set(range(first, first + len(MISTAKES))), printed


def test_help_explains_every_keyword():
    for name in firth.__all__:
        if inspect.isfunction(function := getattr(firth, name)):
            for keyword in inspect.signature(function).parameters:
                assert f"\n    {keyword}: " in inspect.getdoc(function), (name, keyword)
    shown = pydoc.render_doc(firth.train, renderer=pydoc.plaintext)
    assert "window: int = 10" in shown
    assert "weighting: Literal['uniform', 'harmonic'" in shown


def test_completions_offer_only_what_the_reference_lists(model):
    reference = generate.api_page()
    for held in (model, model.counts, model.table, firth.index(["a b", "b c"])):
        for name in (name for name in dir(held) if not name.startswith("_")):
            assert f"- `{name}" in reference, name


def test_a_message_names_an_option_as_its_reader_types_it(cli, corpus, tmp_path):
    with pytest.raises(firth.SettingError, match=r"^`add_k` must be"):
        firth.train(corpus, add_k=-1)
    with pytest.raises(firth.SettingError, match="`epochs` belongs to `method='glove'`"):
        firth.train(corpus, epochs=1)
    assert "--add-k must be" in cli.error("train", corpus, "-o", tmp_path, "--add-k", -1)
    assert "to --method glove" in cli.error("train", corpus, "-o", tmp_path, "--epochs", 1)


def test_gensims_words_are_answered_with_firths(model):
    for theirs, ours in {"vector_size": "dim", "workers": "threads", "sample": "subsample"}.items():
        with pytest.raises(firth.SettingError, match=f"Firth calls it '{ours}'"):
            firth.train(["a b"], **{theirs: 1})
    with pytest.raises(firth.SettingError, match="belongs to word2vec"):
        firth.train(["a b"], negative=5)
    with pytest.raises(firth.SettingError, match=r"no option 'topn'.* Firth calls it 'n'"):
        model.similar("cat", topn=3)
    with pytest.raises(AttributeError, match="use `similar`"):
        model.most_similar("cat")


def test_sets_of_words_agree_with_gensim(model):
    keyed, odd = model.to_gensim(), ["cat", "dog", "bus", "horse"]
    assert_array_equal(model[["cat", "bus"]], keyed[["cat", "bus"]])
    assert model.odd_one_out(odd) == keyed.doesnt_match(odd) == "bus"
    keyed.unit_normalize_all()
    sets = ["cat", "dog"], ["bus", "horse"]
    assert model.similarity(*sets) == pytest.approx(keyed.n_similarity(*sets), abs=1e-6)


def test_a_model_from_keyed_vectors_or_from_an_array():
    words, array = ["Cat", "dog"], np.array([[1.0, 0], [1, 1]])
    (keyed := KeyedVectors(2)).add_vectors(words, array)
    models = firth.Model.from_gensim(keyed), firth.Model.from_vectors(words, array)
    array[:] = keyed.vectors[:] = 0
    for model in models:
        assert model.similar("Cat") == [("dog", pytest.approx(0.5**0.5))]
    for wrong in ([[1, 2]], [1, 2], [[1], [np.nan]], [[1], [1, 2]]):
        with pytest.raises(firth.InputError):
            firth.Model.from_vectors(words, wrong)


def test_a_users_words_are_not_taken_for_options(cli, saved):
    with pytest.raises(firth.InputError, match=r"a \(--draft\)"):
        firth.train("a (--draft).txt")
    assert "'zz --a=b'" in cli.error("similar", saved, "zz --a=b")
    assert "--threads" in cli.error("train", "a.txt", "--workers", 2)
    with pytest.raises(TypeError, match="Pass the text first"):
        firth.train(sentences=[["a", "b"]])
