import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from samples import files

TEXTS = [
    "The physician saw a patient at the hospital.",
    "A doctor treats each patient in hospital.",
    "",
    "Nurses and physicians: a patient's day in hospital",
    "The engine of the car needs oil.",
    "Oil keeps a truck engine running.",
]
SCHEMES = ["tfidf", "sublinear", "sklearn", "log-entropy", "bm25", "count"]


@pytest.fixture
def answers(tmp_path):
    pd.DataFrame({"Key": list("abcdef"), "text": TEXTS}).to_csv(tmp_path / "a.csv", index=False)
    return tmp_path / "a.csv", "--column", "text", "--id-column", "key"


def test_lsa_finds_a_document_that_lacks_the_querys_word():
    assert [hit.id for hit in firth.index(TEXTS, dim=0).search("doctor")] == ["1"]
    assert {hit.id for hit in firth.index(TEXTS, dim=2).search("doctor", 3)} == {"0", "1", "3"}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("solver", ["dense", "lanczos"])
def test_a_training_document_folded_in_lands_on_its_own_vector(scheme, solver):
    text = samples.zipfian(3000, 300)
    index = firth.index(text, dim=10, scheme=scheme, solver=solver)
    assert_allclose(
        [index.fold_in(document) for document in text], index.document_vectors, atol=1e-5
    )
    assert_allclose(firth.embed(index, text).vectors, index.document_vectors, atol=1e-6)
    _, values, right = np.linalg.svd(index.table.matrix.toarray(), full_matrices=False)
    assert_allclose(index.model.singular_values, values[:10], rtol=1e-4)
    assert_allclose(abs(index.document_vectors), abs(right[:10].T * values[:10]), atol=2e-2)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_sparse_search_gives_cosines_or_bm25(scheme):
    index = firth.index(TEXTS, dim=0, scheme=scheme)
    table = index.table.matrix.toarray()
    if scheme == "bm25":
        expected = firth.count_documents(TEXTS).bag_of_words(TEXTS[0]) @ table
    else:
        expected = table[:, 0] @ table
    assert {int(hit.id): hit.score for hit in index.search(TEXTS[0])} == pytest.approx(
        {at: score for at, score in enumerate(expected) if score}, rel=1e-5
    )


@pytest.mark.parametrize("dim", [0, 2, "using"])
def test_an_index_comes_back_whole_and_empty_documents_keep_their_row(tmp_path, dim):
    words = firth.train(TEXTS, dim=4, min_count=1)
    index = firth.index(TEXTS, **{"using": words} if dim == "using" else {"dim": dim})
    index.save(tmp_path)
    loaded = firth.load(tmp_path)
    assert (loaded.ids, loaded.settings) == (list("012345"), index.settings)
    assert [loaded.text(at) for at in range(6)] == TEXTS
    for ask in (
        lambda i: i.search("oil"),
        lambda i: i.like(4),
        lambda i: i.terms("1"),
        lambda i: i.similar("oil"),
    ):
        assert ask(loaded) == ask(index) != []
    assert "2" not in [hit.id for hit in loaded.search("the a oil")]
    with pytest.raises(firth.UnknownWordError, match="has no word"):
        loaded.like(2)


def test_the_same_bytes_at_any_thread_count_and_budget(tmp_path):
    text = samples.zipfian(60_000, 3000)
    for name, how in {"a": {"threads": 1}, "b": {"threads": 3}, "c": {"memory": "300MB"}}.items():
        firth.index(text, dim=8, **how).save(tmp_path / name)
    assert files(tmp_path / "a") == files(tmp_path / "b") == files(tmp_path / "c")


def test_a_word_model_gives_a_weighted_mean(model):
    shares = np.array([model.frequency(w) for w in ("the", "cat")]) / sum(
        map(model.frequency, model)
    )
    weights = np.array([2, 1]) * 1e-3 / (1e-3 + shares)
    unit = [model[word] / np.linalg.norm(model[word]) for word in ("the", "cat")]
    with pytest.warns(firth.FirthWarning, match="1 document with no known word"):
        ids, vectors = firth.embed(model, pd.Series(["The cat, the zzz", "zzz"], ["x", "y"]))
    assert ids == ["x", "y"]
    assert_allclose(vectors, [np.average(unit, 0, weights), np.zeros(model.dim)], atol=1e-6)
    assert firth.index(["a hammer", "a dog", "a bus"], using=model).search("cat")[0].id == "1"


def test_a_snippet_shows_the_query_in_a_long_document():
    hit = firth.index(
        ["filler " * 500 + "Needle, found\nhere " + "more " * 500, "other"], dim=0
    ).search("needle")[0]
    assert hit.snippet.startswith("... filler filler filler Needle, found here more")
    assert len(hit.snippet) < 170


