"""Neighbours, similarities and contrasts by group."""

import numpy as np
import pytest

import firth


@pytest.fixture(scope="module")
def study(speeches):
    return firth.Study(speeches, column="text", by="year", breaks=[2010], unit="speaker", dim=30)


def topic(word):
    return int(word[1:]) % 20


def test_a_similarity_is_the_mean_cosine_of_the_uses(study):
    found, uses = study.measure("w41", near="w2", raw=True), study.use_vectors("w41")
    setup = study._corpus.by_groups.uses
    direction = setup.centred[setup.vocabulary.row("w2")]
    cosines = uses.vectors @ direction / np.linalg.norm(direction)
    expected = [cosines[uses.groups == group.name].mean() for group in study.groups]
    assert [each.estimate for each in found.similarities] == pytest.approx(expected, abs=1e-5)
    (step,) = found.similarity_differences
    assert step.estimate == pytest.approx(expected[1] - expected[0], abs=1e-5)
    assert step.low > 0
    assert study.measure("w41", near="w2").similarity_differences[0].raw == pytest.approx(step.raw)
    assert not found.neighbours


def test_neighbours_and_contrasts_find_the_topic_that_came(study):
    found = study.measure("w41", neighbours=5)
    early, late = (group.name for group in study.groups)
    assert {topic(each.other) for each in found.neighbours if each.group == early} == {1}
    sides = {(each.group, topic(each.other)) for each in found.contrasts if each.q < 0.05}
    assert {side for side in sides if side[0] == late or side[1] in (1, 2)} == {
        (late, 2),
        (early, 1),
    }
    assert "w41" not in {each.other for each in found.neighbours}
    assert found.to_pandas().other.tolist() == [each.other for each in found.neighbours]


def test_a_small_group_is_no_further_away_and_has_no_contrast_of_its_own(speeches):
    words, gaps, held = [f"w{at}" for at in range(3, 60, 8)], [], []
    for offset in range(11):
        frame = speeches.assign(side=np.where((speeches.index + offset) % 11, "large", "small"))
        study = firth.Study(frame, column="text", by="side")
        found = study.measure(words)
        own = found.to_pandas("neighbours").query("group == 'small'")
        large = study.measure(words, near=sorted(set(own.other))).to_pandas()
        both = own.merge(large.query("group == 'large'"), on=["word", "other"])
        gaps.append(both.estimate_x.mean() / both.estimate_y.mean())
        held += [each.low <= 0 for each in found.contrasts]
    assert np.mean(gaps) == pytest.approx(1, abs=0.05)
    assert np.mean(held) > 0.9


def test_too_few_uses_leave_a_gap(study):
    found = study.measure("w41", near="w2", neighbours=3, min_uses=10**4)
    assert {each.gap for each in [*found.similarities, *found.neighbours]} == {"too few uses"}
