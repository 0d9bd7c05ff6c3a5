import runpy
from pathlib import Path

import pytest

Checker = runpy.run_path(str(Path(__file__).parents[2] / "tools/private_names.py"))["Checker"]

LOWER = """
_LIMIT = 3

class Shelf:
    def __init__(self):
        self._books = []

    def _count(self):
        return len(self._books)
"""
# The upper package has a `_books` of its own, which must not excuse a use of the other one.
UPPER = """
from typing import Protocol

import firth.lower.shelf
from firth.lower import shelf
from firth.lower.shelf import Shelf

class Desk:
    def __init__(self):
        self._books, self._lamp = [], None

"""


def violations(folder, code):
    for name, text in {"lower/shelf.py": LOWER, "upper/desk.py": UPPER + code}.items():
        (path := folder / "firth" / name).parent.mkdir(parents=True)
        path.write_text(text)
    return list(Checker(folder / "firth").violations())


@pytest.mark.parametrize(
    "code",
    [
        "Shelf()._count()",
        "def f(x): return x._books",
        "def f(x: Shelf): x._books = []",
        "def f(x: 'Desk | Shelf'): return x._books",
        "def f(x: Desk): return [x._books for x in g()]",
        "def f(x): return getattr(x, '_count')",
        "from firth.lower.shelf import _LIMIT",
        "from ..lower.shelf import _LIMIT as limit",
        "shelf._LIMIT",
        "firth.lower.shelf._LIMIT",
        "class Tall(Shelf):\n    def _count(self): ...",
        "class Tall(Shelf):\n    def f(self): return self._books",
        "class Tall(Shelf): ...\nclass Taller(Tall):\n    def f(self): return super()._count()",
        "class Has(Protocol):\n    def _count(self): ...\ndef f(x: Has): return x._count()",
    ],
)
def test_a_use_of_another_packages_name_is_found(tmp_path, code):
    (found,) = violations(tmp_path, code)
    assert "desk.py:" in found
    assert found.endswith("is private to lower")


@pytest.mark.parametrize(
    "code",
    [
        "def f(x): return x._lamp",
        "def f(x: Desk): return x._books",
        "def f(many: list[Desk]): return [each._books for each in many]",
        "def f(x): return x._replace(a=1)._asdict(), x._fields, x._repr_html_(), x.__len__()",
        "import os\nos._exit(0)",
    ],
)
def test_own_names_and_those_of_other_libraries_are_allowed(tmp_path, code):
    assert not violations(tmp_path, code)
