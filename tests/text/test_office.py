"""Word files, PDFs and workbooks."""

from datetime import date, time

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import firth
from samples import previewed

SCAN = None


def write_pdf(path, *pages):
    with PdfPages(path) as pdf:
        for page in pages:
            figure = Figure(frameon=False)
            if page is SCAN:
                figure.figimage([[0, 1], [1, 0]])
            else:
                figure.text(0.1, 0.5, page)
            pdf.savefig(figure)
    return path


def write_workbook(path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in book.active["A"]:
        if isinstance(cell.value, int | float):
            cell.number_format = "yyyy-mm-dd"
    book.save(path)
    return path


def test_office_files_are_read_by_name_and_in_a_folder_on_request(tmp_path):
    document = docx.Document()
    document.add_paragraph("First ").add_run("part").bold = True
    document.add_table(1, 1).cell(0, 0).text = "A cell"
    document.save(tmp_path / "a.docx")
    write_pdf(tmp_path / "b.pdf", "The govern-\nment fell", "Second page")
    (tmp_path / "c.txt").write_text("Plain")
    assert previewed(tmp_path / "a.docx") == "first part | a cell"
    assert previewed(tmp_path / "b.pdf", dehyphenate=True) == "the government fell | second page"
    with pytest.warns(firth.FirthWarning, match=r"b\.pdf \(a PDF, which `format='pdf'` reads"):
        assert firth.index(tmp_path, dim=0, scheme="bm25").ids == ["c.txt"]
    index = firth.index(tmp_path, format="auto", dim=0, dehyphenate=True)
    assert index.ids == ["a.docx", "b.pdf", "c.txt"]


@pytest.mark.parametrize("page", [SCAN, ""])
def test_a_scanned_pdf_says_so(tmp_path, page):
    write_pdf(tmp_path / "scan.pdf", page)
    with pytest.raises(firth.InputError, match=r"no text in .*scan\.pdf.*OCR"):
        firth.count(tmp_path / "scan.pdf")


def test_a_workbook_is_a_table(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Survey"], [], ["id", "Text"], [7, "Good tea"], [8, 42]):
        book.active.append(row)
    book.create_sheet("Notes").append(["other"])
    book.save(path := tmp_path / "a.xlsx")
    index = firth.index(path, column="text", id_column="id", sheet="Sheet", dim=0)
    assert [index.text(name) for name in ("7", "8")] == ["Good tea", "42"]
    with pytest.warns(firth.FirthWarning, match="For Notes"):
        previewed(path, column="text")


def test_a_word_file_is_read_as_if_its_changes_were_accepted(tmp_path):
    def run(text, style=""):
        return f"<w:r><w:rPr>{style}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"

    parts = [
        f"<w:moveFrom>{run('whale ')}</w:moveFrom>{run('the wh')}",
        f"<w:del><w:r><w:tab/><w:delText>x</w:delText></w:r></w:del><w:ins>{run('ite ')}</w:ins>",
        f"<w:moveTo>{run('whale ')}</w:moveTo>",
        run("hidden ", "<w:vanish/>") + run("shown ", "<w:vanish w:val='0'/>"),
        f"<w:r><w:ruby><w:rt>{run('かん')}</w:rt><w:rubyBase>{run('漢')}</w:rubyBase></w:ruby></w:r>",
    ]
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{''.join(parts)}</w:p>"))
    document.save(tmp_path / "a.docx")
    assert previewed(tmp_path / "a.docx") == "the white whale shown 漢"


def test_a_lock_file_that_the_shell_names_is_skipped(tmp_path):
    (document := docx.Document()).add_paragraph("Call me Ishmael")
    document.save(tmp_path / "whale.docx")
    (lock := tmp_path / "~$hale.docx").write_bytes(b"\2Ed" + bytes(159))
    with pytest.warns(firth.FirthWarning, match=r"hale\.docx \(the lock file"):
        counts = firth.count([tmp_path / "whale.docx", lock], min_count=1)
    assert counts.words == ["call", "ishmael", "me"]


@pytest.mark.parametrize(
    "options", [{}, {"documents": "paragraph"}, {"dehyphenate": True}, {"strip": r"head\s*"}]
)
def test_a_document_of_a_pdf_has_the_number_of_its_page(tmp_path, options):
    path = write_pdf(tmp_path / "a.pdf", "", "one pre-", "two", "", "head", "last page")
    index = firth.index(path, dim=0, scheme="bm25", **options)
    assert [index.text(number) for number in "2346"] == ["one pre-", "two", "", "last page"]


def test_one_scanned_page_among_many_is_named(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", *["some text"] * 8, SCAN, "")
    with pytest.warns(firth.FirthWarning, match=r"1 page with pictures and no text: 9\."):
        firth.count(path)


def test_broken_words_in_a_pdf_get_a_warning(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", "The govern-\nment fell")
    with pytest.warns(firth.FirthWarning, match=r"broken .*a\.pdf.*dehyphenate"):
        firth.count(path, min_count=1)


def test_a_hidden_sheet_is_not_the_first(tmp_path):
    book = openpyxl.Workbook()
    for sheet, text in ((book.active, "draft"), (book.create_sheet("Final"), "final")):
        sheet["A1"], sheet["A2"] = "text", text
    book["Sheet"].sheet_state, book.active = "hidden", 1
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(firth.FirthWarning, match="only the sheet 'Final'.*For Sheet"):
        assert previewed(tmp_path / "a.xlsx") == "final"


# LibreOffice saves 1850-03-04 as -18198.
@pytest.mark.parametrize("dates", [(-18198, -40346), (-18198.5, date(1905, 5, 5))])
def test_dates_before_1900_are_not_misread_in_silence(tmp_path, dates):
    rows = ([each, "a letter"] for each in dates)
    path = write_workbook(tmp_path / "a.xlsx", ["date", "text"], *rows)
    with pytest.warns(firth.FirthWarning, match=r"a\.xlsx .* dates before 1900"):
        firth.index(path, column="text", keep_columns=["date"], dim=0, scheme="bm25")
    assert previewed(path, column="text") == "a letter | a letter"


def test_times_of_day_are_read_without_a_warning(tmp_path):
    rows = ["at", "text"], [time(0), "night"], [time(9, 30), "day"]
    index = firth.index(write_workbook(tmp_path / "a.xlsx", *rows), column="text", id_column="at")
    assert index.ids == ["00:00:00", "09:30:00"]
