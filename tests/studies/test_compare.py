import numpy as np
import pandas
import pytest

import firth
import samples
from samples import respelled

A, B = (samples.zipfian(60_000, 600, seed) for seed in (1, 2))


def write_files(folder, named):
    for name, lines in named.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(lines))


@pytest.fixture(scope="module")
def swapped():
    """w21 and w22 change places, and w23 loses three of every four uses."""
    lines = respelled(B, {"w21": "w22", "w22": "w21"})
    lines = [respelled([line], {"w23": ""})[0] if at % 4 else line for at, line in enumerate(lines)]
    return {"old": A, "new": lines}


@pytest.fixture(scope="module")
def found(swapped):
    return firth.compare(swapped)


def test_two_samples_of_one_text_give_no_finding():
    words = firth.compare(A, B).words
    assert len(words) > 400
    assert 0.02 < np.mean([word.p < 0.05 for word in words]) < 0.07
    assert min(word.q for word in words) > 0.05


def test_swapped_words_come_first_and_a_rarer_word_is_not_flagged(found, swapped):
    assert {word.word for word in found.words[:2]} == {"w21", "w22"}
    assert found.words[1].q < 0.001
    assert found["w23"].q > 0.05
    for name, lines in swapped.items():
        assert found["w23"].frequencies[name] == " ".join(lines).split().count("w23")


def test_the_same_bytes_at_any_thread_count(found, swapped, tmp_path):
    found.report(tmp_path / "a.html")
    firth.compare(swapped, threads=3, memory="900MB").report(tmp_path / "b.html")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_evidence_shows_each_groups_topic(found, swapped):
    for evidence, topic in zip(found.evidence("w21", 3), (1, 2), strict=True):
        assert {int(each[0][1:]) % 20 for each in evidence.neighbours + evidence.contexts} == {
            topic
        }
        lines = [line.split() for line in swapped[evidence.group]]
        context, count, _ = evidence.contexts[0]
        windows = (
            line[max(at - 10, 0) : at + 11]
            for line in lines
            for at, w in enumerate(line)
            if w == "w21"
        )
        assert count == sum(context in window for window in windows)
        for line in evidence.lines:
            assert line.word == "w21"
            assert " ".join(line[1:]).strip(". ") in " ".join(lines[int(line.id)])


def test_files_with_quirks_need_the_file_as_the_unit(tmp_path):
    random, lines = np.random.default_rng(0), A + B
    for number in range(40):
        habits = {f"w{a}": f"w{b}" for a, b in random.integers(2, 200, (40, 2))}
        write_files(
            tmp_path, {f"{'xy'[number % 2]}/{number}.txt": respelled(lines[number::40], habits)}
        )
    by_file, by_line = (
        firth.compare(tmp_path / "x", tmp_path / "y", unit=u) for u in (None, "document")
    )
    assert (by_file.unit, by_file.groups[0][:3]) == ("file", ("x", 20, 2400))
    rates = [np.mean([word.p < 0.05 for word in each.words]) for each in (by_file, by_line)]
    assert rates[0] < 0.07 < rates[1]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Three decades, in the last of which w21 has taken over w22's uses."""
    path, rows = tmp_path_factory.mktemp("table") / "speeches.csv", ["date,speaker,text"]
    for at, line in enumerate(A + B):
        year = 1990 + at % 30
        text = respelled([line], {"w21": "w22", "w22": "w21"})[0] if year >= 2010 else line
        rows.append(f"{year}-05-01,s{at % 90},{text}")
    path.write_text("\n".join(rows))
    return path


