"""Describe what programs can rely on: signatures, fields, flags, JSON and routes.

`python tests/surface.py FOLDER`, run with a release installed, records that release's surface and
its pickles. `tests/released` then holds every later version to the record.
"""

import inspect
import json
import pickle
import shlex
import sys
import typing
import warnings
from contextlib import chdir
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import pandas
from click.testing import CliRunner

import firth
import firth.sklearn
import samples
from firth.cli.main import program

TEXTS = list(dict.fromkeys(samples.sentences(400)))
NEW_TEXTS = ["A furry cat sleeps", "sharp saw", "unknown"]
_WORDS = "frequency save __len__ __iter__ __contains__"
METHODS = {
    "Counts": f"{_WORDS} from_matrix one_hot bag_of_words to_torch __getitem__ __add__",
    "Table": f"{_WORDS} from_matrix similar to_torch __getitem__",
    "Model": f"{_WORDS} similar similarity associated analogy explain axis infer is_inferred "
    "phrases to_gensim to_pandas to_torch __getitem__",
    "SvdModel": "truncate reconstruct dimensions",
    "GloveModel": "using",
    "Index": f"{_WORDS} search like terms text fold_in similar",
    "Comparison": "evidence report to_csv __getitem__ __contains__",
    "plot": "spectrum heat_map word_map axis cost",
    "textbook": "cooccurrence ppmi svd_embeddings ppmi_svd_embeddings randomized_svd",
    "sklearn": "LsaVectorizer MeanVectorizer",
}
_HELD = "words settings corpus"
ATTRIBUTES = {
    "counts": f"{_HELD} matrix contexts",
    "table": f"{_HELD} matrix contexts offsets",
    "svd": f"{_HELD} vectors dim counts table singular_values energy frobenius_error "
    "spectral_error",
    "glove": f"{_HELD} vectors dim counts word_vectors context_vectors word_biases "
    "context_biases costs",
    "index": f"{_HELD} ids document_vectors model table dim",
    "comparison": "words groups unit settings cautions",
}
# Later lines open what earlier ones save.
COMMAND_LINES = """
train corpus.txt --preview
train corpus.txt -o svd --dim 8 --subwords --phrases --phrase-threshold 0.2
train corpus.txt -o glove --method glove --dim 16 --epochs 2
count corpus.txt -o counts
merge counts counts -o merged
update svd corpus.txt -o updated
index corpus.txt -o index --dim 4
similar svd cat
similar svd hammers
associated svd cat
analogy svd cat dog bus
explain svd cat dog --corpus corpus.txt
axis svd --pair cat bus dog
dimensions svd 1
infer svd lynx 'the furry lynx runs'
phrases svd
evaluate svd pairs.txt
evaluate svd analogies.txt
evaluate index queries.txt judgements.txt
info svd
info glove
info index
compare corpus.txt corpus.txt corpus.txt --word cat
stability corpus.txt --word cat --pair cat dog --axis cat bus --samples 2 --dim 4
align svd svd
search index cat
search index --terms 1
search index --like 1
search index --queries queries.txt
concordance corpus.txt cat
senses corpus.txt cat
measure corpus.txt --low cat --high bus --word dog
weat svd --set a=cat,dog --set b=bus,car --low road --high wild
""".strip().splitlines()


def named(name):
    return reduce(getattr, name.split("."), firth)


def objects():
    counts = firth.count(TEXTS)
    return {
        "counts": counts,
        "table": (table := firth.ppmi(counts)),
        "svd": firth.svd(table, dim=4),
        "glove": firth.glove(counts, dim=16, epochs=1),
        "index": firth.index(TEXTS, dim=4),
        "comparison": firth.compare(TEXTS[::2], TEXTS[1::2], min_uses=5),
    }


def parameters(function):
    """Each named parameter's kind and default. `self` is left out."""
    return {
        name: {"kind": each.kind.name, "default": repr(each.default)}
        for name, each in inspect.signature(function).parameters.items()
        if name != "self" and each.kind != each.VAR_KEYWORD
    }


