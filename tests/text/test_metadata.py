"""--metadata, --fields and --where."""

import pandas as pd
import pytest

import firth
import samples

TABLE = (
    "Title\n\nparty;file;date\nRed;A.txt;1999-05-01\nBlue;books/b;2004-01-31\nRed;c;2010-12-31\n"
)


@pytest.fixture
def books(tmp_path):
    (folder := tmp_path / "books").mkdir()
    for seed, name in enumerate("abc"):
        (folder / f"{name}.txt").write_text("\n".join(samples.sentences(100, seed)))
    (folder / "meta.csv").write_text(TABLE)
    return folder


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("party=red", "ac"),
        ("party!=Red", "b"),
        (["party=Red", "party=Blue", "date<2010"], "ab"),
        ("date=2000..2010", "bc"),
        ("date=..2004-01", "ab"),
        ("date>=2004-02-01", "c"),
        ({"date": 1999}, "a"),
    ],
)
def test_where_chooses_files_and_rows_alike(books, where, expected):
    found = firth.index(books, metadata=books / "meta.csv", where=where, dim=0, scheme="bm25")
    assert found.ids == [f"{name}.txt" for name in expected]
    frame = pd.read_csv(books / "meta.csv", sep=";", skiprows=2).set_axis(list("abc"))
    assert firth.count_documents(frame, column="party", where=where).contexts == list(expected)
    numbers = [str(1 + "abc".index(name)) for name in expected]
    assert (
        firth.count_documents(books / "meta.csv", column="party", where=where).contexts == numbers
    )


@pytest.mark.filterwarnings("ignore:There are too few units")
def test_metadata_gives_groups_units_and_ids(books):
    how = {"metadata": books / "meta.csv"}
    found = firth.compare(books, by="party", unit="date", **how)
    assert [group[:2] for group in found.groups] == [("Blue", 1), ("Red", 2)]
    assert firth.index(books, id_column="date", dim=0, scheme="bm25", **how).ids[0] == "1999-05-01"


def test_fields_in_names_serve_where_too(books):
    found = firth.count(books, fields="{name}.txt", where="name=b", exclude="*.csv")
    assert found.corpus == firth.count(books / "b.txt").corpus


def test_rows_and_files_with_no_match_are_named(books):
    (books / "c.txt").rename(books / "d.txt")
    with pytest.warns(firth.FirthWarning) as caught:
        firth.count(books, metadata=books / "meta.csv", where="party=Red")
    assert [str(each.message).rpartition(": ")[2] for each in caught] == ["'c'.", "d.txt."]


def test_a_models_condition_is_repeated_and_named(books):
    model = firth.train(books, metadata=books / "meta.csv", where="party=Red", dim=4)
    with pytest.warns(firth.FirthWarning, match="leaves out 1 file"):
        assert firth.train(books, like=model).corpus == model.corpus
    assert firth.update(model, ["the cat"]).corpus["tokens"] == model.corpus["tokens"] + 2


@pytest.mark.parametrize(
    ("table", "where", "message"),
    [
        (TABLE, "party=Green", "Some values of party: 'Red', 'Blue'"),
        (TABLE, "colour=Red", "only party, file, date"),
        (TABLE, "party", "takes a field and a value"),
        (TABLE, "party>3", "cannot compare party 'Red' with 3"),
        ("x,y\nq,1", "y=1", "names a file such as a.txt"),
        ("x,y\na,1\na,2", "y=1", "two rows"),
        ("x,y\na,b\nb,a", "y=a", "metadata_key"),
    ],
)
def test_what_cannot_be_joined_or_chosen_is_refused(books, table, where, message):
    (books / "meta.csv").write_text(table)
    with pytest.raises(firth.FirthError, match=message):
        firth.count(books, metadata=books / "meta.csv", where=where)
