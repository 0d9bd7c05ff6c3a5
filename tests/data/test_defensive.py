"""What a caller does to a returned value changes no later answer."""

import copy
import random

import pytest

import firth
import samples

TEXT = samples.sentences(300)
MAKERS = {
    "model": (
        lambda: firth.train(TEXT, dim=4),
        lambda it: (it.similar("cat"), it.explain("cat", "dog")),
    ),
    "counts": (lambda: firth.count(TEXT), lambda it: firth.ppmi(it).similar("cat")),
    "table": (
        lambda: firth.ppmi(firth.count(TEXT)),
        lambda it: firth.svd(it, dim=2).reconstruct().tolist(),
    ),
    "index": (lambda: firth.index(TEXT, dim=4), lambda it: (it.search("cat"), it.terms(3))),
    "comparison": (
        lambda: firth.compare(TEXT[::2], TEXT[1::2]),
        lambda it: (it.summary(), it["the"], it.to_json()),
    ),
}
NAMES = [
    "words",
    "contexts",
    "offsets",
    "ids",
    "matrix",
    "settings",
    "corpus",
    "groups",
    "cautions",
]


def shown(held):
    values = [getattr(held, name) for name in NAMES if hasattr(held, name)]
    return copy.deepcopy([each.data.tolist() if hasattr(each, "nnz") else each for each in values])


@pytest.mark.parametrize("kind", MAKERS)
@pytest.mark.parametrize("change", [list.reverse, random.Random(0).shuffle, list.clear])
def test_changing_what_was_returned(kind, change):
    make, ask = MAKERS[kind]
    held, untouched = make(), make()
    for value in (getattr(held, name) for name in NAMES if hasattr(held, name)):
        if isinstance(value, dict):
            value.clear()
        elif isinstance(value, list):
            getattr(value, change.__name__, lambda value=value: change(value))()
        else:
            value.data[:] = 0
    assert shown(held) == shown(untouched)
    assert ask(held) == ask(untouched)


def test_words_are_an_ordinary_list_that_is_not_copied_for_each_use(model):
    assert model.words is model.words
    assert type(model.words) is list
    (words := model.words).sort()
    assert words == sorted(model.words) != model.words
    first = model.words[0]
    model.words[0] = model[first]
    assert model.words[0] == first
