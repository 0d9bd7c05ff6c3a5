"""What is shipped without counts holds no word outside its vocabulary."""

import pickle

import pytest

import firth
import samples

TEXTS = [*samples.sentences(), "okonkwo paid with 4111111111111111", "ezinma chielo"]
SECRETS = b"okonkwo", b"4111111111111111", b"ezinma"

pytestmark = pytest.mark.filterwarnings("ignore::firth.FirthWarning")


def leaks(content):
    return [secret for secret in SECRETS if secret in content]


def leaks_in(folder):
    return leaks(b"".join(samples.files(folder).values()))


@pytest.mark.parametrize(
    "options",
    [{}, {"keep_rare": True}, {"subwords": True}, {"method": "glove", "epochs": 1}],
    ids=str,
)
def test_no_way_of_shipping_vectors_holds_a_pruned_word(options, tmp_path):
    model = firth.train(TEXTS, dim=4, phrase_list=["ezinma chielo"], **options)
    model.save(tmp_path / "whole")
    assert leaks_in(tmp_path / "whole") == list(SECRETS)
    model.save(tmp_path / "bare", counts=False)
    bare = firth.load(tmp_path / "bare")
    assert bare.similar("cat") == model.similar("cat")
    assert not leaks_in(tmp_path / "bare")
    for each in (bare, firth.shrink(model), firth.align(bare, model)):
        each.save(tmp_path / "shipped")
        assert not leaks_in(tmp_path / "shipped")
        assert not leaks(pickle.dumps(each))
    for name in ("out.txt", "out.csv", "out.bin"):
        firth.export(model, tmp_path / name)
        assert not leaks((tmp_path / name).read_bytes())


def test_the_word_vectors_of_an_index_hold_no_pruned_word():
    assert not leaks(pickle.dumps(firth.index(TEXTS, dim=4, min_df=2).model))


def test_the_phrases_of_the_vocabulary_stay(tmp_path):
    model = firth.train([*TEXTS, *["new york cat"] * 9], dim=4, phrase_list=["new york"])
    model.save(tmp_path, counts=False)
    assert firth.load(tmp_path).phrases() == model.phrases() != []
