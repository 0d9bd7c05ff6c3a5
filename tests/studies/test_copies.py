"""Copies add no evidence, and people who agree are not copies."""

import numpy as np
import pandas
import pytest

import firth
import samples

AXIS = {"low": ["w21", "w61", "w81"], "high": ["w42", "w62"]}


@pytest.mark.parametrize("unit", [None, "id"])
def test_people_who_give_the_same_short_answer_all_count(model, unit):
    answers = ["furry cat", "diesel cat"]
    texts = [answers[at % 10 == 0] for at in range(100)] + [
        answers[at % 10 > 0] for at in range(100)
    ]
    frame = pandas.DataFrame({"id": range(200), "party": [*"D" * 100, *"R" * 100], "text": texts})
    how = {"column": "text", "by": "party", "unit": unit, "using": model}
    found = firth.measure(frame, words="cat", low="furry", high="diesel", **how)
    assert (found.copies, [each.uses for each in found.scores]) == (0, [100, 100])
    (difference,) = found.differences
    assert difference.low > 0.3
    assert difference.p < 1e-6


def test_units_that_a_column_names_apart_are_never_joined(speeches):
    twice = pandas.concat([speeches[:400]] * 2, ignore_index=True).assign(id=range(800))
    found = firth.measure(twice, words="w1", column="text", unit="id", **AXIS)
    assert (found.copies, found.groups[0].units) == (0, 800)


def test_copies_leave_an_estimate_as_it_is_and_add_no_confidence(speeches):
    space = firth.train(speeches.text, dim=25)
    once, doubled = (
        firth.measure(
            pandas.concat([speeches[["text", "party"]]] * n),
            words="w5",
            column="text",
            by="party",
            using=space,
            raw=True,
            **AXIS,
        )
        for n in (1, 2)
    )
    assert doubled.differences[0][3:8] == pytest.approx(once.differences[0][3:8], rel=1e-3)
    assert "4,000 documents repeat another exactly" in doubled.notes[1]


def test_a_doubled_corpus_of_short_lines_gives_no_finding():
    a, b = (samples.zipfian(30_000, 300, seed, length=6) for seed in (1, 2))
    found = firth.compare(a * 2, b * 2)
    assert found.copies == 10_000
    assert not any(each.q < 0.05 for each in found.words)


def test_what_counts_as_a_copy_does_not_follow_the_formula(speeches):
    frame = pandas.concat([speeches[:1000], speeches[:300]], ignore_index=True)
    frame["noise"] = np.random.default_rng(0).normal(size=len(frame))
    alone, beside = (
        firth.regress(frame, "w5", f, column="text") for f in ("party", "party + noise")
    )
    assert alone.copies == beside.copies == 300
    assert alone.effects[0].uses == beside.effects[0].uses
    assert alone.effects[0].p == pytest.approx(beside.effects[0].p, abs=0.1)
