"""What a command does to a folder that is already there."""

import shutil

import pytest

import firth
import samples


@pytest.fixture
def folders(cli, corpus, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(corpus, "a.txt")
    shutil.copytree(saved, "model")
    cli.ok("count", corpus, "-o", "counts")
    cli.ok("train", corpus, "-o", "glove", "--method", "glove", "--dim", 16, "--epochs", 1)
    return tmp_path


@pytest.mark.parametrize("output", ["model", "./model/", "file://{}/model"])
def test_an_update_that_another_overtakes_is_refused(cli, folders, model, monkeypatch, output):
    update, tokens = firth.update, model.corpus["tokens"]

    def overtaken(*arguments, **options):
        new = update(*arguments, **options)
        assert cli.process("update", "model", "a.txt", "-o", "model").returncode == 0
        return new

    (folders / "b.txt").write_text("the furry cat\n")
    monkeypatch.setattr(firth, "update", overtaken, raising=False)
    typed = output.format(folders.as_posix())
    assert "changed while" in cli.error("update", "model", "b.txt", "-o", typed)
    assert firth.load("model").corpus["tokens"] == 2 * tokens


@pytest.mark.parametrize(
    "command",
    [
        "train counts -o counts --no-counts --dim 4",
        "train model -o model --no-counts --dim 4",
        "train counts -o new --method glove --dim 16 --checkpoint counts",
        "train a.txt -o new --method glove --init model --checkpoint model",
        "train a.txt --like model -o model --no-counts",
        "merge model counts -o model",
        "merge counts --max-words 9 -o counts",
        "index a.txt --using model -o model",
        "align glove glove -o glove",
        "align model model -o model",
    ],
)
def test_losing_an_input_needs_force(cli, folders, command):
    before = samples.files(folders / "counts"), samples.files(folders / "model")
    assert "pass --force" in cli.error(*command.split())
    assert before == (samples.files(folders / "counts"), samples.files(folders / "model"))
    cli.ok(*command.split(), "--force")


@pytest.mark.usefixtures("folders")
def test_saving_over_an_input_that_the_result_keeps(cli):
    cli.ok("merge", "counts", "counts", "-o", "counts")
    assert "holds counts of" in cli.ok("train", "counts", "-o", "counts", "--dim", 4).stderr
    assert firth.load("counts").counts is not None
    run = "--resume", "glove", "--checkpoint", "glove", "--epochs", 3
    assert len(cli.json("train", "a.txt", "-o", "glove", *run)["costs"]) == 3


def test_another_kind_of_folder_is_named_once_before_it_is_replaced(cli, folders, model):
    warning = f"model holds a model of {len(model)} words, which counts will replace"
    assert cli.ok("count", "a.txt", "-o", "model").stderr.count(warning) == 1
    with pytest.warns(firth.FirthWarning, match="holds counts"):
        model.save(folders / "model")
