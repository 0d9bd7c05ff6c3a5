"""A document keeps its id, and an update neither loses nor doubles one."""

import itertools
import random
import shutil
from pathlib import Path

import pandas
import pytest

import firth
import samples

pytestmark = pytest.mark.filterwarnings("ignore::firth.FirthWarning")

QUICK = {"dim": 0, "scheme": "bm25"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines))
        return path

    return write


def held(index):
    return {name: index.text(name).strip() for name in index.ids}


def as_released(texts, **options):
    """An index with these ids that does not record its files, as earlier releases saved it."""
    index = firth.index(pandas.Series(texts), **QUICK)
    index.settings |= options
    index.save("released")
    assert not any("origins" in str(name) for name in samples.files(Path("released")))
    return firth.load("released")


def test_a_file_does_not_replace_its_namesake_from_another_folder(cli, write):
    write("2023/jan.txt", "old frost")
    write("2024/jan.txt", "new snow")
    cli.ok("index", "2023", "-o", "ix", "--dim=0", "--scheme=bm25")
    assert "--replace" in cli.error("update", "ix", "2024", "-o", "ix")
    cli.ok("update", "ix", "2024", "-o", "other", "--replace")
    assert held(firth.load("other")) == {"jan.txt": "new snow"}
    cli.ok("update", "ix", "2024/*", "-o", "ix")
    both = {"jan.txt": "old frost", "2024/jan.txt": "new snow"}
    for names in (["2023"], ["2024"], ["2023", "2024"], ["2024/jan.txt"], ["."]):
        cli.ok("update", "ix", *names, "-o", "ix")
        assert held(firth.load("ix")) == both


def test_a_folder_that_moved_and_grew_is_not_doubled(write):
    write("a/t.csv", "text", "one", "two")
    index = firth.index("a", **QUICK)
    shutil.move("a", "b")
    write("b/t.csv", "text", "one", "two", "three")
    assert firth.update(index, "b").ids == ["t.csv:1", "t.csv:2", "t.csv:3"]


def test_ids_do_not_depend_on_how_many_files_a_folder_has(write):
    write("d/a.csv", "text", "one", "two")
    index, alone = firth.index("d", **QUICK), firth.index("d/a.csv", **QUICK)
    write("d/b.csv", "text", "three")
    assert held(firth.update(index, "d")) == {
        "a.csv:1": "one",
        "a.csv:2": "two",
        "b.csv:1": "three",
    }
    assert held(firth.update(alone, "d")) == {"1": "one", "2": "two", "b.csv:1": "three"}


def test_a_table_of_a_folder_that_is_written_anew_loses_nothing(cli, write):
    write("inbox/t.csv", "text", "one", "two", "three")
    cli.ok("index", "inbox", "-o", "ix", "--dim=0", "--scheme=bm25")
    write("inbox/t.csv", "text", "four")
    assert "t.csv now has none of the 3" in cli.error("update", "ix", "inbox", "-o", "ix")
    said = cli.ok("update", "ix", "inbox", "-o", "ix", "--replace")
    assert "0 added, 1 replaced and 2 removed" in said.stdout
    assert "no effect" not in said.stderr


def test_a_file_that_is_named_alone_may_grow_or_be_written_anew(write):
    index = firth.index(write("new.txt", "one", "two"), **QUICK)
    index = firth.update(index, write("new.txt", "one", "two", "three"))
    assert held(index) == {"1": "one", "2": "two", "3": "three"}
    index = firth.update(index, write("new.txt", "four", "five"))
    assert list(held(index).values()) == ["one", "two", "three", "four", "five"]
    assert held(firth.update(index, "new.txt")) == held(index)


@pytest.mark.parametrize("prefix", ["", "a.csv:"])
def test_an_index_that_did_not_record_its_files_is_not_doubled(prefix, write):
    index = as_released({f"{prefix}1": "alpha", f"{prefix}2": "gamma"}, column="text")
    write("d/a.csv", "n,text", "1,alpha", ",", "3,gamma")
    write("d/b.csv", "n,text", "4,delta")
    for _ in range(2):
        index = firth.update(index, "d")
        assert sorted(filter(None, held(index).values())) == ["alpha", "delta", "gamma"]


def test_an_index_that_did_not_record_its_files_loses_none(write):
    texts = {"a.txt": "one", "b.txt": "two", "c.txt": "three"}
    index = as_released(texts, documents="file")
    write("other/a.txt", "another")
    with pytest.raises(firth.InputError, match="another folder: a"):
        firth.update(index, "other")
    for name, text in (edited := texts | {"c.txt": "edited"}).items():
        write(f"same/{name}", text)
    assert held(firth.update(index, "same")) == edited


