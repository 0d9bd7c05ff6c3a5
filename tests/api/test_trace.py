import pickle
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import firth
import samples

TEXT, MORE = samples.zipfian(30_000, 400), samples.zipfian(3000, 450, seed=1)
RECIPES = {
    "default": {},
    "plain": {"recipe": "plain"},
    "projected": {"core": 100},
    "subwords": {"subwords": True, "min_n": 2},
    "projected subwords": {"core": 100, "subwords": True, "min_n": 2},
    "prior": {"prior": "other"},
    "projected prior": {"prior": "other", "core": 100},
}


@cache
def other():
    return firth.train(samples.zipfian(20_000, 300, seed=2), dim=12)


@cache
def changed(recipe, changes):
    if not changes:
        options = {
            key: other() if value == "other" else value for key, value in RECIPES[recipe].items()
        }
        return firth.train(TEXT, dim=12, keep_rare=True, **options)
    model, last = changed(recipe, changes[:-1]), changes[-1]
    if last == "update":
        return firth.update(model, MORE, prior=other() if "prior" in recipe else None)
    if last == "copy":
        return pickle.loads(pickle.dumps(model))
    if not isinstance(model, firth.SvdModel):
        return model
    if last == "align":
        return firth.align(model, other().truncate(model.dim))
    return model.truncate(model.dim - 3, power=0.8)


def total(why):
    return sum(each.part for each in why.contexts) + why.from_spelling + why.from_prior


@settings(max_examples=80)
@given(
    st.sampled_from(list(RECIPES)),
    st.lists(st.sampled_from(["truncate", "update", "align", "copy"]), max_size=3, unique=True),
    st.lists(st.integers(0, 299), min_size=3, max_size=3, unique=True),
)
def test_the_parts_add_up_to_the_models_own_score(recipe, changes, rows):
    model = changed(recipe, tuple(changes))
    a, b, c = (model.words[row] for row in rows)
    why, on_axis = firth.trace(model, a, b), firth.trace(model, a, pairs=(b, c))
    assert total(why) == pytest.approx(model.similarity(a, b), abs=0.001)
    assert total(on_axis) == pytest.approx(model.axis((b, c), a)[0].score, abs=0.001)
    assert why.score == pytest.approx(total(why) + why.remainder)
    assert bool(why.from_prior) <= ("prior" in recipe)
    assert bool(why.from_spelling) <= ("subwords" in recipe)


def test_a_part_is_the_cell_times_its_pull_on_the_other_word():
    model = changed("plain", ())
    table, left = (
        model.table.matrix.toarray().astype(float),
        model.stored.factors.left().astype(float),
    )
    pulls = table.T @ left * model.singular_values ** (2 * model.settings["power"] - 2)
    a, b = model.words[5], model.words[9]
    parts = (table[5] * (pulls @ left[9]) + table[9] * (pulls @ left[5])) / 2
    parts /= np.linalg.norm(model[a]) * np.linalg.norm(model[b])
    found = firth.trace(model, a, b).contexts
    expected = {model.words[at]: parts[at] for at in np.flatnonzero(parts)}
    assert {each.context: each.part for each in found} == pytest.approx(expected, abs=1e-6)
    assert [each.count_a for each in found] == [model.counts[a, each.context] for each in found]


def test_spelling_and_a_prior_have_parts_of_their_own():
    spelled, adapted = changed("subwords", ()), changed("prior", ())
    assert firth.trace(spelled, "w21", "w211").from_spelling > 0
    unseen = firth.trace(spelled, "w2111", "w2112", corpus=TEXT)
    assert (unseen.contexts, unseen.documents) == ([], [])
    assert unseen.from_spelling == pytest.approx(unseen.score, abs=1e-5)
    word = adapted.words[150]
    assert 0 < firth.trace(adapted, word, word).from_prior < 1


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sides": "left", "weighting": "linear"},
        {"oov": "drop", "min_count": 30},
        {"baskets": True},
        {"sentences": True, "subwords": True},
    ],
)
def test_the_documents_parts_add_up_too(options):
    text = [line.replace(" w3 ", " w3. The ") for line in TEXT[:400]]
    model = firth.train(text, dim=8, **options)
    why = firth.trace(model, model.words[7], model.words[12], 10**6, corpus=text)
    assert sum(each.part for each in why.documents) == pytest.approx(why.from_contexts, abs=1e-6)
    assert {each.word.strip(".") for each in why.documents} == {why.a, why.b}


def test_the_document_that_joins_two_words_comes_first():
    joining = [f"{word} zither lute harp" for word in ("cat", "bus")]
    text = [*samples.sentences(300), " ".join(joining * 10), *["zither lute harp"] * 20]
    model = firth.train(text, dim=8)
    assert firth.trace(model, "cat", "bus", corpus=text).documents[0].id == "300"
    with pytest.warns(firth.FirthWarning, match="do not add up"):
        firth.trace(model, "cat", "bus", corpus=text[:100])


def test_the_command_shows_the_trace_first(cli, saved, corpus, model):
    shown = cli.ok("explain", saved, "cat", "dog", "--corpus", corpus).stdout
    order = "Cosine of the vectors", "contexts that add", "documents that add", "uncompressed"
    assert (places := [shown.index(each) for each in order]) == sorted(places)
    found = cli.json("explain", saved, "cat", "dog", "--corpus", corpus)
    assert sum(each["part"] for each in found["trace"]["contexts"]) == pytest.approx(
        found["cosine"], abs=0.001
    )
    assert len({each["id"] for each in found["examples"]}) == len(found["examples"])
    leaning = cli.json("explain", saved, "dog", "--pair", "cat", "bus")["trace"]
    assert leaning["score"] == pytest.approx(model.axis(("cat", "bus"), "dog")[0].score)
    assert leaning["score"] < leaning["contexts"][0]["part"] < 0
    assert "--low and --high" in cli.error("explain", saved, "cat")


def test_a_model_with_no_exact_split_says_so(cli, model, tmp_path):
    (glove := firth.glove(model.counts, dim=4)).save(tmp_path / "glove")
    with pytest.raises(firth.InputError, match="no exact split"):
        firth.trace(glove, "cat", "dog")
    assert "no exact split" in cli.ok("explain", tmp_path / "glove", "cat", "dog").stdout
    found = cli.json("explain", tmp_path / "glove", "cat", "dog")
    assert (found["trace"], len(found["contexts"]) > 0) == (None, True)
    changed("prior", ()).save(tmp_path / "bare", counts=False)
    with pytest.raises(firth.InputError, match="no counts"):
        firth.trace(tmp_path / "bare", "w1", "w2")
