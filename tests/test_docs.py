"""Run the examples in the README and the docs.

`pycon` blocks are doctests. `console` blocks run on generated text, so of the output shown only
the tables' headers can be compared.
"""

import doctest
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import samples

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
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


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
@pytest.mark.usefixtures("examples_folder")
def test_examples_run_and_links_lead_somewhere(page, cli):
    text, names = page.read_text(encoding="utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for command, shown in re.findall(
                r"^\$ firth (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE
            ):
                printed = [
                    line.split() for line in cli.ok(*shlex.split(command)).stdout.split("\n")
                ]
                headers = [line.split() for line in shown.split("\n") if line.startswith("word ")]
                assert all(header in printed for header in headers)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists()


def test_the_site_has_every_page():
    listed = re.findall(r"[\w-]+\.md", (ROOT / "mkdocs.yml").read_text())
    assert sorted(listed) == [page.name for page in PAGES[2:]]