def flags(command, name="firth"):
    """For each command, its arguments in order and what each spelling of a flag takes."""
    if isinstance(command, click.Group):
        parts = [flags(each, f"{name} {own}") for own, each in command.commands.items()]
        return {key: value for part in parts for key, value in part.items()}
    if name.startswith("firth stanford"):
        text = CliRunner().invoke(program, [*name.split()[1:], "-h"]).output
        spellings = [line.split()[0] for line in text.splitlines() if line.startswith("  -")]
        return {name: {"arguments": [], "flags": {each: [1, False, []] for each in spellings}}}
    options = [each for each in command.params if isinstance(each, click.Option)]
    taken = {
        spelling: [
            0 if each.is_flag else each.nargs,
            each.multiple,
            list(getattr(each.type, "choices", [])),
        ]
        for each in options
        for spelling in (*each.opts, *each.secondary_opts)
    }
    arguments = [each.nargs for each in command.params if each not in options]
    return {name: {"arguments": arguments, "flags": taken}}


def fields(value, path=""):
    """The path and type of every field in a JSON value. A null says nothing of its type."""
    if isinstance(value, dict):
        return {each for key, item in value.items() for each in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {f"{path}[]"} | {each for item in value for each in fields(item, f"{path}[]")}
    kind = {bool: "boolean", int: "number", float: "number", str: "string"}.get(type(value))
    return {path} | ({f"{path}: {kind}"} if kind else set())


def json_fields():
    found = {}
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        Path("corpus.txt").write_text("\n".join(TEXTS))
        Path("pairs.txt").write_text("cat dog 9\ncat bus 1\napple pear 8\n")
        Path("analogies.txt").write_text(": kinds\ncat dog bus tram\n")
        Path("queries.txt").write_text("cat\n")
        Path("judgements.txt").write_text("1 0 7 1\n")
        for line in COMMAND_LINES:
            result = CliRunner().invoke(program, [*shlex.split(line), "--json"])
            assert result.exit_code == 0, (line, result.output, result.exception)
            found[line] = sorted(fields(json.loads(result.stdout)))
    return found


def keywords(function):
    """The names that a function's `**options` stands for."""
    last = list(inspect.signature(function).parameters.values())[-1]
    unpacked = typing.get_args(last.annotation) if last.kind == last.VAR_KEYWORD else ()
    return sorted(unpacked[0].__annotations__) if unpacked else []


def record(folder):
    from firth.explorer.server import PAGES

    public = {name: named(name) for name in firth.__all__}
    functions = [name for name, each in public.items() if inspect.isfunction(each)]
    methods = [f"{owner}.{name}" for owner, names in METHODS.items() for name in names.split()]
    made = objects()
    surface = {
        "names": list(public),
        "signatures": {name: parameters(named(name)) for name in (*functions, *methods)},
        "keywords": {name: found for name in functions if (found := keywords(public[name]))},
        "stage settings": {name: made[name].settings for name in ("table", "svd", "glove")},
        "attributes": {
            kind: {name: kinds_of(getattr(made[kind], name)) for name in names.split()}
            for kind, names in ATTRIBUTES.items()
        },
        "tuples": {name: each._fields for name, each in public.items() if hasattr(each, "_fields")},
        "bases": {
            name: [base.__name__ for base in each.__mro__ if is_public(base)]
            for name, each in public.items()
            if inspect.isclass(each)
        },
        "commands": flags(program),
        "json": json_fields(),
        "routes": [f"/{page}" for page in PAGES],
    }
    (folder / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")
    record_pickles(folder / "pickles", made)
    record_results(folder / "pickles", made)


def is_public(kind):
    return kind.__name__ in firth.__all__ or not kind.__module__.startswith("firth")


def kinds_of(value):
    return next(kind.__name__ for kind in type(value).__mro__ if is_public(kind))


def record_pickles(folder, made):
    """Each pickle lies beside the JSON of what it gave when it was made."""
    model = firth.train(TEXTS, dim=4, phrase_list=["furry cat"], stop_words=["and"])
    fitted = {
        "lsa": firth.sklearn.LsaVectorizer(4, stop_words=["the"]),
        "lsa-function": firth.sklearn.LsaVectorizer(4, options={"tokenizer": str.split}),
        "mean": firth.sklearn.MeanVectorizer(dim=4),
        "mean-of-model": firth.sklearn.MeanVectorizer(model),
    }
    answers = {
        "neighbours": model.similar("cat", 3),
        "answers": [
            model.associated("cat", 1),
            model.analogy("cat", "dog", "bus", 1),
            model.explain("cat", "dog", 1),
            model.axis([("cat", "bus")], n=1),
            model.dimensions(1, 1),
            model.phrases(),
            made["index"].search("cat", 1),
            made["index"].terms(0, 1),
            made["comparison"].words[:1],
            made["comparison"].groups,
            made["comparison"].evidence("cat", 1),
            firth.stability(TEXTS, "cat", pairs=("cat", "dog"), n=1, samples=2, dim=4),
            firth.preview(TEXTS[:1]),
            firth.Progress("Reading", 1, 2),
            firth.PairScore("pairs", 0.5, 0.5, 1, 2, 0.5),
            firth.AnalogyScore("analogies", 0.5, 1, 2, 4, 0.5),
            firth.SearchScore("queries", 0.5, 0.5, 0.5, 10, 1, 2),
        ],
    }
    expected = {
        name: each.fit(TEXTS).transform(NEW_TEXTS).tolist() for name, each in fitted.items()
    }
    folder.mkdir(exist_ok=True)
    for name, each in (fitted | answers).items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(each))
        (folder / f"{name}.json").write_text(json.dumps((expected | answers)[name]) + "\n")


def results(made):
    """Every kind of object that holds a result."""
    rows = [[at % 12, 1990 + at % 30, text] for at, text in enumerate(TEXTS[:120])]
    frame = pandas.DataFrame(rows, columns=["speaker", "year", "text"])
    how = {"column": "text", "unit": "speaker", "dim": 4}
    periods = how | {"by": "year", "period": 15}
    axis = {"low": ["cat", "dog"], "high": ["bus", "car"], "min_uses": 2}
    return made | {
        "stemmed": firth.train(TEXTS, dim=4, stem="english", social=True),
        "shrunk": firth.shrink(made["svd"]),
        "embedded": firth.embed(made["svd"], NEW_TEXTS[:2]),
        "concordance": firth.concordance(TEXTS, "cat", n=2),
        "comparison": firth.compare(frame, min_uses=5, **periods),
        "measurement": firth.measure(frame, words=["furry", "fast"], **axis, **periods),
        "regression": firth.regress(frame, "the", "year", **how),
        "senses": firth.senses(frame, "and", senses=2, **periods),
    }


def contents_of(result):
    """What a result holds, as JSON would give it."""
    if isinstance(result, firth.Counts | firth.Table):
        return [result.words, result.matrix.toarray()[:3].tolist()]
    if isinstance(result, firth.Model):
        return [result.vectors[:3].tolist(), result.similarity("cat", "bus"), len(result)]
    if isinstance(result, firth.Index):
        return [result.ids, result.search("cat", 2)]
    if isinstance(result, firth.DocumentVectors):
        return [result.ids, result.vectors.tolist()]
    if isinstance(result, firth.Comparison):
        first = min(result.words)
        return [sorted(result.words), result.size(first.word), result.evidence(first.word, 2)]
    if isinstance(result, firth.Measurement):
        uses = result.to_pandas("uses")[["word", "group", "unit", "lean"]].to_numpy().tolist()
        return [result.scores, result.differences, result.trends, result.seeds, uses]
    if isinstance(result, firth.Regression):
        return [result.effects, result.lines, result.unit]
    if isinstance(result, firth.Senses):
        return [result.senses, result.shares, result.uses[:5]]
    return list(result)


def record_results(folder, made):
    for name, result in results(made).items():
        (folder / f"result-{name}.pickle").write_bytes(pickle.dumps(result))
        (folder / f"result-{name}.json").write_text(json.dumps(contents_of(result)) + "\n")


if __name__ == "__main__":
    warnings.simplefilter("ignore", firth.FirthWarning)
    record(Path(sys.argv[1]).resolve())
