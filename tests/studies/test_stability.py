import numpy as np
import pytest

import firth
import samples


def test_a_resample_is_a_model_of_documents_drawn_with_replacement():
    lines = list(dict.fromkeys(samples.sentences(500)))[:400]
    found = firth.stability(lines, "cat", pairs=("cat", "car"), samples=8, dim=6, power=0.5, n=5)
    model, random = firth.train(lines, dim=6, power=0.5), np.random.default_rng(0)
    others = [
        firth.train([lines[at] for at in random.integers(400, size=400)], like=model)
        for _ in range(8)
    ]
    cosines = [other.similarity("cat", "car") for other in others]
    (interval,) = found.cosines
    assert interval.estimate == model.similarity("cat", "car")
    assert interval.mean == pytest.approx(np.mean(cosines), abs=1e-4)
    half, drifted = 2.365 * np.std(cosines, ddof=1), 2 * np.mean(cosines) - interval.estimate
    assert interval.low == pytest.approx(min(interval.estimate, drifted) - half, abs=1e-3)
    assert interval.high == pytest.approx(max(interval.estimate, drifted) + half, abs=1e-3)
    tops = [{each.word for each in other.similar("cat", 5)} for other in others]
    expected = [(w, sum(w in top for top in tops) / 8) for w, _ in model.similar("cat", 5)]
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


def test_a_neighbours_interval_holds_what_other_samples_give():
    texts = [samples.zipfian(10_000, 300, seed) for seed in range(13)]
    first, *others = (firth.train(text, dim=20) for text in texts)
    pairs = [(word, first.similar(word)[0].word) for word in first.words[40:120]]
    pairs = [pair for pair in pairs if all(word in other for other in others for word in pair)]
    found = firth.stability(texts[0], pairs=pairs, like=first).cosines
    assert all(each.low < each.mean < each.high for each in found)
    truths = [np.mean([other.similarity(*pair) for other in others]) for pair in pairs]
    assert np.mean([e.low <= t <= e.high for e, t in zip(found, truths, strict=True)]) >= 0.9


def test_copies_of_a_document_are_drawn_together():
    lines = list(dict.fromkeys(samples.sentences(100)))
    assert firth.stability(lines * 3, "cat", samples=2, dim=4).units == len(lines)


def test_word_files_tables_and_a_plot(cli, corpus, tmp_path):
    (tmp_path / "words.txt").write_text("cat\nzebra\nbus\n")
    flags = "--words-file", tmp_path / "words.txt", "--axis", "dog", "car", "--samples=3", "--dim=8"
    result = cli.ok(
        "stability", corpus, *flags, "--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.pdf"
    )
    assert "had no vector: zebra" in result.stderr
    assert (tmp_path / "a.csv").read_text(encoding="utf-8").count("\n") == 3
    assert {path.name for path in tmp_path.glob("a.*")} == {
        "a.csv",
        "a.neighbours.csv",
        "a.settings.json",
        "a.pdf",
    }
