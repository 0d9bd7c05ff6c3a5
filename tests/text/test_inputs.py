import bz2
import gzip
import lzma
import os
import zipfile
from importlib import import_module

import pytest

import firth
import samples
from firth.storage.compression import MODULES
from samples import fingerprint

LINES = samples.sentences(60)
TEXT = "\n".join(LINES).encode()
PACKERS = {".gz": gzip, ".bz2": bz2, ".XZ": lzma, ".zst": import_module(MODULES[".zst"])}
CLUTTER = {
    ".DS_Store": b"\0\0\0\1Bud1",
    "scan.pdf": b"%PDF-1.4 words",
    "sub/cover.PNG": b"\x89PNG",
    "sub/cache": b"words\0\1\2",
    "metadata.csv": b"title,year\n",
}


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def books():
    names = ("a.txt", "sub/b", "sub/deep/c.md")
    return {name: "\n".join(LINES[20 * n : 20 * n + 20]).encode() for n, name in enumerate(names)}


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_compressed_file(tmp_path, suffix):
    path, packed = tmp_path / f"a.txt{suffix}", PACKERS[suffix].compress(TEXT)
    path.write_bytes(packed)
    assert fingerprint(path) == fingerprint(LINES)
    for damaged in (packed[:-20], packed[:20] + b"?" * 20 + packed[40:], TEXT):
        path.write_bytes(damaged)
        with pytest.raises(firth.InputError, match=r"damaged|not UTF-8"):
            firth.count(path)
    (tmp_path / "plain.txt").write_bytes(packed)
    with pytest.raises(firth.InputError, match="is compressed"):
        firth.count(tmp_path / "plain.txt")


@pytest.mark.parametrize("zipped", [False, True])
def test_a_collection_is_read_whole_and_what_is_not_text_is_named(tmp_path, zipped):
    path = write(tmp_path / "books", books() | CLUTTER)
    if zipped:
        with zipfile.ZipFile(path := tmp_path / "books.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (books() | CLUTTER).items():
                archive.writestr(name, content)
    with pytest.warns(firth.FirthWarning, match="Skipped") as caught:
        assert fingerprint(path) == fingerprint(LINES)
    assert all(name in str(caught[0].message).replace(os.sep, "/") for name in CLUTTER)


def test_globs_and_exclusions(tmp_path):
    write(tmp_path, books())
    assert fingerprint(f"{tmp_path}/**/*") == fingerprint(LINES)
    assert fingerprint(f"{tmp_path}/**/*.md") == fingerprint(LINES[40:])
    assert fingerprint(tmp_path, exclude="deep/") == fingerprint(LINES[:40])
    assert fingerprint(tmp_path, exclude=["*.md", "sub/b"]) == fingerprint(LINES[:20])
    with pytest.raises(firth.InputError, match="No file matches"):
        firth.count(f"{tmp_path}/*.csv")
    with pytest.raises(firth.InputError, match=r"no file to read.*\(excluded\)"):
        firth.count(tmp_path, exclude="*")


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege")
def test_a_folder_may_hold_its_own_output_and_a_link_to_itself(tmp_path, model):
    model.save(write(tmp_path, books()) / "model")
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    with pytest.warns(firth.FirthWarning, match="saved Firth folder.*a link"):
        assert fingerprint(tmp_path) == fingerprint(LINES)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.xlsx", b"PK\3\4", "is not a workbook"),
        ("a.docx", b"PK\3\4", "is not a Word file"),
        ("a.pdf", b"%PDF-1.4", "PDF"),
        ("renamed.txt", b"%PDF-1.4", "PDF"),
        ("renamed.csv", b"PK\3\4", "a workbook or a Word file"),
        ("a.tar.gz", b"", "Unpack it"),
        ("a.zip", b"not a zip", "damaged"),
    ],
)
def test_a_named_file_that_is_not_text_is_refused(tmp_path, name, content, advice):
    with pytest.raises(firth.InputError, match=advice):
        firth.count(write(tmp_path, {name: content}) / name)


def test_a_file_given_twice_is_not_doubled_in_silence(corpus):
    with pytest.warns(firth.FirthWarning, match="more than once"):
        firth.count([corpus, corpus.parent])


def test_a_preview_trains_nothing(cli, tmp_path):
    write(tmp_path, books() | CLUTTER)
    shown = cli.json("train", tmp_path, "--preview", "--exclude", "*.md")
    assert shown["files"] == [str(tmp_path / "a.txt"), str(tmp_path / "sub/b")]
    assert shown["skipped"][str(tmp_path / "scan.pdf")] == "a PDF, which --format=pdf reads"
    assert shown["documents"] == [line.split() for line in LINES[:5]]
    assert shown["commonest"][0] == {"word": "the", "count": 40}
    assert "scan.pdf (a PDF, " in cli.ok("count", tmp_path, "--preview").stdout
    assert "Missing option '-o'" in cli.error("train", tmp_path)


def test_a_preview_reads_only_the_start():
    endless = iter(lambda: "on and on", None)
    assert firth.preview(endless).commonest[0][0] == "on"


@pytest.mark.parametrize("line", ["hello\tbig\tworld\n", "hello\n"])
def test_a_preview_of_text_with_no_spaces(line, tmp_path):
    (tmp_path / "a.txt").write_text(line * 200_000)
    seen = firth.preview(tmp_path / "a.txt")
    assert seen.documents[0] == [word for word, _ in seen.commonest] == line.split()
