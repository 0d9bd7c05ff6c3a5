"""The check on an axis's seed words, in a space whose meanings are known."""

import numpy as np
import pytest

import firth
from firth.studies.measure.axes import Axis

PAIRS = [("he", "she"), ("his", "her"), ("man", "woman"), ("king", "queen")]
WAR = ["war", "enemy", "army", "attack", "troops"]
ECONOMY = ["economy", "income", "prices", "jobs", "wages"]


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    """The words of a pair share far more than the words of a gender do. Topics have no pairs."""
    directions = iter(np.eye(40))
    gender, war, economy = next(directions), next(directions), next(directions)
    vectors = {}
    for pair in PAIRS:
        shared = next(directions)
        for word, sign in zip(pair, (-1, 1), strict=True):
            vectors[word] = shared + 0.25 * sign * gender + 0.2 * next(directions)
    for words, topic in ((WAR, war), (ECONOMY, economy)):
        vectors |= {word: topic + next(directions) for word in words}
    path = tmp_path_factory.mktemp("axes") / "vectors.txt"
    path.write_text("".join(f"{w} {' '.join(map(str, v))}\n" for w, v in vectors.items()))
    return firth.load(path)


def positions(space, low, high):
    seeds = Axis(space, low.split(), high.split()).seeds(np.zeros((0, space.dim)))
    assert all(abs(seed.position or 0) <= 1 for seed in seeds)
    return [seed.position for seed in seeds]


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("he his man", "she her woman"),
        ("he his man", "woman she her"),
        ("he his", "she her"),
        ("he his man king", "she her woman"),
        ("he his king", "she her woman"),
        ("war enemy army attack", "economy income prices"),
        ("war enemy", "economy income"),
    ],
)
def test_the_seeds_of_a_sound_axis_lie_on_their_own_sides(space, low, high):
    sides = [-1] * len(low.split()) + [1] * len(high.split())
    assert np.sign(positions(space, low, high)).tolist() == sides


def test_a_pole_of_one_word_does_not_pull_its_partner_across(space):
    *low, high = positions(space, "he his man", "she")
    assert max(low) < 0
    assert high is None


@pytest.mark.parametrize(
    ("low", "high", "astray"),
    [
        ("he his man queen", "she her woman", "queen"),
        ("he his man", "she king her woman", "king"),
        ("he his woman", "she her man", "woman, man"),
        ("he his man queen", "she her woman queen", "queen"),
        ("war enemy army jobs", "economy income prices", "jobs"),
        ("war enemy army troops jobs", "economy income prices wages attack", "jobs, attack"),
    ],
)
def test_only_the_misplaced_seeds_are_named(space, low, high, astray):
    with pytest.warns(firth.FirthWarning, match=rf"than their own: {astray}\.$"):
        positions(space, low, high)


def test_swapping_the_poles_mirrors_the_positions(space):
    one = positions(space, "he his man", "she her")
    other = positions(space, "she her", "he his man")
    assert one == pytest.approx([-position for position in other[2:] + other[:2]])
