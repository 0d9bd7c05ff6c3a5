import numpy as np
import pytest

from firth.cli.main import program

TAKERS = [program.commands[name] for name in ("axis", "explain", "weat", "measure", "stability")]


@pytest.mark.parametrize("command", [*TAKERS, program.commands["plot"].commands["axis"]])
def test_every_command_names_an_axis_alike(command):
    spellings = {each.opts[0] for each in command.params}
    assert spellings >= {"--low", "--high", "--low-file", "--high-file", "--axis"}


def test_each_way_to_name_an_axis_gives_the_same_scores(cli, model, saved, tmp_path):
    (tmp_path / "low.txt").write_text("cat\ndog\n")
    expected = model.axis([("cat", "car"), ("dog", "bus")], "horse")[0].score
    for flags in (
        ["--low", "cat", "--low", "dog", "--high", "car", "--high", "bus"],
        ["--low-file", tmp_path / "low.txt", "--high", "car", "--high", "bus"],
        ["--low", "cat", "--high", "car", "--axis", "dog", "bus"],
        ["--pair", "cat", "car", "--pair", "dog", "bus"],
    ):
        assert cli.json("axis", saved, "horse", *flags)[0]["score"] == expected


def test_ends_of_different_sizes_give_the_axis_between_their_means(cli, model, saved):
    unit = {word: model[word] / np.linalg.norm(model[word]) for word in model.words}
    span = unit["car"] - (unit["cat"] + unit["dog"]) / 2
    line = "axis", saved, "horse", "--low", "cat", "--low", "dog", "--high", "car"
    expected = unit["horse"] @ span / np.linalg.norm(span)
    assert cli.json(*line)[0]["score"] == pytest.approx(expected, abs=1e-5)
    assert "From cat, dog (-) to car (+)" in cli.ok(*line).stdout


@pytest.mark.parametrize("flags", [[], ["--low", "cat"]])
def test_an_axis_needs_both_ends(cli, saved, flags):
    assert "both ends" in cli.error("axis", saved, "horse", *flags)
