"""What only shows in a process of its own."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import firth


@pytest.mark.parametrize("query", ["--help", "similar", "associated", "info"])
def test_a_query_loads_neither_the_compiler_nor_scipy(cli, saved, query):
    arguments = {"--help": [], "info": [saved]}.get(query, [saved, "cat"])
    result = cli.process(query, *arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert result.returncode == 0
    assert "click" in imported
    assert not imported & {"numba", "scipy"}
    assert ("numpy" in imported) == (query != "--help")


def test_an_ascii_locale_gives_the_same_results(cli, tmp_path):
    (tmp_path / "a.txt").write_text("crème brûlée 猫 thé\nthé café\n" * 5, encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    cli.process("train", tmp_path / "a.txt", "-o", tmp_path / "m", "--dim", 2, env=ascii_only)
    assert firth.load(tmp_path / "m").words == ["thé", "brûlée", "café", "crème", "猫"]
    result = cli.process("similar", tmp_path / "m", "crème", env=ascii_only)
    assert (result.returncode, result.stderr) == (0, b"")
    assert len(result.stdout.splitlines()) == 6


def test_ctrl_c_stops_without_a_traceback_or_a_folder(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-m", "firth", "train", tmp_path / "pipe", "-o", tmp_path / "m"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as child, (tmp_path / "pipe").open("w"):
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60) == (None, b"Stopped.\n")
    assert child.returncode == 130
    assert not (tmp_path / "m").exists()


def test_progress_is_drawn_on_a_terminal_and_results_stay_clean(corpus, tmp_path):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "firth", "train", corpus, "-o", tmp_path, "--dim", "4"]
    drawn = b""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as child:
        os.close(terminal)
        with suppress(OSError):
            while more := os.read(screen, 4096):
                drawn += more
        assert child.stdout.read().startswith(b"Saved")
    os.close(screen)
    assert all(stage in drawn for stage in (b"Reading", b"Counting", b"Compressing", b"100%"))
