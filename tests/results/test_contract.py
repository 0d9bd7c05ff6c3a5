"""Every kind of result gives the same tables in every form."""

import csv
import json
from html.parser import HTMLParser

import pandas
import pytest

import firth
import samples
from firth.results.contract import Answers
from firth.results.csv_files import tables_in
from firth.results.layout import ResultTable

# It would be markup in a page, a formula in a spreadsheet and a command in a terminal.
ODD = "=<i>\x1b[2j"
TEXTS = [line.replace("furry", ODD) for line in dict.fromkeys(samples.sentences(700))]
FRAME = pandas.DataFrame({"text": TEXTS, "year": [1990 + at % 30 for at in range(len(TEXTS))]})
AXIS = {"low": ["cat", "dog"], "high": ["bus", "car"]}
SETS = {"soft": [ODD, "wild"], "hard": ["steel", "diesel"]}
READING = {"split": "given"}

MAKERS = {
    "Answers": lambda model, study: model.associated("cat", 20),
    "Explanation": lambda model, study: model.explain("cat", "dog"),
    "Trace": lambda model, study: firth.trace(model, "cat", "dog", corpus=TEXTS),
    "Weat": lambda model, study: model.weat(*SETS.values(), *AXIS.values()),
    "PairScore": lambda *_: firth.PairScore(ODD, 0.5, None, 1, 2, 0.5),
    "CategoryScore": lambda *_: firth.CategoryScore(ODD, 0.5, 1, 2, 0.5),
    "SearchScore": lambda *_: firth.SearchScore(ODD, 0.5, 0.25, 1.0, 10, 1, 2),
    "AnalogyScore": lambda *_: firth.AnalogyScore(
        ODD, 0.5, 1, 2, 4, 0.5, (firth.AnalogyScore("part", 0.5, 1, 2, 4, 0.5),)
    ),
    "Preview": lambda *_: firth.preview([f"{ODD} {ODD} a"], **READING),
    "Comparison": lambda model, study: study.compare([ODD, "cat"], min_uses=5),
    "Measurement": lambda model, study: study.measure(
        ODD, sets=SETS, second_low="apple", second_high="saw", near="cat", neighbours=2, **AXIS
    ),
    "Keyness": lambda model, study: study.keyness([ODD, "c*"], min_uses=5),
    "Rates": lambda model, study: study.rates([ODD, "c*"]),
    "Regression": lambda model, study: study.regress(ODD, "year"),
    "Senses": lambda model, study: study.senses(ODD, senses=2),
    "Stability": lambda *_: firth.stability(TEXTS, ODD, samples=2, dim=4, n=3, **READING),
}

pytestmark = pytest.mark.filterwarnings("ignore::firth.FirthWarning")


@pytest.fixture(scope="module")
def sources():
    study = firth.Study(FRAME, column="text", by="year", period=10, dim=8, **READING)
    return firth.train(TEXTS, dim=8, **READING), study


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def rows_in(fields, table):
    """An answer that is a list, or a score, is its one table."""
    if isinstance(fields, list):
        return fields
    if "used" in fields:
        return [fields, *fields.get("sections", ())]
    for name in table.name.split("."):
        fields = fields[name]
    return fields


def test_every_kind_is_tried():
    public = (getattr(firth, name) for name in firth.__all__)
    kinds = {k.__name__ for k in public if isinstance(k, type) and issubclass(k, firth.Result)}
    assert kinds - {"Result"} == set(MAKERS) - {"Answers"}


@pytest.mark.parametrize("kind", MAKERS)
def test_each_table_appears_in_every_form(kind, sources, tmp_path):
    result = MAKERS[kind](*sources)
    assert type(result).__name__ == kind
    tables, text, page = tables_in(result.layout()), result.to_text(), Page(result._repr_html_())
    uses = "uses" in tables
    fields, written = (
        json.loads(result.to_json(uses=uses)),
        result.to_csv(tmp_path / "a.csv", uses=uses),
    )
    assert set(written) == set(tmp_path.iterdir())
    assert len(main := result.to_pandas()) > 0

    for number, (name, table) in enumerate(tables.items()):
        frame, path = result.to_pandas(name), tmp_path / (f"a.{name}.csv" if number else "a.csv")
        assert number or frame.equals(main)
        assert len(rows_in(fields, table)) == len(frame)
        assert path.exists() == bool(len(frame))
        if len(frame):
            saved, numbers = pandas.read_csv(path), frame.select_dtypes("number")
            assert list(saved) == list(frame)
            pandas.testing.assert_frame_equal(saved[list(numbers)], numbers, rtol=1e-8)
        for column in table.columns(20):
            assert set(column.cells) - {""} <= set(page.texts)
            assert all(
                cell.replace("\x1b", "\\x1b") in text for cell in [column.name, *column.cells]
            )

    assert ODD.replace("\x1b", "\\x1b") in text
    assert "\x1b" not in text
    assert "i" not in page.tags
    for path in tmp_path.glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    with pytest.raises(firth.SettingError, match=next(iter(tables))):
        result.to_pandas("no such table")


def test_one_more_table_needs_one_more_line(sources, cli, tmp_path, monkeypatch):
    def layout(self, usual=firth.Regression.layout):
        yield from usual(self)
        yield ResultTable("totals", [{"effects": len(self.effects)}], "How many there are")

    monkeypatch.setattr(firth.Regression, "layout", layout)
    FRAME.to_csv(tmp_path / "text.csv")
    line = "regress", tmp_path / "text.csv", "--column=text", "--word=cat", "--formula=year"
    assert "How many there are" in cli.ok(*line, "--csv", tmp_path / "a.csv").stdout
    assert cli.json(*line)["totals"] == [{"effects": 1}]
    assert pandas.read_csv(tmp_path / "a.totals.csv").effects.tolist() == [1]
    assert sources[1].regress("cat", "year").to_pandas("totals").effects.tolist() == [1]


def test_an_empty_answer_has_every_form(tmp_path):
    empty = Answers()
    assert (empty.to_text(), empty.to_json(), len(empty.to_pandas())) == (
        "There are no answers.",
        "[]",
        0,
    )
    assert empty.to_csv(tmp_path / "a.csv") == [tmp_path / "a.csv"]
    with pytest.warns(firth.FirthWarning, match="no table of uses"):
        empty.to_json(uses=True)
