"""Compressed files."""

from importlib import import_module

from firth.storage.compression import MODULES
from samples import previewed


def test_zstd_with_the_longest_window_is_read(tmp_path):
    frame = bytearray()
    compressor = import_module(MODULES[".zst"]).ZstdCompressor()
    frame += compressor.compress(b'{"body": "coffee prices rose"}\n') + compressor.flush()
    # A streamed frame's sixth byte gives its window. This is 2 GB, as `zstd --long=31` writes.
    frame[5] = (31 - 10) << 3
    (path := tmp_path / "comments.jsonl.zst").write_bytes(frame)
    assert previewed(path, column="body") == "coffee prices rose"
