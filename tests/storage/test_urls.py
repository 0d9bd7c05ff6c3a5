import fsspec
import pytest
from numpy.testing import assert_array_equal

import firth


@pytest.fixture(params=["memory", "file"])
def root(request, tmp_path):
    return f"{request.param}://{tmp_path}"


def test_a_folder_is_saved_replaced_and_opened(root, model):
    model.truncate(3).save(f"{root}/model")
    model.save(f"{root}/model")
    assert_array_equal(firth.load(f"{root}/model").vectors, model.vectors)
    system, path = fsspec.url_to_fs(f"{root}/model")
    assert len(system.glob(f"{path}/arrays-*")) == 1


def test_the_commands_take_urls(root, cli, corpus, model):
    cli.ok("count", corpus, "-o", f"{root}/counts")
    cli.ok("train", f"{root}/counts", "-o", f"{root}/model", "--dim", 8, "--json")
    cli.ok("export", f"{root}/model", f"{root}/out/vectors.bin")
    assert (
        cli.json("similar", f"{root}/out/vectors.bin", "cat")[0]["word"]
        == model.similar("cat")[0][0]
    )
    assert "exists" in cli.error("export", f"{root}/model", f"{root}/out/vectors.bin")
    assert "not a Firth folder" in cli.error("count", corpus, "-o", f"{root}/out")
    assert "does not exist" in cli.error("info", f"{root}/absent")
