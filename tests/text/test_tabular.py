import csv
import gzip
import io
import json

import pandas as pd
import pytest

import firth
from samples import fingerprint

TEXTS = ["null nan", "NA", "007 None", "", 'he said "no",\nand left; twice', "=1+1 crème"]


def table(separator=",", header=("id", "text", "year"), end="\n", tail=()):
    out = io.StringIO()
    rows = ([number, text, 1990, *tail] for number, text in enumerate(TEXTS))
    csv.writer(out, delimiter=separator, lineterminator=end).writerows([[*header, *tail], *rows])
    return out.getvalue()


VARIANTS = {
    "clean": table(),
    "semicolons": table(";"),
    "tabs": table("\t"),
    "bars": table("|"),
    "mark and CRLF": "\ufeff" + table(end="\r\n"),
    "CR": table().replace("\n", "\r"),
    "title": "Survey, wave 2\n\n" + table(";"),
    "padded title": "Survey,,\n,,\n" + table(),
    "separator line": "sep=;\n" + table(";"),
    "header's case": table(header=("ID", " Text ", "Year")),
    "empty rows": table() + ",,\n\n,,",
    "empty columns": table(tail=("", "")),
    "header again": table() + "id,text,year\n",
}


@pytest.mark.parametrize("content", VARIANTS.values(), ids=VARIANTS)
def test_a_table_as_people_save_it(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content.encode())
    assert fingerprint(tmp_path / "a.csv", column="text") == fingerprint(TEXTS)


def test_every_kind_of_table_gives_the_same_counts(tmp_path):
    frame = pd.DataFrame({"id": range(7), "Text": [*TEXTS, None]})
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_json(tmp_path / "a.jsonl.gz", orient="records", lines=True)
    frame.to_csv(tmp_path / "a.tsv", sep="\t")
    for corpus in (frame, *tmp_path.iterdir()):
        assert fingerprint(corpus, column="text") == fingerprint(TEXTS)
    for series in (frame["Text"], frame["Text"].astype("string")):
        assert fingerprint(series) == fingerprint(TEXTS)
    assert fingerprint(pd.Series([None, ["a", "B"]])) == fingerprint([["a", "B"]])
    for corpus in (frame, *tmp_path.iterdir()):
        with pytest.raises(firth.InputError, match=r"no column 'body'.*'id', 'Text'"):
            firth.count(corpus, column="body")
        with pytest.raises(firth.InputError, match=r"`column`.*'id', 'Text'"):
            firth.count(corpus)


def test_json_keys_may_be_nested_or_absent(tmp_path):
    records = [{"id": 1}, {"post": {"body": "a b"}}, {"post": {"body": 7}}, {"post": None}]
    (tmp_path / "a.jsonl.gz").write_bytes(
        gzip.compress("\r\n\r\n".join(map(json.dumps, records)).encode())
    )
    assert fingerprint(tmp_path / "a.jsonl.gz", column="post.body") == fingerprint(["a b", "7"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            "id,text\n1,a b\n2,yes, no\n",
            "line 3: the row has 3 cells and the header has 2",
        ),
        ("a.csv", "id,text,year\n1,a b\n", "line 2: the row has 2 cells"),
        ("a.csv", 'id,text\n1,"never closed\n2,b c\n', "line 2: a quoted cell"),
        ("a.tsv", 'id\ttext\n1\t"No," he said\n', "`raw_quotes`"),
        ("a.csv", "text,text\na,b\n", "2 columns named"),
        ("a.csv", "A title\nid;body\n1;a b\n", "Its columns: 'id', 'body'"),
        ("a.csv", "", "has no words"),
        ("a.jsonl", '{"text": "a b"}\n{"text": "cut', "line 2: expected one whole JSON object"),
        ("a.json", '[{"text": "a b"}]', "Save it as JSON lines"),
        ("a.parquet", "id,text\n", "not Parquet"),
        ("a.txt", "id,text\n1,a b\n", "`format` csv"),
    ],
)
def test_a_doubtful_table_gets_a_message_that_names_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(firth.FirthError, match=message):
        firth.count(tmp_path / name, column="text", min_count=1)


def test_quotes_may_be_plain_text_and_a_cell_may_be_long(tmp_path):
    texts = ['"No," he said', "word " * 100_000]
    (tmp_path / "a.tsv").write_text("\n".join(["text", *texts]))
    assert fingerprint(tmp_path / "a.tsv", raw_quotes=True) == fingerprint(texts)
