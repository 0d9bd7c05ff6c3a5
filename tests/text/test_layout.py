import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import firth
import samples
from firth.text import layout
from samples import fingerprint

PARAGRAPHS = [" ".join(samples.sentences(12, seed)) for seed in range(5)]


def test_wrapped_prose(tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("\n \n".join(textwrap.fill(paragraph) for paragraph in PARAGRAPHS))
    assert fingerprint(path, documents="paragraph") == fingerprint(PARAGRAPHS)
    assert fingerprint(path, documents="file") == fingerprint([" ".join(PARAGRAPHS)])


@given(st.lists(st.text("ab \n", max_size=6)), st.sampled_from(["line", "paragraph", "file"]))
def test_documents_do_not_depend_on_where_blocks_are_cut(blocks, documents):
    text = "".join(blocks)
    plain = {"line": text.split("\n"), "paragraph": re.split(r"\n\s*\n", text), "file": [text]}
    found = [
        line for part in layout.whole_lines(layout.as_lines(blocks, documents)) for line in part
    ]
    assert [d.split() for d in found if d.strip()] == [
        d.split() for d in plain[documents] if d.strip()
    ]


@pytest.mark.parametrize("options", [{}, {"pattern": r"\w+"}])
def test_windows_may_stop_at_sentences(options):
    sentences = ["Mr. J. Smith paid 3.50 today.", '"Why not?"', "घर है।", "It's his!", "The end"]
    split, whole = (
        fingerprint([" ".join(sentences), "..."], sentences=True, **options),
        fingerprint(sentences, **options),
    )
    assert split[:2] == whole[:2]
    assert split[2]["documents"] == 1


def test_stripping_comes_first_and_may_span_lines(tmp_path):
    (tmp_path / "a.html").write_text('licence\nSTART\na <b\nclass="x">cat</b> sat')
    strip = [r"(?s)\A.*?START", "<[^>]*>"]
    assert fingerprint(tmp_path / "a.html", strip=strip) == fingerprint(["a cat sat"])
    assert fingerprint(["a<br>cat"], strip="<[^>]*>") == fingerprint(["a cat"])
    with pytest.raises(firth.SettingError, match="`strip` is not a regular expression"):
        firth.count(["a b"], strip="(")
