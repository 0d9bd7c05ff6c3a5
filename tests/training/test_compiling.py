import os
import subprocess
import sys

import pytest

from firth.training import compiling

FIRST_RUN = """
import sys, firth
from firth.kernels import products, windows
stages = []
firth.train(sys.argv[1], dim=4, core=20, solver="lanczos", threads=2, progress=stages.append)
loaded = products.times_panel.stats.cache_hits
print(stages[0].stage, len(windows.count_rows.signatures), len(loaded))
"""


def test_the_first_run_compiles_in_a_stage_of_its_own_and_in_two_processes(corpus, tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONWARNINGS": "ignore"}
    command = [sys.executable, "-c", FIRST_RUN, corpus]
    runs = [subprocess.check_output(command, env=env, text=True).split() for _ in range(2)]
    assert runs == [["Compiling", "1", "1"], ["Reading", "1", "1"]]


def test_a_program_that_embeds_python_is_not_started_to_compile(monkeypatch):
    monkeypatch.setattr(sys, "executable", "qgis")
    monkeypatch.setattr(subprocess, "Popen", pytest.fail)
    with pytest.raises(FileNotFoundError):
        compiling._start()
