import random
import subprocess
import sys

SAVER = """
import os, signal, sys, time
import firth
model, path = firth.load(sys.argv[1]), sys.argv[2]
model.save(path)
for delay in sys.stdin:
    if not (child := os.fork()):
        for turn in range(10**6):
            model.truncate(1 + turn % model.dim).save(path)
    time.sleep(float(delay))
    os.kill(child, signal.SIGKILL)
    os.wait()
    saved = firth.load(path)
    assert (saved.vectors == model.vectors[:, : saved.dim]).all()
    assert saved.associated("cat") == model.associated("cat")
    print(len(os.listdir(path)))
model.save(path)
"""


def test_fifty_kills_during_a_save_leave_a_model_that_loads(saved, tmp_path):
    dice = random.Random(0)
    delays = "".join(f"{dice.uniform(0, 0.06)}\n" for _ in range(50))
    command = [sys.executable, "-c", SAVER, saved, tmp_path]
    entries = subprocess.check_output(command, input=delays, text=True).split()
    assert len(entries) == 50
    assert max(map(int, entries)) > 3, "no kill landed inside a save"
    assert len(list(tmp_path.iterdir())) == 3
