"""Every option of every function and command has its effect, or gets a message.

Each is tried with and without a value from `VALUES`, and the two outcomes must differ in more than
the settings that they record. An error counts only if it names the option or its value. A new
option fails here until it has a value.
"""

import contextlib
import inspect
import json
import re
import shlex
import shutil
import tempfile
import warnings
from pathlib import Path

import click
import numpy as np
import pandas
import pytest

import firth
import samples
from firth.cli.main import program

VALUES = {
    "encoding": "utf-16",
    "encoding_errors": "replace",
    "documents": "paragraph",
    "column": "text",
    "format": "csv",
    "separator": ";",
    "exclude": "*.txt",
    "strip": "the",
    "split": "whitespace",
    "stop_words": "words.txt",
    "pattern": "[a-r]+",
    "vocab": "words.txt",
    "item_separator": ",",
    "phrase_list": "phrases.txt",
    "tokenizer": str.split,
    "phrase_threshold": 0.1,
    "phrase_min_count": 2,
    "min_count": 25,
    "max_words": 30,
    "window": 1,
    "weighting": "linear",
    "decay": 2,
    "sides": "left",
    "oov": "drop",
    "max_basket": 3,
    "min_df": 20,
    "max_df": 0.3,
    "id_column": "id",
    "scheme": "sublinear",
    "k1": 3,
    "b": 0.1,
    "measure": "pmi",
    "alpha": 0.3,
    "shift": 2,
    "add_k": 1,
    "dim": 3,
    "subsample": 0.01,
    "adjacent_weight": 2,
    "row_power": 0.5,
    "power": 0.1,
    "seed": 5,
    "solver": "randomized",
    "tolerance": 1e-6,
    "oversample": 1,
    "n_iter": 0,
    "epochs": 3,
    "subword_weight": 1,
    "min_n": 2,
    "max_n": 4,
    "x_max": 2,
    "weight_power": 0.2,
    "n": 1,
    "learning_rate": 0.01,
    "min_improvement": 0.99,
    "use": "word",
    "recipe": "plain",
    "init": "glove",
    "resume": "glove",
    "checkpoint": "out-run",
    "checkpoint_every": 2,
    "like": "other",
    "using": "svd",
    "unit": "file",
    "fields": "{name}.txt",
    "by": "group",
    "period": 5,
    "date_format": "unix",
    "missing": ["1"],
    "weights": "weight",
    "split_at": "pig",
    "near": ["dog"],
    "neighbours": 2,
    "breaks": [1990],
    "groups": ["absent"],
    "min_uses": 40,
    "permutations": 200,
    "context": "dog",
    "words": ["dog"],
    "pairs": [("cat", "bus")],
    "axis": [("cat", "bus")],
    "core": 20,
    "targets": ["dog"],
    "ranking": "bm25",
    "sort": "left",
    "senses": 2,
    "other": "bus",
    "keep_columns": "year",
    "remove": "1",
    "dtype": "float16",
    "sets": {"pets": ["dog", "pig"]},
    **dict.fromkeys(["low", "high", "second_low", "second_high"], ("apple",)),
    "sheet": "Second",
    "select": "p",
    "token": "lemma",
    "pos": "NOUN",
    "token_columns": "word,lemma,tag",
    "metadata": "words.txt",
    "metadata_key": "file",
    "where": "year=1990",
    "urls": "drop",
    "stem": "english",
    "score_column": "9",
    "denoise": 3,
    "prior": "other",
    "prior_strength": 1,
    "samples": 3,
    "k": 1,
    "what": "counts",
    "replace_spaces": "_",
    "method": "glove",
    # Only of commands.
    **{f"{name}_file": "words.txt" for name in ("words", "targets", "near", "set", "low", "high")},
    **dict.fromkeys(["second_low_file", "second_high_file", "remove_file"], "words.txt"),
    "formula": "absent",
    "plot": "out.png",
    "style": "trend",
    "trec": "out.run",
    "unlike": "bus",
    "min_pair": 20,
    "examples": "corpus.txt",
    "corpus": "corpus.txt",
    "pair": [("dog", "bus")],
    "report": "out.html",
    "csv": "out.csv",
    "terms": "1",
    "queries": "words.txt",
    "output": "out-other",
    # These never change a result, so an impossible value shows that they are read.
    "threads": 0,
    "memory": "1MB",
    "temp_dir": "absent",
    "scheduler": 5,
    "device": "abacus",
}
OWN_VALUES = {
    ("concordance", "context"): "cat",
    **dict.fromkeys([("concordance", "measure"), ("collocates", "measure")], "count"),
    ("concordance", "min_pair"): 999,
    ("trace", "corpus"): "more.txt",
    ("count", "recipe"): "tuned",
    ("regress", "column"): "year",
    ("regress", "format"): "jsonl",
    ("regress", "exclude"): "*.csv",
    **dict.fromkeys([("regress", "min_uses"), ("measure", "min_uses")], 999),
    ("weat", "permutations"): 5,
    ("export", "format"): "glove",
    ("associated", "measure"): "count",
    ("infer", "method"): "mean",
    ("search", "like"): "1",
    **dict.fromkeys([("analogy", "method"), ("evaluate", "method")], "mul"),
    **{(name, "max_words"): 3 for name in ("similar", "evaluate")},
}
# The errors that these values must give, where they name neither the option nor its value.
REFUSALS = {
    "where": "no column 'year'|has a column 'year'|Some values of year",
    "format": "is a table|the row has|JSON",
    "breaks": "Periods need years",
    "resume": "The model to start from",
    "fields": "no column|does not match|The text is one file",
    "stop_words": "has a vector|the tokeniser removes it",
    "raw_quotes": "the row has",
    "like": "'pig' is not in the text",
    "column": "the corpus has 21 tokens",
    "date_format": "it is always 1970",
    "tokenizer": "'cat' is not in the vocabulary: it occurs 3 times",
    "remove_file": "only an index|an index",
    "set_file": "two sets",
    **{
        f"{axis}{end}{kind}": "both ends"
        for axis in ("", "second_")
        for end in ("low", "high")
        for kind in ("", "_file")
    },
}
# These matter only when something would be lost, in a file from Project Gutenberg, or with a core,
# which the tests of saving, of books and of the core cover.
TESTED_APART = {"force", "keep_licence", "spectral_error"}
# What must be so for an option to matter.
SETTINGS = {
    "encoding_errors": {"encoding": "ascii"},
    "min_improvement": {"method": "glove", "epochs": 5},
}
SETTINGS |= {
    name: {"solver": "lanczos", "min_count": 1, "tolerance": 0.5, "dim": 40}
    for name in ("seed", "tolerance")
}
SETTINGS |= {"oov": {"min_count": 25}}

