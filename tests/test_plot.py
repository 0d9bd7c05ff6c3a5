from itertools import combinations

import pytest
from numpy.testing import assert_allclose

import firth
import samples
from firth.models import pictures


def test_curves_hold_the_models_numbers(model):
    values, energy = (axes.lines[0].get_ydata() for axes in firth.plot.spectrum(model).axes)
    assert_allclose(values, model.singular_values)
    assert energy[2] == pytest.approx(100 * model.truncate(3).energy)
    glove = firth.glove(model.counts, dim=4, epochs=3)
    assert_allclose(firth.plot.cost(glove).axes[0].lines[0].get_ydata(), glove.costs)
    bars = firth.plot.axis(model, ("cat", "car")).axes[0].patches
    assert_allclose([bar.get_width() for bar in bars], [s for _, s in model.axis(("cat", "car"))])


def test_a_map_keeps_kinds_together_and_labels_apart(model):
    places = pictures.word_map(model, ["cat", "dog", "sheep", "car", "bus", "pear"])
    for a, b in combinations(places, 2):
        near = abs(complex(a.x - b.x, a.y - b.y)) < 3
        assert near == (samples.KIND_OF[a.word] == samples.KIND_OF[b.word])
        assert abs(a.label_y - b.label_y) >= 1 or abs(a.label_x - b.label_x) >= 1.5


def test_words_are_not_read_as_mathematics():
    word = r"$\oops{$"
    model = firth.train([s.replace("cat", word) for s in samples.sentences()], dim=4, split="given")
    for figure in (
        firth.plot.word_map(model, word),
        firth.plot.heat_map(model, [word, "dog"]),
        firth.plot.axis(model, (word, "car"), [word]),
    ):
        assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "suffix", "start"),
    [
        (["spectrum"], "png", b"\x89PNG"),
        (["heat-map", "cat", "car", "--context", "the"], "svg", b"<?xml"),
        (["word-map", "cat"], "pdf", b"%PDF"),
        (["axis", "--pair", "cat", "car"], "png", b"\x89PNG"),
    ],
)
def test_the_commands_write_files_and_replace_none(cli, saved, tmp_path, arguments, suffix, start):
    command = "plot", arguments[0], saved, *arguments[1:], "-o", tmp_path / f"plot.{suffix}"
    cli.ok(*command)
    assert command[-1].read_bytes().startswith(start)
    assert "--force" in cli.error(*command)


def test_a_plot_that_the_model_cannot_give(cli, saved, tmp_path):
    assert "glove" in cli.error("plot", "cost", saved, "-o", tmp_path / "a.png")
    assert ".png" in cli.error("plot", "spectrum", saved, "-o", tmp_path / "a.doc")
    assert not list(tmp_path.iterdir())
