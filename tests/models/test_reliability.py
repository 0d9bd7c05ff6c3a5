import numpy as np
import pytest

import firth
import samples


def test_reliable_neighbours_recur_more_often():
    a, b = (firth.train(samples.zipfian(80_000, 300, seed, topics=40)) for seed in (0, 1))
    found = [
        (chance, near in dict(b.similar(word)))
        for word in a.words[10:200]
        for near, chance in a.reliability(word).items()
    ]
    chances, recurred = np.transpose(found)
    assert recurred[chances > 0.6].mean() > recurred[chances < 0.3].mean() + 0.3


def test_the_command_adds_a_column(cli, model, saved):
    rows = cli.json("similar", saved, "cat", "-n", 4, "--reliability")
    assert {row["word"]: row["reliability"] for row in rows} == model.reliability("cat", 4)
    assert "reliability" not in cli.json("similar", saved, "cat")[0]
    assert "one word's" in cli.error("similar", saved, "cat", "--not", "dog", "--reliability")


@pytest.mark.parametrize("options", [{"method": "glove", "epochs": 1}, {"subwords": True}])
def test_a_model_that_the_calibration_does_not_cover_says_so(corpus, options):
    with pytest.raises(firth.InputError, match="stability"):
        firth.train(corpus, dim=8, **options).reliability("cat")


def test_training_warns_with_a_figure_if_few_neighbours_would_recur():
    with pytest.warns(firth.FirthWarning, match=r"about \d+% of the commonest .* would recur"):
        firth.train(samples.zipfian(10_000, 3000, topics=1), min_count=2)
