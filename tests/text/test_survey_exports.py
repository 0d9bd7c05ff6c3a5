"""Qualtrics writes up to three rows of headers."""

import csv
import json

import openpyxl
import pytest

import firth
from samples import fingerprint

NAMES = ["StartDate", "ResponseId", "Q3", "Q7"]
QUESTIONS = ["Start Date", "Response ID", "Your town", 'Describe the "bus",\nin a few words']
IDS = [json.dumps({"ImportId": name}) for name in ("startDate", "_recordId", "QID3", "QID7_TEXT")]
ANSWERS = [
    ["2024-03-01 09:00", "R_1", "Leeds", "always late and crowded"],
    ["2024-03-01 09:05", "R_2", "York", "clean but very slow"],
    ["2024-03-02 17:30", "R_3", "York", "très cher"],
]
TEXTS = [row[3] for row in ANSWERS]

EXPORTS = {
    "three headers": [NAMES, QUESTIONS, IDS, *ANSWERS],
    "no ids, as in a workbook": [NAMES, QUESTIONS, *ANSWERS],
    "names retyped": [["start_date", "RESPONSE ID", "q3", "q7"], QUESTIONS, *ANSWERS],
    "no questions": [NAMES, IDS, *ANSWERS],
    "older quotes": [NAMES, QUESTIONS, [cell.replace('"', "'") for cell in IDS], *ANSWERS],
    "only questions' columns": [row[2:] for row in (NAMES, QUESTIONS, IDS, *ANSWERS)],
    "one column": [row[3:] for row in (NAMES, QUESTIONS, IDS, *ANSWERS)],
    "a column added": [[*NAMES, "code"], *([*row, ""] for row in (QUESTIONS, IDS, *ANSWERS))],
    "title and gaps": [["Wave 1"], NAMES, [], QUESTIONS, [], IDS, *ANSWERS],
}


@pytest.fixture(params=["csv", "tsv", "xlsx"])
def written(request, tmp_path):
    """A function that saves rows, and returns the file and the options that read it."""

    def write(rows):
        path = tmp_path / f"survey.{request.param}"
        if request.param == "xlsx":
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(path)
            return path, {}
        encoding, separator = ("utf-16", "\t") if request.param == "tsv" else ("utf-8", ",")
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
        return path, {"encoding": encoding}

    return write


@pytest.mark.parametrize("rows", EXPORTS.values(), ids=EXPORTS)
def test_only_the_answers_are_read(written, rows):
    path, options = written(rows)
    assert fingerprint(path, column="Q7", **options) == fingerprint(TEXTS)


def test_the_headers_give_no_ids_or_fields(written):
    path, options = written(EXPORTS["three headers"])
    index = firth.index(path, column="Q7", id_column="ResponseId", dim=0, min_df=1, **options)
    assert index.ids == ["R_1", "R_2", "R_3"]


@pytest.mark.parametrize(
    "rows",
    [
        [["status", "text"], ["Status", "Text"], ["open", "what is this?"]],
        [["Finished", "text"], ["Finished", "all done"], ["no", "not yet"]],
        [["field", "text"], ["StartDate", "Start Date"], ["EndDate", "End Date"]],
        [["text"], ["the job log"], ['{"ImportId": "nightly", "state": "done"}']],
        [["text", "payload"], ["first job", IDS[0]], ["second job", IDS[1]]],
        [["text", "StartDate"], ["first job", "soon"], ["second job", "later"], IDS[:2]],
    ],
)
def test_an_ordinary_table_keeps_every_row(written, rows):
    path, options = written(rows)
    texts = [row[rows[0].index("text")] for row in rows[1:]]
    assert fingerprint(path, column="text", **options) == fingerprint(texts)


def test_an_error_still_gives_its_line(tmp_path):
    with (path := tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([NAMES, QUESTIONS, IDS, ["too", "few"]])
    with pytest.raises(firth.InputError, match="line 5: the row has 2 cells"):
        firth.count(path, column="Q7")