def test_a_blank_row_shifts_no_id(write, model):
    path = write("t.csv", "n,text", "1,alpha", ",", "", "3,gamma", ",")
    assert held(firth.index(path, column="text", **QUICK)) == {"1": "alpha", "2": "", "3": "gamma"}
    write("t.csv", "n,text", "1,alpha", ",", ",", "7,gamma")
    assert firth.index(path, column="text", id_column="n", **QUICK).ids == ["1", "7"]
    ids, vectors = firth.embed(model, write("one.csv", "text", "cat", "", "bus"))
    assert (ids, vectors.any(axis=1).tolist()) == (["1", "2", "3"], [True, False, True])


def test_a_blank_row_of_a_sheet_shifts_no_id():
    pytest.importorskip("openpyxl")
    pandas.DataFrame({"text": ["alpha", None, "gamma"]}).to_excel("t.xlsx", index=False)
    assert held(firth.index("t.xlsx", **QUICK)) == {"1": "alpha", "2": "", "3": "gamma"}


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_row_that_now_fails_where_is_removed(in_memory, write):
    write("t.csv", "id,status,text", "a,public,secret plan", "b,public,tea")
    index = firth.index("t.csv", column="text", id_column="id", where="status=public", **QUICK)
    path = write("new.csv", "id,status,text", "a,private,secret plan")
    new = firth.update(index, pandas.read_csv(path) if in_memory else path)
    assert (new.ids, new.stored.changes, "secret" in new) == (["b"], (0, 0, 1), False)


def test_another_where_only_chooses_what_to_read(write):
    write("t.csv", "id,year,text", "a,2023,frost", "b,2024,snow")
    index = firth.index("t.csv", column="text", id_column="id", where="year=2023", **QUICK)
    with pytest.warns(firth.FirthWarning, match="keeps 1 document"):
        assert firth.update(index, "t.csv", where="year=2024").ids == ["a", "b"]


def test_a_file_whose_metadata_now_fails_where_is_removed(write):
    write("d/a.txt", "secret")
    write("d/b.txt", "tea")
    write("m.csv", "file,status", "a.txt,public", "b.txt,public")
    index = firth.index("d", metadata="m.csv", where="status=public", **QUICK)
    write("m.csv", "file,status", "a.txt,private", "b.txt,public")
    assert firth.update(index, "d").ids == firth.update(index, "d/a.txt").ids == ["b.txt"]


@pytest.mark.parametrize("command", ["train", "index"])
def test_a_models_where_can_be_cleared(command, cli, write):
    write("t.csv", "g,text", *(f"a,{line}" for line in samples.sentences(100)))
    write("more.txt", *samples.sentences(20, 1))
    write("more.csv", "text", *samples.sentences(20, 1))
    cli.ok(command, "t.csv", "--column=text", "--where=g=a", "--dim=4", "-o", "old")
    for name in ("more.txt", "more.csv"):
        assert "--where all" in cli.error("update", "old", name, "-o", "new")
        cli.ok("update", "old", name, "-o", "new", "--where=all")
        assert firth.load("new").corpus["documents"] == 120


OPTIONS = {
    "id_column": "id",
    "where": "status=public",
    "keep_columns": "status",
    "strip": "w1 ",
    "min_df": 2,
    "stop_words": ["w2"],
    "exclude": "b.*",
    "presence": True,
    "dim": 3,
}


@pytest.mark.parametrize("pair", list(itertools.combinations(OPTIONS, 2)), ids="-".join)
def test_an_updated_index_holds_the_documents_of_a_fresh_one(pair, write):
    draw, serial = random.Random(" ".join(pair)), itertools.count()
    options = QUICK | {"column": "text"} | {name: OPTIONS[name] for name in pair}

    def row(name=None):
        words = " ".join(f"w{draw.randrange(12)}" for _ in range(6))
        return [name or f"r{next(serial)}", draw.choice(["public", "public", "private"]), words]

    def save():
        for name, rows in tables.items():
            write(f"d/{name}", "id,status,text", *map(",".join, rows))

    tables = {"a.csv": [row() for _ in range(12)]}
    save()
    index = firth.index("d", **options)
    for name in ("b.csv", "sub/a.csv", "c.csv"):
        for rows in tables.values():
            for at in draw.sample(range(len(rows)), 3):
                rows[at] = row(rows[at][0])
            rows.insert(draw.randrange(len(rows)), ["", "", ""])
            rows.append(row())
            # A row with an id of its own stays in the index until it is removed by that id.
            if "id_column" not in pair:
                del rows[draw.randrange(len(rows))], rows[-2:]
        tables[name] = [row() for _ in range(12)]
        save()
        firth.update(index, "d").save("index")
        index, fresh = firth.load("index"), firth.index("d", **options)
        assert held(index) == held(fresh)
        assert all(index.fields(each) == fresh.fields(each) for each in fresh.ids)
        assert (index.words, index.corpus) == (fresh.words, fresh.corpus)
