import errno
import io
import os
import sys

import numpy as np
import pytest

import firth
import samples
from firth.counting import cooccurrence
from firth.engines import spool
from firth.engines.budget import Budget
from firth.engines.spool import Spool, adopt, large_zeros
from samples import files


def test_spooled_counts_are_saved_as_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_PAIRS_PER_BLOCK", 1000)
    text = samples.zipfian(5000, 300)
    spooled = firth.count(text, temp_dir=tmp_path)
    assert sys.platform == "win32" or not list(tmp_path.iterdir())
    for name, counts in {"adopted": spooled, "copied": spooled, "held": firth.count(text)}.items():
        counts.save(tmp_path / name)
    assert files(tmp_path / "adopted") == files(tmp_path / "copied") == files(tmp_path / "held")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can name a nameless file")
def test_only_a_whole_spool_is_adopted_and_only_once(tmp_path):
    spool = Spool(Budget(temp_dir=tmp_path), eager=True)
    for part in (np.arange(3), np.arange(0), np.arange(3, 5)):
        spool.append(part)
    parts = spool.parts()
    assert not adopt(parts[:1], tmp_path / "some.npy")
    assert adopt(parts, tmp_path / "all.npy")
    assert not adopt(parts, tmp_path / "again.npy")
    assert np.load(tmp_path / "all.npy").tolist() == [0, 1, 2, 3, 4]


def test_the_folder_must_exist(tmp_path):
    with pytest.raises(firth.SettingError, match="`temp_dir`"):
        firth.count(["a b"], temp_dir=tmp_path / "missing")


def test_a_full_disk_is_an_error_where_space_cannot_be_reserved(monkeypatch):
    class Full(io.BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.delattr(os, "posix_fallocate", raising=False)
    array = large_zeros(Budget("300MB"), np.int64, 1_000_001)
    array[-1] = 7
    assert array.sum() == 7
    monkeypatch.setattr(spool, "_nameless", lambda _: Full())
    with pytest.raises(firth.StorageError, match="No space left"):
        large_zeros(Budget("300MB"), np.int64, 1_000_001)
