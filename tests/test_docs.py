"""Run the examples in the README and the docs.

`pycon` blocks are doctests. `console` blocks run on generated text, so of the output shown only
the tables' headers can be compared. The guides run on the text that they name, and the notebooks
as they are.
"""

import doctest
import json
import re
import shlex
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest

import samples

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = sorted((ROOT / "docs" / "guides").glob("*.md"))
NOTEBOOKS = sorted((ROOT / "docs" / "notebooks").glob("*.ipynb"))
NAMED = ["coffee", "tea", "man", "king", "woman"]


@pytest.fixture
def examples_folder(tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    lines = [f"{line} {random.choice(NAMED)}" for line in samples.zipfian(30_000, 500)]
    lines[::20] = [f"new york {line}" for line in lines[::20]]
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    (tmp_path / "pairs.txt").write_text("coffee tea 9\ncoffee king 1\nman woman 8\n")
    rows = [f"a{n},{'ab'[n % 2]},{1990 + n % 29},{line}" for n, line in enumerate(lines)]
    (tmp_path / "answers.csv").write_text("\n".join(["id,party,year,text", *rows]))
    (tmp_path / "queries.txt").write_text("coffee\n")
    (tmp_path / "judgements.txt").write_text("1 0 a7 1\n")
    monkeypatch.chdir(tmp_path)


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(block):
    """The arguments of each command, and the lines that are shown as its output."""
    found = re.findall(
        r"^\$ firth (.*)\n((?:(?!\$).*\n)*)", block.replace("\\\n", ""), re.MULTILINE
    )
    return [(shlex.split(command), shown.splitlines()) for command, shown in found]


def broken_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    return [target for target in targets if not (page.parent / target).exists()]


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
@pytest.mark.usefixtures("examples_folder")
def test_examples_run_and_links_lead_somewhere(page, cli):
    names = {}
    for language, block in blocks(page):
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for arguments, shown in commands(block):
                printed = [line.split() for line in cli.ok(*arguments).stdout.split("\n")]
                assert all(line.split() in printed for line in shown if line.startswith("word "))
    assert not broken_links(page)


def without_numbers(text):
    """Their last digits differ between machines."""
    return " ".join(re.sub(r"-?\d[\d.,e-]*", "0", text).split())


@pytest.mark.parametrize("page", GUIDES, ids=[page.name for page in GUIDES])
def test_a_guide_shows_what_its_commands_print(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(dict(blocks(page.with_name("data.md")))["python"], {})
    for block in [block for language, block in blocks(page) if language == "console"]:
        for arguments, shown in commands(block):
            done = cli.ok(*arguments)
            printed = without_numbers(done.stdout + done.stderr)
            pieces = [without_numbers(piece) for line in shown for piece in line.split("...")]
            assert [piece for piece in pieces if piece not in printed] == []
    assert not broken_links(page)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=[path.name for path in NOTEBOOKS])
def test_a_notebook_runs_and_has_its_outputs_stored(path, tmp_path):
    def kinds(cells):
        outputs = (each for cell in cells for each in cell.get("outputs", []))
        return [sorted(each["data"]) for each in outputs if "data" in each]

    notebook = nbformat.read(path, 4)
    nbclient.execute(notebook, cwd=tmp_path)
    assert kinds(notebook.cells) == kinds(json.loads(path.read_text(encoding="utf-8"))["cells"])
    assert any("image/png" in each for each in kinds(notebook.cells))


def test_the_site_has_every_page():
    listed = re.findall(r"[\w/-]+\.(?:md|ipynb)", (ROOT / "mkdocs.yml").read_text())
    pages = [*PAGES[2:], *GUIDES, *NOTEBOOKS]
    assert sorted(listed) == sorted(page.relative_to(ROOT / "docs").as_posix() for page in pages)
