from itertools import combinations
from statistics import stdev

import numpy as np
import pytest

import firth

X, Y, A, B = (
    ["cat", "dog", "pear"],
    ["bus", "car", "sheep"],
    ["furry", "wild"],
    ["road", "fast", "saw"],
)


def test_weat_follows_its_definition(model):
    def association(word):
        a, b = (np.mean([model.similarity(word, other) for other in side]) for side in (A, B))
        return a - b

    x, y = ([association(word) for word in side] for side in (X, Y))
    found = model.weat(X, Y, A, B)
    assert found.effect_size == pytest.approx((np.mean(x) - np.mean(y)) / stdev(x + y), abs=1e-5)
    assert found.statistic == pytest.approx(sum(x) - sum(y), abs=1e-5)
    assert found[2:4] == (np.mean([sum(c) >= sum(x) for c in combinations(x + y, 3)]), True)


def test_drawn_permutations_estimate_the_exact_p(model):
    x, y = model.words[:8], model.words[8:16]
    exact, drawn = (model.weat(x, y, A, B, permutations=most) for most in (13_000, 12_000))
    assert (drawn.p, drawn.exact) == (pytest.approx(exact.p, abs=0.02), False)


def test_the_command_names_unknown_words(cli, model, saved):
    flags = ["--set=x=cat,dog,pear,zzz", "--set=y=bus,car,sheep"]
    flags += [*(f"--high={word}" for word in A), *(f"--low={word}" for word in B)]
    assert cli.json("weat", saved, *flags)["effect_size"] == model.weat(X, Y, A, B).effect_size
    assert "of the first set had no vector: zzz" in cli.ok("weat", saved, *flags).stderr
    assert "two sets" in cli.error("weat", saved, *flags[1:])
    with pytest.raises(firth.InputError, match="same association"):
        model.weat(X, Y, A, A)
