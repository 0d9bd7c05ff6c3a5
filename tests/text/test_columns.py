"""Text in several columns, and flags that are given twice."""

import pandas
import pytest

import firth
import samples
from samples import fingerprint

TITLES, ABSTRACTS = [None, *samples.sentences(59)], samples.sentences(60, 1)
FRAME = pandas.DataFrame({"title": TITLES, "year": [1990, 2000] * 30, "abstract": ABSTRACTS})
WHOLE = [f"{title or ''} {abstract}" for title, abstract in zip(TITLES, ABSTRACTS, strict=True)]
BOTH = ["title", "abstract"]


@pytest.mark.parametrize("kind", ["frame", "csv", "jsonl", "parquet"])
def test_several_columns_make_one_document(tmp_path, kind):
    path = tmp_path / f"a.{kind}"
    {
        "frame": str,
        "csv": FRAME.to_csv,
        "jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
        "parquet": FRAME.to_parquet,
    }[kind](path)
    table = FRAME if kind == "frame" else path
    assert fingerprint(table, column=BOTH) == fingerprint(WHOLE)
    assert fingerprint(table, column=BOTH, where="year=2000") == fingerprint(WHOLE[1::2])


def test_a_saved_model_reads_the_same_columns_again(cli, tmp_path):
    FRAME.to_csv(table := tmp_path / "a.csv")
    cli.ok("count", table, "--column", "title", "--column", "abstract", "-o", tmp_path / "counts")
    counts = firth.load(tmp_path / "counts")
    assert (counts.settings["column"], counts.frequency("the")) == (BOTH, 119)
    assert firth.count(table, column="title").settings["column"] == "title"


@pytest.mark.parametrize(
    "line", ["count a.txt -o b --window 2 --window=3", "plot spectrum a -o b.png --output c.png"]
)
def test_a_flag_that_takes_one_value_is_refused_twice(cli, line):
    assert "takes one value, and has 2" in cli.error(*line.split())


def test_a_zero_beside_other_columns_is_a_word():
    frame = pandas.DataFrame({"title": [0, 7], "abstract": ["no rain", "some rain"]})
    assert fingerprint(frame, column=BOTH) == fingerprint(["0 no rain", "7 some rain"])
