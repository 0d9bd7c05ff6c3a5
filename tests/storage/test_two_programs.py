"""A program does not save over what another has added since it read a folder."""

import pandas
import pytest

import firth
import samples

pytestmark = pytest.mark.filterwarnings("ignore::firth.FirthWarning")

TEXTS = samples.sentences(60)
WAYS = {
    "index": (firth.index, lambda old, text: firth.update(old, pandas.Series({text: text}))),
    "model": (lambda texts: firth.train(texts, dim=4), lambda old, text: firth.update(old, [text])),
    "counts": (firth.count, lambda old, text: old + firth.count([text] * 5)),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_second_save_is_refused(way, tmp_path):
    make, add = WAYS[way]
    make(TEXTS).save(tmp_path)
    first, second = (add(firth.load(tmp_path), text) for text in ("furry cat", "fast bus"))
    first.save(tmp_path)
    before = samples.files(tmp_path)
    with pytest.raises(firth.StorageError, match="changed while"):
        second.save(tmp_path)
    assert samples.files(tmp_path) == before
    add(firth.load(tmp_path), "fast bus").save(tmp_path)


def test_a_program_may_save_again_and_go_back(tmp_path):
    make, add = WAYS["index"]
    make(TEXTS).save(tmp_path)
    index = old = firth.load(tmp_path)
    for text in ("furry cat", "fast bus"):
        (index := add(index, text)).save(tmp_path)
    add(tmp_path, "wild dog").save(tmp_path)
    old.save(tmp_path)
    assert firth.load(tmp_path).ids == old.ids
