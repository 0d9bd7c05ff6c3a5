"""Word files, PDFs and workbooks."""

from datetime import date, time
from zipfile import ZipFile

import docx
import openpyxl
import pytest
from docx.enum.text import WD_BREAK
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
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


def test_a_broken_word_in_a_pdf_is_joined_unless_it_is_a_compound(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", "The govern-\nment is well-\nknown", "well-known")
    assert previewed(path) == "the government is well known | well known"


def test_running_heads_and_page_numbers_are_left_out_and_named(tmp_path):
    bodies = [f"{word} a\n{word} b\n{word} c" for word in ("tea", "milk", "rice")]
    pages = (f"Annual Report\n{body}\nPage {at}" for at, body in enumerate(bodies, 9))
    with pytest.warns(firth.FirthWarning, match="running heads.*'Annual Report', 'Page 9'"):
        counts = firth.count(write_pdf(tmp_path / "a.pdf", *pages), min_count=1)
    assert sorted(counts.words) == ["a", "b", "c", "milk", "rice", "tea"]


def test_a_head_that_changes_is_known_by_its_page_number(tmp_path):
    heads = {"tea": "12 Asia", "milk": "Europe 13", "rice": "14 Africa", "corn": "Begun in 1990"}
    pages = (head + f"\n{word}" * 4 for word, head in heads.items())
    with pytest.warns(firth.FirthWarning, match="running heads"):
        counts = firth.count(write_pdf(tmp_path / "a.pdf", *pages), min_count=1)
    assert set(counts.words) == {*heads, "begun", "in", "1990"}


def test_a_raised_number_in_a_pdf_is_no_part_of_its_word(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", r"$\mathrm{coffee}^{1}$ and B12")
    assert previewed(path) == "coffee and b12"


def test_breaks_and_marks_in_a_word_file_separate_words(tmp_path):
    paragraph = (document := docx.Document()).add_paragraph()
    paragraph.add_run("coffee").add_break(WD_BREAK.PAGE)
    for plain, raised in (("tea", "1"), (" 19", "th")):
        paragraph.add_run(plain)
        paragraph.add_run(raised).font.superscript = True
    document.save(tmp_path / "a.docx")
    assert previewed(tmp_path / "a.docx") == "coffee tea 19th"


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_the_notes_of_a_word_file_follow_its_body(tmp_path, kind):
    notes = "".join(
        f"<w:{kind} w:id='{number}'><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:{kind}>"
        for number, text in enumerate(["separator", "From China", "deleted"])
    )
    part = Part(
        PackURI(f"/word/{kind}s.xml"),
        getattr(CONTENT_TYPE, f"WML_{kind.upper()}S"),
        f"<w:{kind}s {nsdecls('w')}>{notes}</w:{kind}s>".encode(),
    )
    document = docx.Document()
    document.part.relate_to(part, getattr(RELATIONSHIP_TYPE, f"{kind.upper()}S"))
    runs = (
        f"<w:r><w:t>tea</w:t><w:{kind}Reference w:id='1'/><w:t>is hot</w:t></w:r>"
        f"<w:del><w:r><w:{kind}Reference w:id='2'/></w:r></w:del>"
    )
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{runs}</w:p>"))
    document.save(tmp_path / "a.docx")
    assert previewed(tmp_path / "a.docx") == "tea is hot | from china"


def test_a_merged_cell_gives_its_value_to_each_row_and_its_text_once(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    rows = ["Speeches"], ["party", "text"], ["Labour", "one"], [None, "two"], [None, "three"]
    for row in ([], *rows, ["Green", "four"], ["Liberal"]):
        sheet.append([None, *row])
    for area in ("B2:C2", "B4:B6", "C7:C8"):
        sheet.merge_cells(area)
    book.save(path := tmp_path / "a.xlsx")
    assert previewed(path, column="text", where="party=Labour") == "one | two | three"
    assert previewed(path, column="text").count("four") == 1


def test_merged_cells_of_an_opendocument_sheet(tmp_path):
    def cell(text, more=""):
        start = f'<table:table-cell office:value-type="string" {more}>'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = [
        cell("party") + cell("text"),
        cell("Labour", 'table:number-rows-spanned="2"') + cell("one"),
        "<table:covered-table-cell/>" + cell("two"),
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with ZipFile(path := tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="S">{table}</table:table>'
            "</office:document-content>",
        )
    assert previewed(path, column="text", where="party=Labour") == "one | two"


def test_a_formula_with_no_value_is_refused_where_it_is_read(tmp_path):
    rows = ["text", "loud"], ["tea", "=UPPER(A2)"], [None, "=UPPER(A3)"]
    path = write_workbook(tmp_path / "a.xlsx", *rows)
    with pytest.raises(firth.InputError, match="no value for 2 formulas, in B2, B3"):
        previewed(path, column="loud")
    assert previewed(path, column="text").startswith("tea")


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
