import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import firth
import samples
from firth.counting import counter
from samples import assert_same_counts, overlap

TEXT = samples.zipfian(60_000, 3000)
OLD, NEW = TEXT[:2280], TEXT[2280:]
WAYS = [
    {"weighting": "harmonic", "adjacent": True},
    {"oov": "drop", "max_words": 200},
    {"sides": "left", "adjacent": True},
    {"baskets": True},
]


@given(st.lists(st.lists(st.text("abcde", min_size=1, max_size=2), min_size=2), min_size=2))
def test_unpruned_counts_add_up_to_one_pass(documents):
    options = {"min_count": 1, "weighting": "harmonic", "adjacent": True}
    shards = [firth.count(part, **options) for part in (documents[::2], documents[1::2])]
    assert_same_counts(sum(shards), firth.count(documents, **options))


@pytest.mark.parametrize("options", WAYS)
def test_keep_rare_makes_a_chain_of_saved_merges_exact(tmp_path, options):
    for number in range(3):
        firth.count(TEXT[number::3], keep_rare=True, **options).save(tmp_path / str(number))
    firth.merge([tmp_path / "0", tmp_path / "1"]).save(tmp_path / "0")
    assert_same_counts(firth.merge([tmp_path / "0", tmp_path / "2"]), firth.count(TEXT, **options))


def test_pruning_can_wait_for_the_merge():
    shards = [firth.count(part, min_count=1) for part in (OLD, NEW)]
    assert_same_counts(firth.merge(shards, min_count=5), firth.count(TEXT))


def test_lost_pairs_are_owned_up_to_and_remembered(tmp_path):
    first, second = (firth.count([t], min_count=2) for t in ("a b a b c", "a c c a b a b x y z"))
    with pytest.warns(firth.FirthWarning, match=r"1 word of 3 .* 1 token, or 6.7% of all"):
        (first + second).save(tmp_path)
    with pytest.warns(firth.FirthWarning, match="1 word of 3"):
        again = firth.load(tmp_path) + firth.count(["a b a b"], min_count=2)
    assert (again.corpus["incomplete_tokens"], again.frequency("c")) == (1, 3)


@pytest.mark.parametrize(
    "options", [{"window": 2}, {"weighting": "linear"}, {"keep_case": True}, {"sentences": True}]
)
def test_differences_are_refused_by_name(options):
    with pytest.raises(firth.SettingError, match=f"`{next(iter(options))}` is"):
        firth.count(OLD) + firth.count(NEW, **options)


def test_matrices_add_by_label():
    a = firth.Counts.from_matrix([[0, 1], [2, 0]], ["x", "y"])
    b = firth.Counts.from_matrix([[0, 5], [0, 3]], ["z", "x"])
    assert (a + b).matrix.toarray().tolist() == [[3, 1, 0], [2, 0, 0], [5, 0, 0]]
    with pytest.raises(firth.InputError, match="number 2 is not"):
        firth.count(NEW) + a


def test_a_long_text_is_counted_in_segments(monkeypatch):
    whole = firth.count(TEXT, **WAYS[0])
    monkeypatch.setattr(counter, "_SEGMENT", 7001)
    monkeypatch.setattr(counter, "_SEARCH", 4)
    assert_same_counts(firth.count(TEXT, **WAYS[0]), whole)


def test_an_update_equals_a_fresh_run_and_faces_the_old_way(tmp_path):
    options = {"dim": 20, "solver": "lanczos"}
    old, fresh = firth.train(OLD, keep_rare=True, **options), firth.train(TEXT, **options)
    (new := firth.update(old, NEW)).save(tmp_path)
    assert_same_counts(new.counts, fresh.counts)
    assert len(new) > len(old)
    assert overlap(new, fresh) > 0.98
    np.testing.assert_array_equal(firth.load(tmp_path).vectors, new.vectors)
    for dim in (20, 8):
        a, b = old.truncate(dim), new.truncate(dim)
        rows = np.arange(100), b.vocabulary.places(a.words[:100])
        assert np.median(np.sum(a.space.unit(rows[0]) * b.space.unit(rows[1]), axis=1)) > 0.9
        assert overlap(b, fresh.truncate(dim)) > 0.98


def test_an_update_finds_a_topic_that_shares_no_word_with_the_old_text():
    options = {"dim": 30, "solver": "lanczos", "min_count": 1}
    new = firth.update(firth.train(OLD, **options), samples.sentences())
    fresh = firth.train(OLD + samples.sentences(), **options)
    np.testing.assert_allclose(new.singular_values, fresh.singular_values, rtol=1e-3)


def test_a_glove_model_starts_from_its_vectors():
    old = firth.train(OLD, method="glove", dim=16, keep_rare=True)
    new = firth.update(old, NEW, epochs=2)
    assert new.costs[0] < old.costs[2]
    assert_same_counts(new.counts, firth.train(TEXT, like=old, epochs=1).counts)


def test_the_commands(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in {"old": OLD, "new": NEW, "empty": []}.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(lines))
    cli.ok("train", "old.txt", "-o", "model", "--dim", 8)
    cli.ok("count", "new.txt", "-o", "counts", "--window", 2)
    assert "--window is" in cli.error("merge", "model", "counts", "-o", "out")
    assert "no words" in cli.error("update", "model", "empty.txt", "-o", "model")
    assert "% of all" in cli.ok("update", "model", "new.txt", "-o", "model").stderr
    assert cli.json("merge", "counts", "counts", "-o", "out")["corpus"]["tokens"] == 6000
    assert cli.json("info", "model")["corpus"]["tokens"] == 60_000


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ({"strip": "cat"}, {"strip": "dog"}, r"`strip` was \['cat'\] in number 1, but \['dog'\]"),
        (
            {"tokenizer": lambda text: text.split()},
            {"tokenizer": lambda text: text.split("a")},
            "<lambda>",
        ),
    ],
)
def test_other_ways_of_reading_are_named(first, second, message):
    counts = [firth.count(samples.sentences(50), min_count=1, **each) for each in (first, second)]
    with pytest.warns(firth.FirthWarning, match=message):
        firth.merge(counts)
    assert firth.merge(counts[:1] * 2).words == counts[0].words
