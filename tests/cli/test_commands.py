import pytest
from numpy.testing import assert_array_equal

import firth


def test_train_gives_the_librarys_model(cli, corpus, model, tmp_path):
    result = cli.ok("train", corpus, "-o", tmp_path, "--dim", 8, "--threads", 1)
    assert f"{len(model)} words and 8 dimensions" in result.stdout
    assert_array_equal(firth.load(tmp_path).vectors, model.vectors)


def test_counting_first_and_like_change_nothing(cli, corpus, model, saved, tmp_path):
    assert cli.json("count", corpus, "-o", tmp_path / "counts")["kind"] == "counts"
    facts = cli.json(
        "train", tmp_path / "counts", "-o", tmp_path / "m", "--like", saved, "--no-counts"
    )
    assert (facts["settings"], facts["has_counts"]) == (model.settings, False)
    assert_array_equal(firth.load(tmp_path / "m").vectors, model.vectors)


def test_json_answers_have_the_tuples_fields_and_the_frequency(cli, model, saved):
    def objects(answers, **more):
        return [a._asdict() | {"frequency": model.frequency(a.word)} | more for a in answers]

    assert cli.json("similar", saved, "cat", "bus", "-n", 2) == [
        *objects(model.similar("cat", 2), query="cat"),
        *objects(model.similar("bus", 2), query="bus"),
    ]
    assert cli.json("associated", saved, "cat") == objects(model.associated("cat"))
    expected = objects(model.analogy("cat", "dog", "bus", 3, method="mul"))
    assert cli.json("analogy", saved, "cat", "dog", "bus", "-n", 3, "--method", "mul") == expected


def test_a_table_shows_each_frequency_beside_its_score(cli, model, saved):
    word, cosine = model.similar("cat")[0]
    lines = cli.ok("similar", saved, "cat").stdout.splitlines()
    assert lines[1].split() == ["word", "cosine", "frequency"]
    assert lines[2].split() == [word, f"{cosine:.3f}", str(model.frequency(word))]


def test_similar_takes_a_saved_table(cli, model, tmp_path):
    model.table.save(tmp_path)
    assert cli.json("similar", tmp_path, "cat")[0]["word"] == model.table.similar("cat")[0].word
    assert "holds a table" in cli.error("analogy", tmp_path, "cat", "dog", "bus")


def test_info_reports_the_spectrum_and_the_settings(cli, model, saved):
    facts = cli.json("info", saved)
    assert facts["singular_values"] == model.singular_values.tolist()
    assert (facts["energy"], facts["corpus"]) == (model.energy, model.corpus)
    assert "weighting         harmonic" in cli.ok("info", saved).stdout


def test_evaluate_always_shows_coverage(cli, saved, tmp_path):
    (tmp_path / "pairs.txt").write_text("cat dog 9\ncat bus 1\ncat unicorn 5\nx y 1")
    (tmp_path / "questions.txt").write_text(": absent\nw x y z")
    command = "evaluate", saved, tmp_path / "pairs.txt", tmp_path / "questions.txt"
    pairs, questions = cli.json(*command)
    assert (pairs["spearman"], pairs["coverage"]) == (pytest.approx(1), 0.5)
    assert (questions["accuracy"], questions["sections"][0]["name"]) == (None, "absent")
    assert "50.0%" in cli.ok(*command).stdout


def test_markup_and_escape_codes_stay_text(cli, tmp_path):
    words = ["plain", "[bold]x[/bold]", "\x1b[31mred", "two\nlines"]
    firth.train([words] * 5, dim=2).save(tmp_path)
    shown = cli.ok("similar", tmp_path, "plain", color=True).stdout
    assert all(word in shown for word in ("[bold]x[/bold]", r"\x1b[31mred", r"two\nlines"))
    assert "\x1b[31m" not in shown


def test_a_mistake_gets_one_message(cli, corpus, saved, tmp_path):
    (tmp_path / "empty.txt").touch()
    out = "-o", tmp_path / "out"
    assert "has no words" in cli.error("train", tmp_path / "empty.txt", *out)
    assert "missing.txt" in cli.error("train", tmp_path / "missing.txt", *out)
    assert "--window must be" in cli.error("count", corpus, *out, "--window", 0)
    assert "not a valid integer" in cli.error("train", corpus, *out, "--dim", "many")
    assert "Did you mean 'horse'" in cli.error("similar", saved, "cat", "hrose")
    assert "does not exist" in cli.error("info", tmp_path / "out")


def test_the_destination_is_refused_before_the_input_is_opened(cli, tmp_path):
    (tmp_path / "thesis.txt").touch()
    assert "not a Firth folder" in cli.error("train", tmp_path / "missing.txt", "-o", tmp_path)


def test_a_warning_is_one_line_on_standard_error(cli, corpus, tmp_path):
    result = cli.ok("train", corpus, "-o", tmp_path, "--dim", 8, "--subwords")
    assert result.stderr.startswith("Warning: A corpus of 9,001 tokens")
    assert result.stderr.count("\n") == 1


def test_the_demo_asks_all_three_questions(cli, tmp_path):
    shown = cli.ok("demo", "-o", tmp_path).stdout
    assert all(part in shown for part in ("Similar to directory", "Found with", "is to\nword"))
    assert firth.load(tmp_path).corpus["tokens"] > 100_000
