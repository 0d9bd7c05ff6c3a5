"""Test sets as their authors publish them."""

from itertools import permutations

import numpy as np
import pytest

import firth
import samples

PAIRS = [("cat", "dog", 8.25), ("cat", "bus", 1.1), ("car", "bus", 7.4), ("saw", "pear", 0.6)]
SMART = ".I {}\n.T\n{}\n.A\nnobody\n.W\n{}\n"


@pytest.mark.parametrize(
    ("header", "line"),
    [
        (
            "word1\tword2\tPOS\tSimLex999\tconc(w1)\tSimAssoc333\tSD(SimLex)",
            "{a}\t{b}\tN\t{s}\t{i}.5\t1\t0.{i}",
        ),
        ("Word 1,Word 2,Human (mean),1,2,3", "{a},{b},{s},{r},{r},{i}"),
        ("", "{a}\t{b}\t{s}\t{r}\t{r}\t{r}"),
        ("", "{a}-n {b}-n {s}"),
        (",word1,word2,similarity", "{i},{a},{b},{s}"),
        ("w1 w2 x", "{i} {a} {b} {s}"),
        ("", "{i} {a} {b} {s}"),
        ('"w1" "w2" "x"', '"{i}" "{a}" "{b}" {s}'),
        ("", "{s};{a};{b}"),
        ("", "{a}\t{b}\tV\t{s}\tSYNONYMS"),
        ("POS,word1,word2,score", "N,{a},{b},{s}"),
        ("first,second,frequency,rating", "{a},{b},{i}00,{s}"),
    ],
)
def test_pairs_with_other_columns(model, tmp_path, header, line):
    (path := tmp_path / "set.txt").write_text("\n".join(f"{a} {b} {s}" for a, b, s in PAIRS))
    expected = firth.evaluate(model, path)
    lines = [line.format(a=a, b=b, s=s, r=round(s), i=i) for i, (a, b, s) in enumerate(PAIRS)]
    path.write_text("\n".join([header, *lines]))
    assert firth.evaluate(model, path) == expected


def test_an_ambiguous_file_lists_its_columns(cli, saved, tmp_path):
    rows = [f"{a},{b},{s},{-s}" for a, b, s in PAIRS]
    (path := tmp_path / "set.csv").write_text("\n".join(["a,b,similarity,relatedness", *rows]))
    assert "--score-column, one of: 'a', 'b', 'similarity'" in cli.error("evaluate", saved, path)
    first, second = (
        cli.json("evaluate", saved, path, "--score-column", column)[0]["spearman"]
        for column in ("similarity", 4)
    )
    assert first == pytest.approx(-second)


def test_a_folder_of_relations(model, tmp_path):
    pairs = [("cat", "furry/wild"), ("bus", "diesel"), ("pear", "zzz/juicy"), ("zzz", "sharp")]
    (tmp_path / "part").mkdir()
    (tmp_path / "README").write_text("About these files.")
    for name in ("E01 [a - b].txt", "part/E02.txt"):
        (tmp_path / name).write_text("\n".join(map("\t".join, pairs)))
    known = [("cat", ["furry", "wild"]), ("bus", ["diesel"]), ("pear", ["juicy"])]
    right = sum(
        next(w for w, _ in model.analogy(a, b[0], c) if w not in b) in d
        for (a, b), (c, d) in permutations(known, 2)
    )
    score = firth.evaluate(model, tmp_path)
    assert [part[:1] + part[2:5] for part in score.sections] == [
        (name, right, 6, 12) for name in ("E01 [a - b]", "E02")
    ]
    assert firth.evaluate(model, tmp_path / "part/E02.txt").accuracy == score.accuracy


@pytest.mark.parametrize(
    ("header", "line"),
    [
        (",category,word", "{i},{kind},{word}"),
        ("word\tclass", "{word}\t{kind}"),
        ("", "{kind} {word}"),
    ],
)
def test_categories(model, tmp_path, header, line):
    def score(kinds):
        lines = [line.format(i=i, word=w, kind=k) for i, (w, k) in enumerate(kinds.items())]
        (tmp_path / "set.csv").write_text("\n".join([header, *lines]))
        return firth.evaluate(model, tmp_path / "set.csv")

    assert score(samples.KIND_OF | {"unicorn": "animal"}) == ("set", 1, 16, 17, 16 / 17)
    shuffled = np.random.default_rng(0).permutation(list(samples.KIND_OF.values()))
    assert score(dict(zip(samples.KIND_OF, shuffled, strict=True))).precision < 0.5


def test_one_bad_set_does_not_cost_the_others(cli, saved, tmp_path):
    (tmp_path / "bad.txt").write_text("cat dog 1\ncat\ncar bus 2")
    (tmp_path / "good.txt").write_text("cat dog 9\ncat bus 1")
    result = cli.run("evaluate", saved, tmp_path)
    assert (result.exit_code, "good" in result.stdout, "bad.txt" in result.stderr) == (
        1,
        True,
        True,
    )


def test_a_collection_in_the_smart_layout(tmp_path):
    documents, queries, grades = (tmp_path / name for name in ("all.3", "qry", "rel"))
    texts = [("wing", "lift and\ndrag"), ("heat", "hot plate"), ("shock", "wave")]
    documents.write_text("".join(SMART.format(n, *text) for n, text in enumerate(texts, 1)))
    queries.write_text(".I 001\n.W\nplate\n.I 004\n.W\nwave\nshock\n")
    grades.write_text("1 2 1\n2 3 1\n")
    with pytest.warns(firth.FirthWarning, match="format='smart'"):
        firth.index(documents, dim=0)
    index = firth.index(documents, format="smart", id_column="id", dim=0)
    assert (index.ids, index.text(1)) == (["1", "2", "3"], "wing lift and drag")
    with pytest.warns(firth.FirthWarning, match="by their places"):
        assert firth.evaluate_search(index, queries, grades).map == 1
    grades.write_text("1 2 0 0.0\n")
    with pytest.raises(firth.InputError, match="Expected `query 0 document grade`"):
        firth.evaluate_search(index, queries, grades)
    queries.write_text("<?xml version='1.0'?>\n<top>plate</top>")
    with pytest.raises(firth.InputError, match="holds markup"):
        firth.evaluate_search(index, queries, grades)