CALLS = {
    "align": lambda **more: firth.align("svd", "other", **more),
    "compare": lambda **more: firth.compare("corpus.txt", "more.txt", **more),
    "concordance": lambda **more: [
        firth.concordance("corpus.txt", word, **{"context": "dog", "n": 999} | more)
        for word in ("pig", "office", "amour", "cats")
    ],
    "collocates": lambda **more: [
        firth.collocates("corpus.txt", word, **{"n": 999} | more) for word in ("pig", "dog")
    ],
    "keyness": lambda **more: firth.keyness("corpus.txt", "more.txt", **{"min_uses": 3} | more),
    "senses": lambda **more: firth.senses("short.txt", "pig", **{"senses": 5} | more),
    "trace": lambda **more: firth.trace(
        "svd", "cat", **{"other": "dog", "corpus": "corpus.txt"} | more
    ),
    "count": lambda **more: firth.count("corpus.txt", **more),
    "count_documents": lambda **more: firth.count_documents("corpus.txt", **more),
    "embed": lambda **more: firth.embed("svd", "corpus.txt", **more),
    "evaluate": lambda **more: firth.evaluate(firth.load("svd"), "analogies.txt", **more),
    "evaluate_search": lambda **more: firth.evaluate_search(
        firth.load("index"), "words.txt", "judgements.txt", **more
    ),
    "export": lambda **more: firth.export(firth.load("svd"), "out.csv", **more),
    "glove": lambda **more: firth.glove(firth.load("counts"), **{"dim": 16} | more),
    "index": lambda **more: firth.index("corpus.txt", **{"dim": 8} | more),
    "load": lambda **more: firth.load("svd", **more),
    "measure": lambda **more: firth.measure(
        "short.txt", **{"words": "pig", "low": "cat", "high": "dog"} | more
    ),
    "regress": lambda **more: firth.regress(
        "table.csv", **{"words": "pig", "formula": "year", "column": "text"} | more
    ),
    "merge": lambda **more: firth.merge(["counts", "counts"], **more),
    "pmi": lambda **more: firth.pmi(firth.load("counts"), **more),
    "ppmi": lambda **more: firth.ppmi(firth.load("counts"), **more),
    "preview": lambda **more: firth.preview("corpus.txt", **more),
    "shrink": lambda **more: firth.shrink("svd", **more),
    "soft_pmi": lambda **more: firth.soft_pmi(firth.load("counts"), **more),
    "stability": lambda **more: firth.stability(
        "corpus.txt", **{"pairs": ("cat", "dog"), "samples": 2, "dim": 4} | more
    ),
    "svd": lambda **more: firth.svd(firth.load("counts"), **{"dim": 8} | more),
    "tfidf": lambda **more: firth.tfidf([[1, 0, 2], [3, 2, 0]], **more),
    "train": lambda **more: firth.train("corpus.txt", **{"dim": 4} | more),
    "update": lambda **more: firth.update("svd", "more.txt", **more),
}
COMMANDS = {
    "train": "corpus.txt -o out --dim 4",
    "count": "corpus.txt -o out",
    "merge": "counts counts -o out",
    "update": "svd more.txt -o out",
    "similar": "svd cat",
    "associated": "svd cat",
    "analogy": "svd cat dog bus",
    "explain": "svd cat dog",
    "axis": "svd --low dog --high bus cat",
    "concordance": "corpus.txt pig",
    "senses": "short.txt pig --senses 5",
    "dimensions": "svd",
    "infer": "svd cat 'furry cat runs'",
    "phrases": "other",
    "departures": "adapted",
    "compare": "corpus.txt more.txt",
    "stability": "corpus.txt --pair cat dog --samples 2 --dim 4",
    "measure": "short.txt --low cat --high dog --word pig",
    "regress": "table.csv --column text --word pig --formula year",
    "weat": "svd --set a=cat,dog,pig --set b=bus,car,tram --low road --high wild",
    "align": "svd other --min-count 1",
    "index": "corpus.txt -o out --dim 8",
    "search": "index cat",
    "embed": "svd corpus.txt -o out.csv",
    "evaluate": "svd analogies.txt",
    "info": "svd",
    "shrink": "svd -o out",
    "export": "svd out.csv",
    "plot spectrum": "svd -o out.png",
    "plot cost": "glove -o out.png",
    "plot heat-map": "svd cat dog -o out.png",
    "plot word-map": "svd cat -o out.png",
    "plot axis": "svd --low dog --high bus -o out.png",
}
# The demo and the explorer have tests of their own. Stanford's flags say if they have no effect.
UNTRIED = {"demo", "explore", "stanford", "plot", "mutual_information"}


