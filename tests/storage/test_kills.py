"""A save that is cut off leaves what the disk held at that moment. Every such state must open."""

import subprocess
import sys

import firth

# Python announces each opening, renaming and removal of a file before it happens.
SAVER = """
import shutil, sys, threading
import firth
model, path, states = firth.load(sys.argv[1]), *sys.argv[2:]
model.save(path)
copying, events = threading.Lock(), []

def copy_state(event, arguments):
    if event in ("open", "os.rename", "os.remove", "os.rmdir") and copying.acquire(False):
        events.append(event)
        shutil.copytree(path, f"{states}/{len(events):03}", ignore=shutil.ignore_patterns(".f*"))
        copying.release()

sys.addaudithook(copy_state)
model.truncate(2).save(path)
copying.acquire()
"""


def test_a_model_loads_at_every_step_of_a_save_over_it(model, saved, tmp_path):
    subprocess.check_call([sys.executable, "-c", SAVER, saved, tmp_path / "a", tmp_path / "states"])
    dims, states = [], sorted((tmp_path / "states").iterdir())
    for state in states:
        found = firth.load(state)
        assert (found.vectors == model.vectors[:, : found.dim]).all()
        assert found.associated("cat") == model.associated("cat")
        dims.append(found.dim)
    assert dims == sorted(dims, reverse=True)
    assert min(dims.count(model.dim), dims.count(2)) > 5
    # The next save clears away what one that was cut off left.
    model.save(halfway := states[dims.index(2) - 1])
    assert len(list(halfway.iterdir())) == 3