def test_periods_from_a_column_give_a_trajectory(cli, table):
    flags = "--column", "text", "--by", "date", "--period", 10, "--unit", "speaker"
    found = cli.json("compare", table, *flags, "-n", 2, "--word", "W21")
    assert [(g["name"], g["units"]) for g in found["groups"]] == [
        ("1990-1999", 30),
        ("2000-2009", 30),
        ("2010-2019", 30),
    ]
    assert {word["word"] for word in found["words"]} == {"w21", "w22"}
    first, second, third = found["evidence"][0]["trajectory"].values()
    assert first == 0
    assert abs(second) < third / 10
    shown = cli.ok("compare", table, *flags, "--word", "w21", "--word", "unicorn")
    assert "is the speaker" in shown.stdout
    assert "unicorn" in shown.stderr


@pytest.mark.parametrize(
    "fields", ["{party}_{year}.txt", "*_{year}", r"_(?P<year>\d{4})", r"\d{4}"]
)
def test_groups_from_file_names(tmp_path, fields):
    write_files(tmp_path, {f"{'dr'[n % 2]}_{1900 + n}.txt": A[n::40] for n in range(40)})
    by = "year" if "party" in fields else None
    found = firth.compare(tmp_path, fields=fields, by=by, breaks=[1920], dim=8, min_uses=200)
    assert [group[:2] for group in found.groups] == [("1900-1919", 20), ("1920-1939", 20)]


def test_too_few_units_are_named(tmp_path):
    write_files(tmp_path, {f"{'xy'[n % 2]}/{n}.txt": A[n::6] for n in range(6)})
    with pytest.warns(
        firth.FirthWarning, match="too few units for any finding. The unit is the file"
    ):
        found = firth.compare(tmp_path / "x", tmp_path / "y", dim=8)
    assert min(word.p for word in found.words) >= 0.0999


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt", "two groups"),
        ("a.txt empty.txt", "empty.txt has no documents"),
        ("a.txt marks.txt", "marks.txt is empty"),
        ("a.txt other.txt", "share no word"),
        ("a.txt a.txt --period 10", "--by"),
        ("a.txt other.txt --by party", "no column 'party'"),
        ("a.txt other.txt --fields {year}_*", "does not match a.txt"),
        ("t.csv --column text --by prty", "no column 'prty'"),
        ("t.csv --column text --by party --unit who", "no column 'who'"),
        ("t.csv --column text --by party --period 10", "holds 'left'"),
        ("t.csv --column text --by party", "'none' is empty"),
        ("t.csv --column text --by party --group left --group centre", "'centre' is empty"),
        ("t.csv --column text --by year --breaks 2030", "leaves a period empty"),
        ("a.txt other.txt -o a.txt", "--force"),
    ],
)
def test_a_message_names_the_cause(cli, tmp_path, monkeypatch, arguments, cause):
    rows = ["party,year,text", "left,1990,a b", "right,2000,a b", "none,2010,"]
    files = {
        "a.txt": A[:200],
        "other.txt": ["x y z"] * 50,
        "empty.txt": [],
        "marks.txt": ["..."],
        "t.csv": rows,
    }
    write_files(tmp_path, files)
    monkeypatch.chdir(tmp_path)
    assert cause in cli.error("compare", *arguments.split())


def test_a_data_frames_numbers_are_groups_in_order():
    frame = pandas.DataFrame({"text": A, "week": [None, *[10, 2] * 1199, 2]})
    with pytest.warns(firth.FirthWarning, match="having no week: 1 document"):
        found = firth.compare(frame, column="text", by="week", dim=8)
    assert [group.name for group in found.groups] == ["2", "10"]
    assert ("W1" in found, "w599" in found, list(found)) == (True, False, found.words)


def test_exact_copies_count_as_one_unit(cli, tmp_path):
    a, b = (samples.zipfian(10_000, 200, seed) for seed in (1, 2))
    found = firth.compare(a * 2, b + b[:1] * 19)
    assert (found.copies, [group.units for group in found.groups]) == (419, [400, 400])
    assert found.groups[0].documents == 800
    assert "419 documents repeat another exactly" in found.summary()
    assert not any(change.q < 0.05 for change in found.words)
    for name, text in {"a": a, "b": b}.items():
        (tmp_path / name).mkdir()
        for at in range(40):
            (tmp_path / name / f"{at}.txt").write_text("\n".join(text[at % 20 :: 20]))
    assert cli.json("compare", tmp_path / "a", tmp_path / "b")["copies"] == 40