def varied(lines):
    """Text on which each way of reading gives other tokens."""
    extras = [
        "PIG café CAFÉ. Dog pig-like",
        "pig 1 2 3 4 1990, dog",
        "furry cat! rare{}",
        "Cat dog pig a b c d e f g dog pig. dog",
    ]
    extras.append("pig a b c d e f dog")
    extras[0] += " o\ufb03ce l'amour #tag www.a.org 我们喜欢 govern-\nment dog"
    extras[2] += " cats office pig o\ufb03ce l'amour #tag www.a.org running dog o\ufb03ce l'amour"
    extras[2] += " pig:innen dog pig我们 dog"
    lines = [
        f"{a} {b}"
        for a, b in zip(lines, samples.zipfian(len(lines) * 9, 900, length=9), strict=True)
    ]
    return "\n".join(
        f"{line} {extras[at % 5].format(at)}" + "\n" * (at % 3 == 0)
        for at, line in enumerate(lines)
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with contextlib.chdir(folder := tmp_path_factory.mktemp("options")):
        Path("corpus.txt").write_text(varied(samples.sentences(240)), encoding="utf-8")
        Path("more.txt").write_text(varied(samples.sentences(200, 1)), encoding="utf-8")
        Path("short.txt").write_text(short := varied(samples.sentences(60)), encoding="utf-8")
        rows = [[at**3 % 11, text] for at, text in enumerate(short.split("\n\n"))]
        pandas.DataFrame(rows, columns=["year", "text"]).to_csv("table.csv")
        Path("words.txt").write_text("cat\ndog\nthe\nbus\nsaw\napple\n")
        Path("phrases.txt").write_text("furry cat\ndog pig\n")
        Path("judgements.txt").write_text("".join(f"1 0 {at} 1\n" for at in range(1, 200, 3)))
        firth.count("corpus.txt", min_count=1).save("counts")
        (model := firth.train("corpus.txt", dim=8)).save("svd")
        firth.train(
            "more.txt", dim=8, window=2, keep_case=True, phrases=True, phrase_threshold=0.2
        ).save("other")
        firth.train("corpus.txt", method="glove", dim=16, epochs=2).save("glove")
        firth.train("corpus.txt", dim=8, prior="other").save("adapted")
        firth.index("corpus.txt", dim=8).save("index")
        asked = np.random.default_rng(0).choice(model.words, (100, 3)).tolist()
        lines = [" ".join([*three, model.analogy(*three)[0].word]) for three in asked]
        Path("analogies.txt").write_text("\n".join(lines), encoding="utf-8")
    return folder


def content(value):
    """All that a result holds, apart from its record of the settings."""
    if isinstance(value, firth.Index):
        hits = [value.search(value.words[:40:7], 3)]
        return [value.ids, content(value.table), content(value.model), hits]
    if isinstance(value, firth.Model):
        return [value.words, value.vectors.tobytes(), content(value.counts)]
    if isinstance(value, firth.Counts | firth.Table):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as path:
            value.save(path)
            return written(Path(path))
    if isinstance(value, firth.Measurement | firth.Regression | firth.Senses | firth.Keyness):
        return [json.loads(value.to_json()) | {"settings": None}, value.unit]
    if isinstance(value, firth.Comparison):
        return [value.words, value.groups]
    return (
        [value.ids, value.vectors.tobytes()] if isinstance(value, firth.DocumentVectors) else value
    )


def written(path):
    files = [path] if path.is_file() else sorted(path.rglob("*.*"))
    found = [(file.name, file.read_bytes()) for file in files if file.name != "manifest.json"]
    if (path / "manifest.json").exists():
        held = firth.load(path)
        found.append(getattr(getattr(held, "model", held), "vectors", np.zeros(0)).tobytes())
        if isinstance(held, firth.Index):
            found.append(held.search(held.words[:40:7], 3))
    return found


def outputs():
    """What a run wrote, which is then removed."""
    found = [(path.name, written(path)) for path in sorted(Path().glob("out*"))]
    for path in Path().glob("out*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return found


class Refusal(str):
    """The message of an error."""


def differs(found, before, *names):
    if found == before or not isinstance(found[0], Refusal):
        return found != before
    expected = re.search(REFUSALS.get(names[0], "$^"), found[0])
    named = bool(expected) or any(squeezed(name) in squeezed(found[0]) for name in names)
    assert named, f"{names[0]}: {found[0]}"
    return True


def squeezed(text):
    """Without the marks in which an option's spellings differ."""
    return re.sub(r"[\W_]", "", str(text)).lower()


def test_every_function_and_command_is_tried():
    functions = {name for name in firth.__all__ if inspect.isfunction(getattr(firth, name))}
    assert functions - UNTRIED == set(CALLS)
    plots = {f"plot {name}" for name in program.commands["plot"].commands}
    assert (set(program.commands) | plots) - UNTRIED == set(COMMANDS)


@pytest.mark.parametrize("name", CALLS)
def test_the_keywords_of_a_function(name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    parameters = inspect.signature(getattr(firth, name)).parameters

    def outcome(options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                result = content(CALLS[name](**options))
            except firth.FirthError as error:
                result = Refusal(error)
        return result, [str(each.message) for each in caught], outputs()

    silent, usual = [], outcome({})
    assert not isinstance(usual[0], Refusal)
    assert outcome({}) == usual
    for option, parameter in parameters.items():
        if parameter.default is parameter.empty or option in TESTED_APART:
            continue
        base = {k: v for k, v in SETTINGS.get(option, {}).items() if k in parameters}
        before = outcome(base) if base else usual
        if option == "progress":
            outcome({option: (events := []).append})
            tried = [events]
        elif parameter.annotation in (bool, bool | None):
            tried = [differs(outcome(base | {option: v}), before, option) for v in (True, False)]
        else:
            value = OWN_VALUES.get((name, option), VALUES[option])
            tried = [differs(outcome(base | {option: value}), before, option, value)]
        if not any(tried):
            silent.append(option)
    assert not silent, " ".join(silent)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_flags_of_a_command(name, folder, monkeypatch, cli):
    monkeypatch.chdir(folder)
    command = program
    for word in name.split():
        command = command.commands[word]
    options = {each.name: each for each in command.params if isinstance(each, click.Option)}

    def typed(values):
        for option, value in values.items():
            flag = max(options[option].opts, key=len)
            if option in ("pair", "axis"):
                yield from (flag, *value[0])
            elif option == "sets":
                yield from (flag, "pets=dog,pig")
            else:
                yield from (flag, value[0] if isinstance(value, list | tuple) else value)

    def outcome(*more):
        line = [*shlex.split(COMMANDS[name]), *more]
        for each in (each for each in options.values() if not (each.multiple or each.is_flag)):
            if len(places := [at for at, part in enumerate(line) if part in each.opts]) > 1:
                del line[places[0] : places[0] + 2]
        result = cli.run(*name.split(), *line)
        shown = Refusal(result.stderr) if result.exit_code else result.stdout
        return shown, result.stderr, outputs()

    silent, usual = [], outcome()
    assert not isinstance(usual[0], Refusal)
    assert outcome() == usual
    for option in options.keys() - TESTED_APART:
        base = list(typed({k: v for k, v in SETTINGS.get(option, {}).items() if k in options}))
        if options[option].is_flag:
            tries = [[flag] for flag in (*options[option].opts, *options[option].secondary_opts)]
        else:
            tries = [list(typed({option: OWN_VALUES.get((name, option), VALUES[option])}))]
        if option == "scheduler":
            tries = [["--scheduler", "nonsense://"]]
        before = outcome(*base) if base else usual
        if not any(differs(outcome(*base, *each), before, option, *each) for each in tries):
            silent.append(option)
    assert not silent, " ".join(silent)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: firth.count(["a b"], min_count=1, baskets=True, window=3),
            "window.* with .*baskets",
        ),
        (
            lambda: firth.merge([firth.Counts.from_matrix([[1]])] * 2, max_words=1),
            "without a corpus",
        ),
        (lambda: firth.concordance(["a b"], "a", baskets=True), "without a context"),
        (lambda: firth.count(["a b"], min_count=1, encoding="cp1252"), "without files"),
        (lambda: firth.count([["a", "b"]], min_count=1, strip="a"), "on token lists"),
        (lambda: firth.index(["a b", "b c"], dim=0, power=1), "with .*dim.0"),
        (lambda: firth.preview(["a b"], stop_words=["a, b"]), "remove nothing"),
    ],
)
def test_an_option_that_the_rest_leaves_idle_is_named(call, message):
    with pytest.warns(firth.FirthWarning, match=message):
        call()


@pytest.mark.parametrize(
    ("typed", "meant"), [("metod", "method"), ("thread", "threads"), ("lik", "like")]
)
def test_a_misspelt_keyword_gets_a_suggestion(typed, meant):
    with pytest.raises(firth.SettingError, match=f"train has no option '{typed}'.*'{meant}'"):
        firth.train(["a b"], **{typed: 1})
    with pytest.raises(firth.SettingError, match="soft_pmi has no option"):
        firth.soft_pmi([[1]], **{typed: 1})


@pytest.mark.parametrize("what", ["vectors", "counts"])
def test_export_writes_only_the_commonest_words(cli, model, saved, tmp_path, what):
    result = cli.ok("export", saved, tmp_path / "a.csv", "--max-words", 5, "--what", what)
    rows = (tmp_path / "a.csv").read_text().splitlines()[1:]
    assert list(dict.fromkeys(json.loads(row.split(",")[0]) for row in rows)) == model.words[:5]
    assert not result.stderr


def test_an_index_lends_its_words_as_its_path_does(tmp_path):
    texts = samples.sentences(50)
    (first := firth.index(texts, dim=4)).save(tmp_path)
    found, expected = (firth.index(texts, using=each) for each in (first, tmp_path))
    assert found.search("cat") == expected.search("cat")
