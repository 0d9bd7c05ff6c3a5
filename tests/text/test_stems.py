"""A typed word is treated as the text was, and a stem is shown by its commonest spelling."""

import json
import pickle
import shutil

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples

# "governmental" has the stem "government", and "important" has the stem "import".
OFTEN = {"government": 9, "governs": 2, "governmental": 4, "agreed": 5, "agree": 1, "important": 6}
OTHERS = [f"w{number}" for number in range(30)]


def text(seed=0, often=OFTEN):
    random = np.random.default_rng(seed)
    uses = [word for word, times in often.items() for _ in range(10 * times)]
    return [" ".join([*random.choice(OTHERS, 4), word, *random.choice(OTHERS, 4)]) for word in uses]


@pytest.fixture(scope="module")
def model():
    return firth.train(text(), stem="english", dim=5)


def as_format_2(model, folder):
    """Leave in a folder only what the release that wrote format 2 put there."""
    model.save(folder)
    arrays = next(folder.glob("arrays-*"))
    for name, cells in model.counts.stored.cells.items():
        matrix = cells.to_scipy()
        np.save(arrays / f"{name}.indices.npy", matrix.indices.astype(np.int32))
        np.save(arrays / f"{name}.data.npy", matrix.data.astype(np.float64))
    for pattern in ("words.shown.json", "spellings.*", "*.cells.bin"):
        for path in folder.glob(f"*/{pattern}"):
            path.unlink()
    manifest = json.loads((folder / "manifest.json").read_text())
    del manifest["settings"]["legacy_tokens"]
    (folder / "manifest.json").write_text(json.dumps(manifest | {"format_version": 2}))
    return firth.load(folder)


def test_a_word_that_is_also_a_stem_is_stemmed(model):
    assert (model.frequency("government"), model.frequency("Governmental")) == (110, 40)
    assert model.similarity("government", "governs") == pytest.approx(1)
    assert model.explain("governs", "governmental")[:2] == ("government", "governmental")
    lines = firth.concordance(text(), "government", n=None, stem="english")
    assert {line.word for line in lines} == {"government", "governs"}


def test_every_word_that_is_shown_can_be_typed_back(model, tmp_path):
    model.save(tmp_path / "model")
    small = firth.shrink(model)
    for each in (model, firth.load(tmp_path / "model"), pickle.loads(pickle.dumps(model)), small):
        assert set(each.words) == {"government", "governmental", "agreed", "important", *OTHERS}
        assert_array_equal(each[json.loads(json.dumps(each.words))], each.vectors)
    near = firth.collocates(text(), "w1", n=None, min_pair=1, stem="english")
    for answers in (model.similar("w1", 40), model.associated("w1", 99, measure="count"), near):
        assert "agreed" in {each.word for each in answers} <= set(model.words)


def test_a_bare_stem_still_answers_and_says_so(model):
    with pytest.warns(firth.FirthWarning, match="taken as the stem of 'agreed'"):
        assert model.frequency("agre") == 60
    assert model.similarity("agre", "agreed") == pytest.approx(1)


def test_a_pruned_word_or_a_stop_word_does_not_answer_as_another():
    lines = ["government governmental governmental does doe doe"]
    counts = firth.count(lines, stem="english", stop_words=["does"], min_count=2)
    assert ("government" in counts, "does" in counts, "doe" in counts) == (False, False, True)
    assert firth.concordance(lines, "does", stem="english", stop_words=["does"]) == []


def test_texts_that_prefer_other_spellings_are_merged_by_stem():
    parts = text(1, {"governs": 3, "governed": 2}), text(2, {"government": 3, "governed": 2})
    counts = [firth.count(part, stem="english") for part in parts]
    whole = firth.count(parts[0] + parts[1], stem="english")
    merged = firth.merge([pickle.loads(pickle.dumps(each)) for each in counts])
    assert (merged.words, merged.frequency("governs")) == (whole.words, 100)
    assert "governed" in merged.words
    assert_array_equal(merged.matrix.toarray(), whole.matrix.toarray())


