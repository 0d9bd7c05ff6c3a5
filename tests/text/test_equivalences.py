"""What must stay equal when two options meet."""

from itertools import combinations

import pandas
import pytest

import samples
from samples import fingerprint

OPTIONS = {
    "sentences": True,
    "strip": "furry",
    "keep_case": True,
    "stem": "english",
    "stop_words": ["the"],
    "phrase_list": ["wild cat"],
    "dehyphenate": True,
    "pattern": "[a-z]+",
    "window": 1,
}
PAIRS = [{name: OPTIONS[name] for name in pair} for pair in combinations(OPTIONS, 2)]
every_pair = pytest.mark.parametrize("options", PAIRS, ids=" and ".join)
TEXTS = [
    f"{a.title()}. {b}" for a, b in zip(*map(samples.sentences, (60, 60), (0, 1)), strict=True)
]
FRAME = pandas.DataFrame({"day": [f"20{10 + at % 7}0302" for at in range(60)], "text": TEXTS})
WRITERS = {
    "a.csv": FRAME.to_csv,
    "a.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "a.parquet": FRAME.to_parquet,
    "a.xlsx": FRAME.to_excel,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    for name, write in WRITERS.items():
        write(folder / name)
    (folder / "a.txt").write_text("\n".join(TEXTS))
    for kind in ("html", "xml"):
        body = "".join(f"<p>{text}</p>" for text in TEXTS)
        (folder / f"a.{kind}").write_text(f"<body>{body}</body>")
    return folder


@every_pair
def test_a_format_equals_its_plain_text(folder, options):
    expected = fingerprint(folder / "a.txt", **options)
    for table in (FRAME, *(folder / name for name in WRITERS)):
        assert fingerprint(table, column="text", **options) == expected
    for kind in ("html", "xml"):
        assert fingerprint(folder / f"a.{kind}", format=kind, **options) == expected


@every_pair
def test_a_condition_equals_filtering_first(folder, options):
    expected = fingerprint(FRAME.text[FRAME.day >= "2013"].tolist(), **options)
    for table in (FRAME, *(folder / name for name in WRITERS)):
        assert fingerprint(table, column="text", where="day>=2013", **options) == expected
