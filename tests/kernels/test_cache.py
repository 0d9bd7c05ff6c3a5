"""Machine code is reused while the kernels' sources stay the same, and only then."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import firth

SHUFFLE = """
import numpy as np
from firth.kernels.glove_tiles import shuffle_runs
items = np.arange(9, dtype=np.uint64)
shuffle_runs(items, np.array([0]), np.array([9]), np.uint64(1))
print(len(shuffle_runs.stats.cache_hits), *items)
"""
WITHOUT_PRIVATE_NAMES = """
from numba.core import caching
usual = caching.Cache._load_overload
del caching.Cache._load_overload
def load_overload(self, signature, context):
    context.refresh()
    return usual(self, signature, context)
caching.Cache.load_overload = load_overload
"""


@pytest.fixture
def installed(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(firth.__file__).parent, tmp_path / "firth", ignore=ignored)


def run(package, before=""):
    folder = str(package.parent)
    env = os.environ | {"PYTHONPATH": folder, "NUMBA_CACHE_DIR": folder}
    command = [sys.executable, "-c", before + SHUFFLE]
    hits, *items = subprocess.check_output(command, env=env, text=True).split()
    return int(hits), items


def test_a_second_process_compiles_nothing(installed):
    hits, items = run(installed)
    assert hits == 0
    assert run(installed) == run(installed, WITHOUT_PRIVATE_NAMES) == (1, items)


def test_an_upgrade_of_a_helper_alone_runs_the_new_code(installed):
    _, items = run(installed)
    helper = installed / "kernels" / "draws.py"
    helper.write_text(helper.read_text().replace("0x9E3779B97F4A7C15", "0x9E3779B97F4A7C17"))
    hits, changed = run(installed)
    assert hits == 0
    assert changed != items
