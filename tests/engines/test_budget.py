import gc
import re

import numpy as np
import pytest

import firth
import samples
from firth.engines import budget, spool
from samples import files

TEXT = samples.zipfian(40_000, 2000)


@pytest.mark.parametrize(
    ("size", "number"), [("500MB", 5e8), ("1.5 g", 1.5e9), ("2GiB", 2**31), (10**9, 1e9)]
)
def test_sizes(size, number):
    assert budget.parse_size(size) == number


@pytest.mark.parametrize("size", ["lots", -1, True, "1e9", "5 parsecs"])
def test_what_is_no_size(size):
    with pytest.raises(firth.SettingError, match="`memory` must be a size"):
        firth.count(TEXT, memory=size)


@pytest.mark.parametrize(
    "options", [{}, {"solver": "randomized"}, {"method": "glove", "epochs": 2}]
)
def test_the_budget_never_changes_the_result(tmp_path, monkeypatch, options):
    firth.train(TEXT, dim=12, min_count=1, **options).save(tmp_path / "free")
    monkeypatch.setattr(spool, "_SMALL", 1)
    (tmp_path / "temp").mkdir()
    tight = {"memory": "300MB", "temp_dir": tmp_path / "temp"}
    firth.train(TEXT, dim=12, min_count=1, **options, **tight).save(tmp_path / "tight")
    assert files(tmp_path / "tight") == files(tmp_path / "free")
    # On Windows, a temporary file has a name until its last user is collected.
    gc.collect()
    assert not list((tmp_path / "temp").iterdir())


def test_a_budget_too_small_for_anything_is_refused_before_reading():
    with pytest.raises(firth.SettingError, match=r"needs 230MB.*`memory` allows 100MB"):
        firth.count("no-such-file.txt", memory="100MB")


@pytest.mark.parametrize("options", [{"dim": 300}, {"dim": 2000, "method": "glove", "epochs": 1}])
def test_a_run_that_will_not_fit_says_so_before_counting(options):
    stages = set()
    with pytest.raises(firth.SettingError, match="lower `dim`") as refusal:
        firth.train(
            TEXT, min_count=1, memory="250MB", progress=lambda p: stages.add(p.stage), **options
        )
    assert stages == {"Reading"}
    needed = re.search(r"needs (\S+)", str(refusal.value))[1]
    assert firth.train(TEXT, min_count=1, memory=needed, **options).dim == options["dim"]


def test_the_default_is_what_the_machine_allows(monkeypatch):
    monkeypatch.setattr(budget, "available_memory", lambda: 250_000_000)
    with pytest.raises(firth.SettingError, match="this machine has 250MB"):
        firth.train(TEXT, min_count=1)


def test_memory_goes_back_to_the_system_once_much_has_been_freed(monkeypatch):
    calls, trim = [], budget._return_freed_memory
    monkeypatch.setattr(budget, "_return_freed_memory", lambda: calls.append(trim()))
    allowed = budget.Budget("2GB")
    for size, expected in ((200_000_000, 0), (100_000_000, 0), (1, 1), (1, 1)):
        allowed.hold(np.empty(size, np.uint8))
        assert len(calls) == expected
    assert allowed.has_room(1_000_000_000)
