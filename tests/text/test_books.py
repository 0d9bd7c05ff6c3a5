"""Wrapped lines, verse and Project Gutenberg's licence."""

import textwrap
from pathlib import Path

import pytest

import firth
import samples
from samples import fingerprint

SENTENCES = [f"{line.capitalize()}." for line in samples.sentences(120)]
PARAGRAPHS = [" ".join(SENTENCES[at : at + 12]) for at in range(0, 120, 12)]
BOOK = "\n\n".join(map(textwrap.fill, PARAGRAPHS))
STANZAS = [",\n".join(samples.sentences(4, seed)) + "." for seed in range(10)]
GUTENBERG = """The Project Gutenberg eBook of Cats, by Nobody

*** START OF THE PROJECT GUTENBERG EBOOK CATS ***

{}

*** END OF THE PROJECT GUTENBERG EBOOK CATS ***
Donations are gratefully accepted.
"""


@pytest.fixture
def written(tmp_path):
    def write(text, **options):
        (tmp_path / "book.txt").write_text(text, encoding="utf-8", **options)
        return tmp_path / "book.txt"

    return write


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "documents"),
    [
        (BOOK, PARAGRAPHS),
        ("\n\n".join(STANZAS), STANZAS),
        ("\n".join(STANZAS), [" ".join(STANZAS)]),
        ("\n".join(STANZAS * 3), STANZAS * 3),
        (textwrap.fill(" ".join(PARAGRAPHS)), [" ".join(PARAGRAPHS)]),
    ],
    ids=["prose", "verse", "a poem", "an epic", "one paragraph"],
)
def test_wrapped_lines_are_read_as_paragraphs(written, text, documents, newline):
    path = written(text, newline=newline)
    with pytest.warns(firth.FirthWarning, match="each paragraph there is a document"):
        assert fingerprint(path) == fingerprint(documents)
    assert fingerprint(path, documents="line") == fingerprint(text.split("\n"))


@pytest.mark.parametrize(
    "lines",
    [
        [line for at, each in enumerate(SENTENCES) for line in [each, ""][: 1 + (at % 6 == 0)]],
        [
            line
            for at, each in enumerate(samples.sentences(99))
            for line in [each, ""][: 1 + at % 4 // 3]
        ],
        [line[:60] for line in samples.zipfian(5000, 300)],
        PARAGRAPHS * 2,
    ],
    ids=["sentences", "tokenised", "cut to a width", "paragraphs"],
)
def test_a_line_that_is_a_document_stays_one(written, lines):
    assert fingerprint(written("\n".join(lines) + "\n")) == fingerprint(lines)


@pytest.mark.parametrize("books", [1, 2])
def test_only_the_text_of_a_project_gutenberg_file_is_read(written, books):
    path = written("\ufeff" + GUTENBERG.format(BOOK) * books)
    with pytest.warns(firth.FirthWarning, match="Only the text between"):
        assert fingerprint(path, documents="paragraph") == fingerprint(PARAGRAPHS * books)
    assert "donations" in fingerprint(path, documents="paragraph", keep_licence=True)[0]


def test_a_model_of_an_earlier_release_reads_as_it_did(written):
    old = Path(__file__).parent.parent / "saved/2/svd"
    again = firth.train(written(GUTENBERG.format(BOOK)), like=old)
    assert ("donations" in again, again.settings["documents"]) == (True, "line")


@pytest.mark.filterwarnings("ignore:Only the text between")
def test_lines_keep_their_numbers_after_the_header(written):
    (line,) = firth.concordance(written(GUTENBERG.format("a lone zebra")), "zebra")
    assert line.id == "5"


@pytest.mark.filterwarnings("ignore:.*looks like HTML")
def test_a_model_of_an_earlier_release_reads_markup_and_tables_as_it_did(tmp_path):
    old = Path(__file__).parent.parent / "saved/2/svd"
    (tmp_path / "a.html").write_text("<html><p>it was the best of times</p>")
    (tmp_path / "a.csv").write_text("year,text\n1859,it was the best of times")
    assert "html" in firth.train(tmp_path / "a.html", like=old)
    assert "1859" not in firth.train(tmp_path / "a.csv", like=old, column="text")
