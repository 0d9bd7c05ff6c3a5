import os
import subprocess
import sys

import pytest

MANY = """
import resource, sys, firth
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
models = [firth.load(sys.argv[1]) for _ in range(100)]
print(len({model.associated("cat")[0] for model in models}))
print(firth.merge([sys.argv[1]] * 1000).corpus["tokens"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_many_folders_are_open_at_once_within_the_limit_of_macos(model, saved):
    printed = subprocess.check_output([sys.executable, "-c", MANY, saved], text=True)
    assert printed.split() == ["1", str(1000 * model.corpus["tokens"])]


def test_opening_a_url_leaves_no_temporary_file(model, tmp_path):
    code = "import firth, sys; print(firth.load(sys.argv[1]).similar('cat')[0].word)"
    model.save(tmp_path / "model")
    (temporary := tmp_path / "temporary").mkdir()
    env = os.environ | dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(temporary))
    url = f"file://{tmp_path.as_posix()}/model"
    printed = subprocess.check_output([sys.executable, "-c", code, url], env=env, text=True)
    assert printed.strip() == model.similar("cat")[0].word
    assert not list(temporary.iterdir())
