"""What only shows in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import firth
import samples

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs named pipes or a terminal")


@pytest.mark.parametrize("query", ["--help", "similar", "associated", "info"])
def test_a_query_loads_neither_the_compiler_nor_scipy(cli, saved, query):
    arguments = {"--help": [], "info": [saved]}.get(query, [saved, "cat"])
    result = cli.process(query, *arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert result.returncode == 0
    assert "click" in imported
    assert not imported & {
        "numba",
        "scipy",
        "torch",
        "sentence_transformers",
        "huggingface_hub",
        "tokenizers",
    }
    assert ("numpy" in imported) == (query != "--help")


def test_an_ascii_locale_gives_the_same_results(cli, tmp_path):
    (tmp_path / "a.txt").write_text("crème brûlée 猫 thé\nthé café\n" * 5, encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    cli.process("train", tmp_path / "a.txt", "-o", tmp_path / "m", "--dim", 2, env=ascii_only)
    assert firth.load(tmp_path / "m").words == ["thé", "brûlée", "café", "crème", "猫"]
    result = cli.process("similar", tmp_path / "m", "crème", env=ascii_only)
    assert (result.returncode, result.stderr) == (0, b"")
    assert len(result.stdout.splitlines()) == 6


@posix_only
def test_ctrl_c_stops_without_a_traceback_or_a_folder(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-m", "firth", "train", tmp_path / "pipe", "-o", tmp_path / "m"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as child, (tmp_path / "pipe").open("w"):
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60) == (None, b"Stopped.\n")
    assert child.returncode == 130
    assert not (tmp_path / "m").exists()


@posix_only
def test_progress_is_drawn_on_a_terminal_and_results_stay_clean(corpus, tmp_path):
    screen, terminal = os.openpty()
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


def test_redirected_output_is_utf_8_whatever_the_locale(cli, tmp_path):
    firth.train(["кот пёс мышь"] * 5, dim=2).save(tmp_path)
    result = cli.process(
        "similar", tmp_path, "кот", env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "мышь" in result.stdout.decode()


def test_patterns_reach_firth_as_they_were_typed(cli, tmp_path):
    for at, name in enumerate(["early/a", "early/b", "early/c", "late/a", "late/b", "late/c"]):
        (path := tmp_path / f"{name}.txt").parent.mkdir(exist_ok=True)
        path.write_text("\n".join(samples.sentences(50, at)))
    (tmp_path / "notes.md").write_text("private notes")

    def printed(*arguments):
        return json.loads(cli.process(*arguments, "--json", cwd=tmp_path).stdout)

    groups = printed("compare", "early/*.txt", "late/*.txt")["groups"]
    assert [group["name"] for group in groups] == ["early/*.txt", "late/*.txt"]
    groups = printed("compare", "*/*.txt", "--fields", "{period}/*")["groups"]
    assert [group["name"] for group in groups] == ["early", "late"]
    assert len(printed("count", "early", "--exclude", "*.md", "--preview")["files"]) == 3
    for name in ("early", "late"):
        printed("count", name, "-o", f"shard-{name}")
    assert printed("merge", "shard-*", "-o", "both")["corpus"]["documents"] == 300


def test_accelerate_is_limited_before_numpy_loads():
    code = (
        "import atexit, os, sys; from firth.cli.main import main;"
        "assert 'numpy' not in sys.modules;"
        "atexit.register(lambda: print(os.environ['VECLIB_MAXIMUM_THREADS'])); main()"
    )
    assert subprocess.check_output([sys.executable, "-c", code, "--version"]).split()[-1] == b"1"