def test_a_cluster_chooses_the_same_spellings(tmp_path):
    from distributed import Client

    parts = text(1, {"governs": 3, "governed": 2}), text(2, {"government": 3, "governed": 2})
    for number, part in enumerate(parts):
        (tmp_path / f"{number}.txt").write_text("".join(f"{line}.\n" for line in part))
    with Client(
        processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as client:
        spread = firth.count(tmp_path, stem="english", scheduler=client)
    assert spread.words == firth.count(tmp_path, stem="english").words


def test_an_older_folder_shows_stems_and_stems_what_is_typed(model, tmp_path):
    old = as_format_2(model, tmp_path / "old")
    assert old.settings["legacy_tokens"]
    assert {"govern", "government", "agre"} < set(old.words)
    assert (old.frequency("government"), old.frequency("agre")) == (110, 60)
    assert_array_equal(old[old.words], old.vectors)
    assert firth.update(old, text(3)).frequency("governmental") == 80


@pytest.mark.parametrize("options", [{}, {"min_count": 15}, {"ranking": "lsa"}])
def test_an_index_is_searched_and_updated_by_stem(options, tmp_path):
    lines = text()
    firth.index(lines, stem="english", dim=30, **options).save(tmp_path / "index")
    with pytest.warns(firth.FirthWarning, match="no ids of their own"):
        index = firth.update(tmp_path / "index", text(4, {"governed": 20}))
    for query in ("governmental", ["governmental"]):
        assert all("governmental" in hit.snippet for hit in index.search(query))
    assert not any("governmental" in hit.snippet for hit in index.search("government"))
    assert index.match("governs", "0").matched == ["governed"]


@pytest.mark.parametrize("saved", [False, True])
def test_the_words_of_a_prior_are_stemmed_too(saved, tmp_path):
    words = ["import", "important", "Government", "governmental", "agreeing", *OTHERS]
    prior = firth.Model.from_vectors(words, np.random.default_rng(0).normal(size=(35, 6)))
    firth.export(prior, tmp_path / "prior.vec")
    adapted = firth.train(text(), stem="english", prior=tmp_path / "prior.vec" if saved else prior)
    for each in (adapted, firth.update(adapted, text(5, {"governs": 20}))):
        kept = each.stored.kept_prior()[["important", "government", "governmental", "agreed"]]
        assert_allclose(kept, prior.vectors[1:5], atol=1e-4)


def test_the_words_of_a_space_for_a_study_are_stemmed_too(model):
    other = firth.Model.from_vectors(["import", "important", "agreeing"], np.eye(3))
    places = dict(zip(model.words, model.vocabulary.places_in(other.vocabulary), strict=True))
    assert (places["important"], places["agreed"], places["government"]) == (1, 2, 3)


@pytest.mark.filterwarnings("ignore::firth.FirthWarning")
def test_a_stemmed_study_takes_the_vector_of_the_word_and_not_of_its_stem():
    words = ["import", "important", *OTHERS]
    vectors = np.random.default_rng(0).normal(size=(32, 6))
    other = vectors.copy()
    other[0] *= -1
    found = [
        firth.senses(text(), "w1", using=firth.Model.from_vectors(words, each), stem="english")
        for each in (vectors, other)
    ]
    assert found[0].senses == found[1].senses


def test_a_phrase_of_stems_is_shown_and_typed_in_words():
    lines = [f"agreed universities w{number % 9}" for number in range(90)]
    model = firth.train(lines, stem="english", phrases=True, phrase_min_count=50, dim=2)
    assert (model.words[0], model.phrases()[0].phrase) == ("agreed_universities", lines[0][:-3])
    assert model.frequency("agreeing_university") == 90


def test_spacy_gets_every_spelling(model):
    vocab = model.to_spacy().vocab
    for word in ("Governs", "government", "governmental"):
        assert_array_equal(vocab[word].vector, model[word])


def test_a_stem_keeps_its_prior_when_its_commonest_spelling_changes(tmp_path):
    first = samples.sentences(300)
    more = [f"{line} today" for line in samples.respelled(first * 2, {"cat": "cats"})]
    firth.train(first + more, dim=8).save(tmp_path / "prior")
    old = firth.train(first, stem="english", prior=tmp_path / "prior")
    new = firth.update(old, more)
    assert ("cats" in new.words, "today" in new) == (True, True)
    assert_array_equal(new.stored.kept_prior()["cat"], old.stored.kept_prior()["cat"])
    shutil.rmtree(tmp_path / "prior")
    assert len(firth.update(old, first)) == len(old)


def test_a_removed_document_leaves_no_spelling_behind(tmp_path):
    texts = ["williams williams has herpes", "william the conqueror"]
    old = firth.index(texts, stem="english", dim=0, min_df=1)
    firth.update(old, None, remove=old.ids[0]).save(tmp_path)
    assert not any(b"williams" in content for content in samples.files(tmp_path).values())
