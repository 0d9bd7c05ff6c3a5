import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import chi2_contingency

import firth
import samples
from firth.models import pictures


@given(
    st.integers(0, 99),
    st.sampled_from(["ppmi", "pmi", "soft"]),
    st.sampled_from(["both", "left"]),
    st.booleans(),
    st.lists(st.integers(0, 9), min_size=2, max_size=2),
)
def test_contributions_add_up_and_counts_are_the_stored_ones(seed, measure, sides, adjacent, rows):
    text = samples.zipfian(1000, 40, seed, topics=4)
    model = firth.train(text, dim=3, measure=measure, sides=sides, adjacent=adjacent, threads=1)
    a, b = (model.words[row] for row in rows)
    found, (x, y) = model.explain(a, b), model.table.matrix.toarray()[rows]
    assert found.context_cosine == pytest.approx(x @ y / np.sqrt((x @ x) * (y @ y)), abs=1e-5)
    assert found.cosine == model.similarity(a, b)
    assert sum(c.contribution for c in found.contexts) == pytest.approx(
        found.context_cosine, abs=1e-12
    )
    every = found.contexts + found.apart_a + found.apart_b
    assert sum(c.contribution for c in every) == pytest.approx(1, abs=1e-12)
    stored = {
        block.offset: block.cells.to_scipy().toarray()
        for block in model.counts.stored.blocks.values()
    }
    for each in every:
        assert list(each[3:]) == stored[each.offset][rows, model.words.index(each.context)].tolist()


def test_what_sets_words_apart(model):
    found = model.explain("Cat", "car", 3)
    assert {each.context for each in found.apart_a} <= set(samples.KINDS["animal"][1].split())
    assert {each.context for each in found.apart_b} <= set(samples.KINDS["vehicle"][1].split())
    assert found.contexts == model.explain("cat", "car").contexts[:3]


def test_the_command_lists_all_contexts_as_json_and_quotes_the_text(cli, saved, corpus):
    found = cli.json("explain", saved, "cat", "dog", "--corpus", corpus)
    assert list(found["contexts"][0]) == ["context", "offset", "contribution", "count_a", "count_b"]
    assert sum(c["contribution"] for c in found["contexts"]) == pytest.approx(
        found["context_cosine"]
    )
    lines = corpus.read_text().split("\n")
    assert found["examples"]
    for each in found["examples"]:
        assert " ".join([each["left"], each["word"], each["right"]]) == lines[int(each["id"]) - 1]
        assert set(each["pair"]) <= set(lines[int(each["id"]) - 1].split())
    shown = cli.ok("explain", saved, "cat", "dog", "--corpus", corpus).stdout
    assert f"vectors: {found['cosine']:.3f}" in shown
    assert f"rows: {found['context_cosine']:.3f}" in shown


def test_measures_of_a_worked_example():
    model = firth.svd(firth.ppmi([[4, 0], [1, 5]]), dim=1)
    expected = {"ppmi": np.log(2), "logdice": 13.830, "log-likelihood": 8.456, "count": 4}
    for measure, score in expected.items():
        assert model.associated("0", measure=measure)[0].score == pytest.approx(score, abs=5e-4)
    assert [each.count for each in model.associated("1", measure="count", min_pair=2)] == [5]


@pytest.mark.parametrize("sides", ["both", "right"])
def test_log_likelihood_equals_scipys(corpus, sides):
    model = firth.train(corpus, dim=3, sides=sides)
    table, row = model.counts.matrix.toarray(), model.words.index("the")
    for each in model.associated("the", 50, measure="log-likelihood"):
        beside, below = table[row].sum(), table[:, model.words.index(each.word)].sum()
        cells = [
            [each.count, beside - each.count],
            [below - each.count, table.sum() - beside - below + each.count],
        ]
        test = chi2_contingency(cells, correction=False, lambda_="log-likelihood")
        sign = np.sign(each.count - test.expected_freq[0, 0])
        assert each.score == pytest.approx(sign * test.statistic, abs=1e-7)


def test_an_axis_is_a_cosine_with_the_mean_difference(model, cli, saved):
    unit = model.space.direction
    direction = unit("car") - unit("cat") + unit("bus") - unit("dog")
    found = model.axis([("cat", "car"), ("dog", "bus")], ["tram", "sheep"])
    assert [each.word for each in found] == ["sheep", "tram"]
    assert found[1].score == pytest.approx(
        unit("tram") @ direction / np.linalg.norm(direction), abs=1e-6
    )
    ends = cli.json("axis", saved, "--pair", "cat", "car", "-n", 2)
    assert [samples.KIND_OF[each["word"]] for each in ends] == ["animal"] * 2 + ["vehicle"] * 2
    for pairs in ([], ["cat"], [("cat", "dog", "car")], ("cat", "cat")):
        with pytest.raises(firth.InputError):
            model.axis(pairs)


def test_the_ends_of_dimensions(model, cli, saved):
    for each in cli.json("dimensions", saved, "-n", 1):
        column = model.vectors[:, each["number"] - 1]
        assert each["low"] + each["high"] == [
            model.words[at] for at in (column.argmin(), column.argmax())
        ]
    assert "at most 8" in cli.error("dimensions", saved, 9)


def test_sets_of_words_and_files_of_them(cli, saved, model, tmp_path):
    found = cli.json("similar", saved, "cat", "car", "--together", "--not", "bus")
    assert [row["word"] for row in found] == [
        n.word for n in model.similar(["cat", "car"], unlike="bus")
    ]
    (tmp_path / "words").write_text("cat\nunicorn\ncar\n")
    assert [
        row["query"]
        for row in cli.json("similar", saved, "--words-file", tmp_path / "words", "-n", 1)
    ] == ["cat", "car"]
    assert "unicorn" in cli.ok("similar", saved, "--words-file", tmp_path / "words").stderr
    assert {row["word"] for row in cli.json("similar", saved, "cat", "--max-words", 2)} == {
        "the",
        "and",
    }


@pytest.mark.parametrize("options", [{}, {"sides": "left"}, {"recipe": "plain", "dim": 5}])
def test_a_few_columns_equal_the_whole_tables(corpus, options):
    model = firth.train(corpus, **{"dim": 5} | options)
    *_, table, reconstruction = pictures.heat(model, model.words[:9], model.words[:7]).values()
    assert_allclose(table, model.table.matrix.toarray()[:9, :7], atol=1e-5)
    assert_allclose(reconstruction, model.reconstruct()[:9, :7], atol=1e-4)


def test_a_notebook_gets_tables_of_text():
    model = firth.train(
        [line.replace("cat", "<b>") for line in samples.sentences()], dim=4, split="given"
    )
    for result in (
        model.similar("dog"),
        model.explain("<b>", "dog"),
        model.associated("furry", 99),
    ):
        html = result._repr_html_()
        assert "<table" in html
        assert "&lt;b&gt;" in html
        assert "<b>" not in html
