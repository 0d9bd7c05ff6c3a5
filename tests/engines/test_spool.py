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
from firth.engines.spool import Spool, large_zeros
from samples import files


def test_spilled_counts_are_saved_as_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_PAIRS_PER_BLOCK", 1000)
    text = samples.zipfian(5000, 300)
    spilled = firth.count(text, temp_dir=tmp_path, memory="300MB")
    assert sys.platform == "win32" or not list(tmp_path.iterdir())
    spilled.save(tmp_path / "spilled")
    firth.count(text).save(tmp_path / "held")
    assert files(tmp_path / "spilled") == files(tmp_path / "held")


def test_parts_of_several_types_come_back_from_the_disk_aligned():
    given = [np.arange(3, dtype=np.uint32), np.arange(0.0), np.arange(2.0), np.arange(0)]
    spool = Spool(Budget("300MB"))
    for part in given:
        spool.append(part)
    for found, part in zip(spool.parts(), given, strict=True):
        assert (found.dtype, found.tolist(), found.flags.aligned) == (part.dtype, [*part], True)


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
