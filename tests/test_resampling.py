import numpy as np
import pytest

import firth
import samples


def test_a_resample_is_a_model_of_documents_drawn_with_replacement():
    lines = samples.sentences(400)
    found = firth.stability(lines, "cat", pairs=("cat", "car"), samples=3, dim=6, n=5)
    model, random = firth.train(lines, dim=6), np.random.default_rng(0)
    others = [
        firth.train([lines[at] for at in random.integers(400, size=400)], like=model)
        for _ in range(3)
    ]
    cosines = [other.similarity("cat", "car") for other in others]
    (interval,) = found.cosines
    assert interval.estimate == model.similarity("cat", "car")
    assert interval.mean == pytest.approx(np.mean(cosines), abs=1e-4)
    assert interval.high - interval.estimate == pytest.approx(
        4.303 * np.std(cosines, ddof=1), abs=1e-3
    )
    tops = [{each.word for each in other.similar("cat", 5)} for other in others]
    expected = [(w, sum(w in top for top in tops) / 3) for w, _ in model.similar("cat", 5)]
    assert [(each.word, each.share) for each in found.neighbours] == expected


def test_more_text_narrows_an_axis_score(cli, tmp_path, saved):
    widths = []
    for count in (150, 3000):
        (path := tmp_path / "text").write_text("\n".join(samples.sentences(count)))
        flags = "--word", "dog", "--axis", "car", "cat", "--like", saved, "--samples", 10
        (score,) = cli.json("stability", path, *flags)["scores"]
        assert 0 < score["low"] < score["estimate"] < score["high"]
        widths.append(score["high"] - score["low"])
    assert widths[1] < widths[0] / 2
    assert "95%" in cli.ok("stability", path, *flags).stdout


def test_what_cannot_be_resampled(cli, corpus):
    assert "Name a word" in cli.error("stability", corpus)
    assert "unicorn" in cli.error("stability", corpus, "--word", "unicorn")
    assert "one file" in cli.error("stability", corpus, "--word", "cat", "--unit", "file")
