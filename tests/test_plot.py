from itertools import combinations

import numpy as np
import pandas
import pytest
from matplotlib.figure import Figure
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


@pytest.fixture(scope="module")
def study():
    lines = samples.zipfian(40_000, 300)
    frame = pandas.DataFrame({"text": lines, "year": [at % 4 for at in range(len(lines))]})
    return firth.Study(frame, column="text", by="year", dim=10)


def measured(study, words):
    return study.measure(words, low="w1", high="w2", second_low="w3", second_high="w4", near="w5")


def test_one_wide_interval_flattens_no_panel(study):
    found = measured(study, ["w10", "w11"])
    usual = firth.plot.trend(found).axes[1].get_ylim()
    found.scores[0] = found.scores[0]._replace(low=-50, high=50)
    first, second = firth.plot.trend(found).axes
    assert np.ptp(second.get_ylim()) < 3 * np.ptp(usual)
    assert {"^", "v"} < {line.get_marker() for line in first.lines}


def test_many_words_on_two_axes_get_a_panel_each(study):
    words = [f"w{at}" for at in range(10, 18)]
    panels = [each for each in firth.plot.two_axes(measured(study, words)).axes if each.axison]
    assert [each.get_title("left") for each in panels] == words
    assert len({(each.get_xlim(), each.get_ylim()) for each in panels}) == 1


def test_every_plot_draws_on_the_axes_that_it_is_given(model, study):
    found = measured(study, "w10")
    plots = {
        "axis": (1, model, ("cat", "car")),
        "cost": (1, firth.glove(model.counts, dim=4, epochs=2)),
        "error_bars": (1, found),
        "fitted": (1, study.measure("w10", low="w1", high="w2", formula="year")),
        "heat_map": (4, model, ["cat", "dog"]),
        "keyness": (4, study.keyness()),
        "nearness": (1, found),
        "rates": (1, study.rates("w10")),
        "spectrum": (2, model),
        "trend": (1, found),
        "two_axes": (1, found),
        "word_map": (1, model, "cat"),
    }
    assert list(plots) == firth.plot.__all__
    for name, (panels, *arguments) in plots.items():
        other, *own = (figure := Figure()).subplots(1, panels + 1)
        assert getattr(firth.plot, name)(*arguments, ax=own if own[1:] else own[0]) is figure
        assert all(each.has_data() for each in own)
        assert not any([other.has_data(), figure.texts, figure.legends])
    with pytest.raises(firth.InputError, match="a list of 2 Axes"):
        firth.plot.spectrum(model, ax=other)


def test_one_large_cell_leaves_the_others_a_shade():
    assert_allclose(pictures.shades(np.array([[100, 4, -1, 0]])), [[1, 0.2, -0.1, 0]])
