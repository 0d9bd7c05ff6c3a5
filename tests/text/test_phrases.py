from dataclasses import replace

import numpy as np
import pytest
from gensim.models.phrases import Phrases
from hypothesis import given
from hypothesis import strategies as st

import firth
import samples
from firth.data.tokenizer import AS_GIVEN
from firth.engines.threads import Workers
from firth.text.numbering import read_token_lists
from firth.text.phrases import join_phrases

WORDS = st.sampled_from("abc")
NAMES = ["New York", "new york stock exchange", "Hong Kong", "new", "stock", *[""] * 20]
TEXT = [f"{line} {NAMES[at % 25]}" for at, line in enumerate(samples.zipfian(20_000, 2000))]


@given(
    st.lists(st.lists(WORDS, max_size=12), min_size=1),
    st.lists(st.lists(WORDS, min_size=2, max_size=4).map(" ".join), min_size=1, max_size=6),
    st.integers(1, 9),
)
def test_the_kernel_joins_as_queries_do_wherever_chunks_end(documents, phrases, chunks):
    tokenizer = replace(AS_GIVEN, phrase_list=tuple(phrases))
    with Workers(1) as workers:
        tokens = read_token_lists(([each] for each in documents), AS_GIVEN, workers)
        tokens = replace(tokens, chunks=np.array_split(np.concatenate(tokens.chunks), chunks))
        joined = join_phrases(tokens, tokenizer, workers)
    found = [joined.words[at] for at in np.concatenate(joined.chunks)]
    assert found == [token for each in documents for token in (*tokenizer.joined(each), "")]


def test_found_pairs_are_gensims_but_for_a_word_repeated():
    lists = [line.lower().split() for line in TEXT]
    theirs = Phrases(lists, min_count=10, threshold=0.3, scoring="npmi").export_phrases()
    ours = firth.count(lists, phrases=True, phrase_threshold=0.3).settings["phrase_list"]
    assert {p.replace(" ", "_") for p in ours if p.count(" ") == 1} == {
        p for p in theirs if len(set(p.split("_"))) > 1
    }


def test_phrases_are_found_listed_and_asked_for_as_typed(cli, tmp_path):
    (model := firth.train(TEXT, dim=8, phrases=True, phrase_threshold=0.6)).save(tmp_path / "model")
    listed = [
        (each["phrase"], each["frequency"]) for each in cli.json("phrases", tmp_path / "model")
    ]
    assert listed == [("hong kong", 32), ("new york", 32), ("new york stock exchange", 32)]
    assert model.phrases()[0].npmi == pytest.approx(1)
    assert (
        cli.json("similar", tmp_path / "model", "New  York")[0]["word"]
        == model.similar("new_york")[0].word
    )
    assert (
        firth.update(firth.train(TEXT, like=model, keep_rare=True), TEXT[:25]).frequency(
            "Hong Kong"
        )
        == 33
    )
    samples.assert_same_counts(firth.train(TEXT, like=model).counts, model.counts)
    (tmp_path / "list").write_text(cli.ok("phrases", tmp_path / "model", "--plain").stdout)
    assert firth.count(TEXT, phrase_list=tmp_path / "list").words == model.words


def test_a_phrase_stops_at_a_documents_end():
    counts = firth.count(["a new", "york a", "New-York a"], phrase_list=["new york"], min_count=1)
    assert [counts.frequency(word) for word in ("new york", "new", "york")] == [1, 1, 1]


def test_finding_none_says_so():
    with pytest.warns(firth.FirthWarning, match="No phrase"):
        assert len(firth.count(["a b c"], phrases=True, min_count=1)) == 3