def test_targets_are_reported_alone_with_intervals(found, swapped):
    with pytest.warns(firth.FirthWarning, match="zzz"):
        few = firth.compare(swapped, targets=["W21", "w30", "zzz"])
    assert [each[:3] for each in few.words] == [found[word][:3] for word in ("w21", "w30")]
    assert few["w21"].q == 2 * few["w21"].p
    assert few.evidence("w21") == found.evidence("w21")
    assert 0 < few.size("w21").low < few["w21"].change < few.size("w21").high
    unchanged = [found.size(each.word) for each in found.words[2:]]
    assert 0.92 < np.mean([size.low < 0 < size.high for size in unchanged]) < 0.99
    assert (found.wholesale, unchanged[0].excess) == (False, None)


def test_a_change_of_meaning_stands_out_from_a_change_of_style(tmp_path):
    random, lines = np.random.default_rng(0), respelled(B, {"w21": "w22", "w22": "w21"})
    styled = [" ".join(f"{w} s{random.integers(300)}" for w in line.split()) for line in lines]
    write_files(tmp_path, {f"a/{at}.txt": A[at::4] for at in range(4)})
    write_files(tmp_path, {f"b/{at}.txt": styled[at::4] for at in range(4)})
    with pytest.warns(firth.FirthWarning, match="pass only together"):
        found = firth.compare(tmp_path / "a", tmp_path / "b")
    assert found.wholesale
    beyond = [each.word for each in found.words if found.size(each.word).excess_q < 0.05]
    assert {each.word for each in found.words[:2]} == {"w21", "w22"}
    assert min(found.size(word).excess for word in ("w21", "w22")) > 2.5
    assert 0 < len(beyond) < 10
    verdicts = [each.verdict for each in found.words]
    assert verdicts == sorted(verdicts, key=["changed", "typical", "no evidence"].index)
    assert verdicts.count("changed") < 0.3 * len(verdicts) < verdicts.count("typical")
    assert all((each.verdict == "no evidence") == (each.q >= 0.05) for each in found.words)
    assert f"{verdicts.count('changed')} of {len(verdicts)} words changed: w2" in found.summary()


def test_a_target_that_the_tokeniser_splits_gets_that_cause():
    lines = respelled(A[:400], {"w5": "plane_nn"})
    with pytest.raises(firth.InputError, match="as 'plane', 'nn'") as error:
        firth.compare(lines[::2], lines[1::2], targets="plane_nn")
    assert "min" not in str(error.value)


def test_another_model_can_give_the_space(swapped):
    found = firth.compare(swapped, using=firth.train(A, dim=25))
    assert [each.word for each in found.words if each.verdict == "changed"][:2] in (
        ["w21", "w22"],
        ["w22", "w21"],
    )
    assert found.settings["using"] == "a model in memory"


def test_the_verdict_is_in_every_form_of_the_result(cli, table, tmp_path):
    flags = table, "--column=text", "--by=date", "--period=10"
    words = cli.json("compare", *flags, "--csv", tmp_path / "a.csv")["words"]
    verdicts = [each["verdict"] for each in words]
    assert (verdicts[0], verdicts[-1]) == ("changed", "no evidence")
    assert pandas.read_csv(tmp_path / "a.csv").verdict.tolist() == verdicts
    assert f"words changed: {words[0]['word']}, " in cli.ok("compare", *flags).stdout


def test_a_verdict_stays_with_its_word(found):
    first = found.words[0]
    assert first._replace(word="other").verdict == found.to_pandas().verdict[0] == "changed"
    assert "verdict='changed'" in repr(first)
    assert "changed" in found.words._repr_html_()
