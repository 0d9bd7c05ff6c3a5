from collections import Counter

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import firth
import samples
from firth.engines.top import top
from firth.search import ranking

TEXTS = samples.zipfian(15_000, 400)
TEXTS[7::100] = [f"{text} okonkwo" for text in TEXTS[7::100]]
FRAME = pandas.DataFrame({"text": TEXTS, "year": 1990 + np.arange(600) % 20, "kind": [*"ab"] * 300})


@pytest.fixture(scope="module")
def index():
    return firth.index(FRAME, column="text", dim=20, keep_columns=["year", "kind"])


def bm25(query):
    bags = [Counter(text.split()) for text in TEXTS]
    lengths, scores = np.array([bag.total() for bag in bags]), 0
    for word in query.split():
        tf = np.array([bag[word] for bag in bags])
        idf = np.log(1 + (len(bags) - (tf > 0).sum() + 0.5) / ((tf > 0).sum() + 0.5))
        scores += idf * tf * 2.2 / (tf + 1.2 * (0.25 + 0.75 * lengths / lengths.mean()))
    return scores


@pytest.mark.parametrize("query", ["w21 w41 w1 w21", "okonkwo w5"])
def test_the_hybrid_is_the_sum_of_standardised_scores(index, query):
    unit = index.document_vectors / np.linalg.norm(index.document_vectors, axis=1, keepdims=True)
    cosines, exact = unit @ index.fold_in(query), bm25(query)
    first = cosines / cosines.std() + exact / exact.std() / 2
    held = {word: bm25(word) > 0 for word in query.split()}
    idf = np.log([1 + (600.5 - each.sum()) / (each.sum() + 0.5) for each in held.values()])
    first += 10 * (idf @ list(held.values()) / idf.sum()) ** 8
    feedback = unit @ unit[np.argsort(-first)[:5]].sum(axis=0)
    hits = index.search(query, 600)
    scores = np.array([hit.score for hit in hits])
    expected = (first + feedback / feedback.std())[[int(hit.id) for hit in hits]]
    assert np.corrcoef(scores, expected)[0, 1] > 1 - 1e-8
    assert (np.diff([1, *scores, -1]) <= 0).all()
    alone = index.search(query, 20, ranking="bm25")
    ratios = [hit.score / exact[int(hit.id)] for hit in alone]
    assert_allclose(ratios, alone[0].score / exact.max(), rtol=1e-5)
    nearest = index.search(query, 1, ranking="lsa")[0]
    assert nearest.score == pytest.approx(cosines.max() / np.linalg.norm(index.fold_in(query)))


def test_a_name_is_not_lost_beside_a_common_word():
    index = firth.index(
        [*samples.sentences(600), "okonkwo saw a cat on the fast diesel road"], dim=6
    )
    assert index.search("okonkwo cat")[0].id == "600"


def test_an_index_of_exact_words_keeps_its_ranking():
    plain, chosen = (firth.index(TEXTS, dim=0, **more) for more in ({}, {"ranking": "bm25"}))
    assert (
        chosen.search("w5 w21") == plain.search("w5 w21", ranking="bm25") != plain.search("w5 w21")
    )
    assert chosen.search_many({"first": "w5"}) == [chosen.search("w5")]
    assert firth.index(TEXTS, dim=0, min_df=7).match("okonkwo", "7").matched == []


def test_a_name_is_found_even_if_the_vectors_lack_it(index):
    without = firth.train([text.removesuffix(" okonkwo") for text in TEXTS], dim=10)
    for each in (index, firth.index(TEXTS, using=without)):
        assert ["okonkwo" in hit.snippet for hit in each.search("Okonkwo", 5)] == [True] * 5
    found = index.match("okonkwo w21 zzz", "7")
    assert found.matched[0] == "okonkwo"
    assert set(found.related) <= set(TEXTS[7].split()) - {"okonkwo", "w21"}


@pytest.mark.parametrize("how", ["hybrid", "lsa", "bm25"])
def test_a_batch_equals_its_queries(index, how, monkeypatch):
    monkeypatch.setattr(ranking, "_SCORES_PER_PRODUCT", 3 * 600)
    monkeypatch.setattr(ranking, "_WORTH_THREADS", 2 * 600)
    monkeypatch.setattr(ranking, "_REORDERED", 30)
    queries, options = TEXTS[:7], {"n": 40, "ranking": how, "where": "year<2005"}
    with pytest.warns(firth.FirthWarning, match="1 word of the queries: zzz"):
        nothing, *batch = index.search_many(["zzz", *queries], **options)
    assert nothing == []
    for query, hits in zip(queries, batch, strict=True):
        alone = index.search(query, **options)
        assert [hit[::2] for hit in hits] == [hit[::2] for hit in alone]
        assert_allclose([hit.score for hit in hits], [hit.score for hit in alone], atol=1e-5)
        assert (np.diff([hit.score for hit in hits]) <= 0).all()


@given(st.integers(0, 2**32), st.integers(1, 60), st.floats(0, 1))
def test_the_top_of_many_scores(seed, n, share):
    random = np.random.default_rng(seed)
    scores = np.where(random.random(9000) < share**8, random.integers(500, size=9000), -np.inf)
    expected = np.argsort(-scores, kind="stable")[: min(n, np.isfinite(scores).sum())]
    assert top(scores, n).tolist() == expected.tolist()


def test_kept_columns_filter_and_show(index, cli, tmp_path):
    index.save(tmp_path)
    hits = cli.json(
        "search",
        tmp_path,
        "w21",
        "--where=year=1991..1993",
        "--where=Kind=B",
        "--full",
        "--explain",
    )
    assert {tuple(hit["fields"].values()) for hit in hits} == {("1991", "b"), ("1993", "b")}
    assert (hits[0]["text"], hits[0]["matched"]) == (TEXTS[int(hits[0]["id"])], ["w21"])
    assert {index.fields(hit.id)["kind"] for hit in index.like(0, where={"kind": "b"})} == {"b"}
    assert "it keeps year, kind" in cli.error("search", tmp_path, "w21", "--where=party=a")
    assert "No document meets" in cli.ok("search", tmp_path, "w21", "--where=year=1").stderr


def test_a_trec_run(index, cli, tmp_path):
    index.save(tmp_path / "index")
    (tmp_path / "queries.txt").write_text("q1\tw21\nq2\tokonkwo\n")
    flags = "--queries", tmp_path / "queries.txt", "--trec", tmp_path / "run", "-n", 3
    cli.ok("search", tmp_path / "index", *flags)
    lines = [line.split() for line in (tmp_path / "run").read_text().splitlines()]
    hits = index.search("okonkwo", 3)
    assert [line[:4] for line in lines[3:]] == [
        ["q2", "Q0", h.id, f"{r}"] for r, h in enumerate(hits, 1)
    ]