def test_a_snippet_looks_past_a_common_word_of_the_query():
    texts = ["the filler " * 500 + "the needle", "the other", "the third"]
    assert "needle" in firth.index(texts, dim=0).search("the needle")[0].snippet


def test_a_folder_is_indexed_by_file(tmp_path):
    for name, text in {"a.txt": "oil\nengine", "b.txt": "", "c.txt": "doctor"}.items():
        (tmp_path / name).write_text(text)
    assert firth.index(tmp_path).ids == ["a.txt", "b.txt", "c.txt"]
    assert firth.index(tmp_path, documents="line").ids == ["a.txt:1", "a.txt:2", "c.txt:1"]


def test_from_a_csv_to_a_search(cli, answers, tmp_path):
    out = tmp_path / "index"
    assert cli.json("index", *answers, "-o", out, "--dim", 2)["documents"] == 6
    first = cli.json("search", out, "truck", "oil")[0]
    assert (list(first), first["snippet"]) == (
        ["id", "score", "snippet"],
        TEXTS["abcdef".index(first["id"])],
    )
    assert cli.json("search", out, "--like", "e")[0]["id"] == "f"
    assert cli.json("search", out, "--terms", "f", "-n", 1)[0]["word"] in (
        "keeps",
        "truck",
        "running",
    )
    assert cli.json("similar", out, "oil")[0]["cosine"] > 0.9
    (tmp_path / "q.txt").write_text("oil\nzzz\ndoctor\n")
    assert [
        h["query"] for h in cli.json("search", out, "--queries", tmp_path / "q.txt", "-n", 1)
    ] == ["1", "3"]
    assert "No word of the query is in the index: 'doctr'. Did you mean" in cli.error(
        "search", out, "doctr"
    )
    assert "No document has the id" in cli.error("search", out, "--like", "z")
    cli.ok("embed", out, *answers, "-o", tmp_path / "v.csv")
    frame = pd.read_csv(tmp_path / "v.csv", index_col="id")
    assert list(frame.index) == list("abcdef")
    assert_array_equal(frame.to_numpy(np.float32), firth.load(out).document_vectors)


def test_duplicate_ids_are_refused_by_name():
    frame = pd.DataFrame({"id": ["007", "7", "007"], "text": TEXTS[:3]})
    with pytest.raises(firth.InputError, match=r"repeat: '007'\.$"):
        firth.index(frame, column="text", id_column="id")


@pytest.mark.parametrize("form", ["{} 0 {} {}", "{}\t{}\t{}", "{},{},{}"])
def test_search_scores_on_a_worked_case(cli, tmp_path, form):
    firth.index(["x", "x y", "x y y y", "z"], dim=0, scheme="count").save(tmp_path / "index")
    (tmp_path / "q").write_text("q1\tx\nq2\tunknown\nq3\tz\n")
    rows = [
        ("query", "document", "grade"),
        ("q1", 0, 1),
        ("q1", 1, 0),
        ("q1", 2, 2),
        ("q1", 3, 1),
        ("q2", 0, 1),
    ]
    (tmp_path / "j").write_text("\n".join(form.format(*row) for row in rows))
    (score,) = cli.json("evaluate", tmp_path / "index", tmp_path / "q", tmp_path / "j", "-k", 3)
    ndcg = (1 + 2 / 2) / (2 + 1 / np.log2(3) + 1 / 2)
    expected = {
        "map": (1 + 2 / 3) / 3 / 2,
        "ndcg": ndcg / 2,
        "recall": 1 / 3,
        "used": 2,
        "total": 3,
    }
    assert {name: score[name] for name in expected} == pytest.approx(expected)


def test_a_word_that_a_search_leaves_out_is_named():
    index = firth.index(["coffee prices rose", "oil prices fell", "coffee and tea"], dim=0)
    with pytest.warns(firth.FirthWarning, match="'cofee' is not in.*Did you mean 'coffee'"):
        assert index.search("cofee prices") == index.search("prices")
    assert index.search(["oil", "tea"]) == index.search("oil tea")
    assert index.search_many(["oil", "tea"]) == [index.search("oil"), index.search("tea")]


def test_a_document_whose_words_occur_nowhere_else_is_found():
    index = firth.index([*samples.sentences(100), "zebra quagga"], dim=3, ranking="lsa")
    assert not index.document_vectors[-1].any()
    assert [hit[:2] for hit in index.search("zebra quagga")] == [("100", pytest.approx(1))]
    assert index.like(100) == []
    assert "100" in [hit.id for hit in index.search("zebra cat", 30, ranking="hybrid")]
    with pytest.warns(firth.FirthWarning, match="'zebra' is only in documents that share no word"):
        assert index.search("zebra cat") == index.search("cat")
