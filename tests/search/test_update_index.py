import pickle
from pathlib import Path

import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples

TEXTS = samples.zipfian(10_000, 300)
FRAME = pandas.DataFrame({"id": [f"d{at}" for at in range(400)], "text": TEXTS, "year": range(400)})
HOW = {"column": "text", "id_column": "id", "keep_columns": "year"}
NEW = pandas.concat([FRAME[380:], FRAME[5:6].assign(text="okonkwo w21 w41", year=1999)])
FINAL = pandas.concat([FRAME[:380].drop([0, 5, 9, 10]), NEW])


@pytest.mark.parametrize(
    "options",
    [{}, {"dim": 8, "min_df": 3, "presence": True}, {"dim": 0, "scheme": "bm25"}, {"using": 1}],
)
def test_a_rebuild_equals_a_fresh_index(options, tmp_path):
    options = {"using": firth.train(TEXTS, dim=5)} if "using" in options else options
    firth.index(FRAME[:380], **HOW, **options).save(tmp_path / "old")
    firth.update(tmp_path / "old", NEW, remove=["d0", "d9", "d10"]).save(tmp_path / "new")
    rebuilt, fresh = (
        firth.update(tmp_path / "new", None, rebuild=True),
        firth.index(FINAL, **HOW, **options),
    )
    assert (rebuilt.ids, rebuilt.words, rebuilt.corpus) == (fresh.ids, fresh.words, fresh.corpus)
    assert_array_equal(rebuilt.table.matrix.toarray(), fresh.table.matrix.toarray())
    assert rebuilt.search("w21 w3", where="year>100") == fresh.search("w21 w3", where="year>100")
    assert list(map(rebuilt.text, rebuilt.ids)) == list(FINAL.text)


def test_new_words_are_found_at_once_and_removed_ones_are_gone(tmp_path):
    old = firth.index(FRAME[:380], **HOW)
    new = firth.update(old, NEW)
    for ranking in ("hybrid", "lsa"):
        assert new.search("okonkwo", ranking=ranking)[0].id == "d5"
    assert (new.fields("d5"), old.fields("d5")) == ({"year": "1999"}, {"year": "5"})
    assert_allclose(new.fold_in(new.text("d5")), new.document_vectors[-1], atol=1e-6)
    assert 0 < new.drift < 0.1
    firth.update(new, None, remove="d5").save(tmp_path)
    assert not any(b"okonkwo" in content for content in samples.files(tmp_path).values())


def test_it_says_when_to_rebuild():
    with pytest.warns(firth.FirthWarning, match="less of the documents.*rebuild"):
        new = firth.update(
            firth.index(TEXTS), pandas.Series(samples.sentences(300), range(500, 800))
        )
    rebuilt = firth.update(new, [], rebuild=True)
    assert (rebuilt.drift, rebuilt.dim) == (0, round(3 * 700**0.5))


def test_line_numbers_replace_nothing(cli, tmp_path):
    for name, lines in {
        "old.txt": TEXTS,
        "new.txt": ["okonkwo w1", "w2"],
        "gone.txt": ["3", "4"],
    }.items():
        (tmp_path / name).write_text("\n".join(lines))
    cli.ok("index", tmp_path / "old.txt", "-o", index := tmp_path / "index")
    result = cli.ok(
        "update", index, tmp_path / "new.txt", "-o", index, "--remove-file", tmp_path / "gone.txt"
    )
    assert "numbered from 401" in result.stderr
    assert "400 documents, with 2 added, 0 replaced and 2 removed" in result.stdout
    assert cli.json("search", index, "okonkwo")[0]["id"] == "401"
    assert "no document to remove under '3'" in cli.error(
        "update", index, "-o", index, "--remove=3"
    )
    assert "Give documents" in cli.error("update", index, "-o", index)


@pytest.mark.filterwarnings("ignore:The space now holds")
@pytest.mark.parametrize("name", ["index-svd", "index-sparse", "index-mean"])
def test_an_index_of_the_first_release_grows(name):
    old = firth.load(Path(__file__).parent.parent / "saved" / "1" / name)
    with pytest.raises(firth.InputError, match="earlier release"):
        old.search("worst", ranking="bm25")
    new = firth.update(old, pandas.Series({"new": "times of plenty"}))
    assert new.ids == [*old.ids, "new"]
    assert [new.search(word, ranking="bm25")[0].id for word in ("worst", "plenty")] == ["1", "new"]


def test_token_lists_with_two_spellings_of_a_models_word(model):
    vectors = firth.embed(
        model, [["Cat", "cat", "bus"], ["cat", "cat", "bus"]], normalize=True
    ).vectors
    assert_allclose(vectors[0], vectors[1])
    assert_allclose(np.linalg.norm(vectors, axis=1), 1, rtol=1e-6)


def test_a_folder_is_cut_as_before_and_replacements_are_counted(cli, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    for seed, name in enumerate("ab"):
        (folder / f"{name}.txt").write_text("\n".join(samples.sentences(20, seed)))
    cli.ok("index", folder, "--documents", "line", "-o", tmp_path / "index")
    said = cli.ok("update", tmp_path / "index", folder, "-o", tmp_path / "index").stdout
    assert "40 documents, with 0 added, 40 replaced and 0 removed" in said


def test_a_place_never_takes_the_id_of_another_document():
    index = firth.index(pandas.Series(samples.sentences(100)), dim=20)
    for old, new in [
        (index, pandas.Series(["furry cat", "fast bus"], index=[0, 2])),
        (firth.update(index, None, remove=0), ["furry cat", "fast bus"]),
    ]:
        with pytest.warns(firth.FirthWarning, match="numbered from 100"):
            assert firth.update(old, new).ids[-2:] == ["100", "101"]
    with pytest.raises(firth.InputError, match="empty id"):
        firth.update(index, pandas.Series(["furry cat"], index=[""]))


def test_a_given_dimension_stays_even_if_it_was_the_usual_one():
    texts = samples.zipfian(10_000, 400)
    for dim, after in ((30, 30), (None, 60)):
        old = pickle.loads(pickle.dumps(firth.index(texts[:100], dim=dim)))
        with pytest.warns(firth.FirthWarning, match="numbered from"):
            assert (old.dim, firth.update(old, texts[100:], rebuild=True).dim) == (30, after)


def test_what_was_added_with_no_condition_stays_in_later_updates():
    frame = pandas.DataFrame({"id": [*"abc"], "year": [1, 2, 3], "text": ["x y", "y z", "z x"]})
    index = firth.index(frame, column="text", id_column="id", where="year>1", dim=0)
    assert sorted(firth.update(firth.update(index, frame, where="all"), frame).ids) == [*"abc"]
