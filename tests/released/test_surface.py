"""A program written against a release keeps working. Anything may be added.

Nothing may be taken or changed, except as the changelog says and the tables here repeat.
"""

import json
from inspect import Parameter
from pathlib import Path

import pytest

import firth
import surface
from firth.cli.main import program
from firth.settings import Counting
from surface import TEXTS

pytestmark = pytest.mark.filterwarnings("ignore::firth.FirthWarning")
RECORDS = sorted((Path(__file__).parent.parent / "saved").glob("*/surface.json"))

# These options had no effect.
REMOVED = {
    **dict.fromkeys(["count_documents", "index", "embed", "preview"], ("sentences",)),
    "stability": ("keep_rare",),
    "concordance": set(Counting.options()) - {"window", "sides", "baskets"},
}


@pytest.fixture(scope="module", params=RECORDS, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text())


@pytest.fixture(scope="module")
def made():
    return surface.objects()


def test_names_classes_and_tuples(released):
    assert set(released["names"]) <= set(firth.__all__)
    for name, bases in released["bases"].items():
        assert set(bases) <= {base.__name__ for base in surface.named(name).__mro__}
    for name, fields in released["tuples"].items():
        assert list(surface.named(name)._fields) == fields


def test_parameters_keep_their_names_places_and_defaults(released):
    for name, before in released["signatures"].items():
        now = surface.parameters(surface.named(name))
        positional = [key for key, each in before.items() if each["kind"] != "KEYWORD_ONLY"]
        assert list(now)[: len(positional)] == positional, name
        if before.get("documents", {}).get("default") == "'line'":
            before["documents"]["default"] = "'auto'"
        for key, each in before.items():
            # A required parameter may gain a default.
            free = each["default"] == repr(Parameter.empty)
            assert now[key] == each | ({"default": now[key]["default"]} if free else {}), name
        added = [each for key, each in now.items() if key not in before]
        assert all(each["default"] != repr(Parameter.empty) for each in added), name


def test_every_keyword_is_still_taken(released, made, tmp_path):
    """Each is given its textbook value, or one that any function with that keyword takes."""
    values = {name: v for each in released["stage settings"].values() for name, v in each.items()}
    values |= {"dim": 4, "epochs": 1, "recipe": "tuned", "checkpoint": tmp_path / "run"}
    values |= {"subwords": False, "subword_weight": 3, "min_n": 3, "max_n": 6, "presence": False}
    values |= {"min_df": 1, "max_df": 1.0, "scheme": "tfidf", "unit_length": True, "k1": 1.2}
    values |= {"b": 0.75, "min_uses": 20, "permutations": 200, "checkpoint_every": 1}
    few = TEXTS[:60]
    calls = {
        "train": lambda **options: firth.train(few, **options),
        "count": lambda **options: firth.count(few, **options),
        "ppmi": lambda **options: firth.ppmi(made["counts"], **options),
        "pmi": lambda **options: firth.pmi(made["counts"], **options),
        "soft_pmi": lambda **options: firth.soft_pmi(made["counts"], **options),
        "svd": lambda **options: firth.svd(made["table"], **options),
        "glove": lambda **options: firth.glove(made["counts"], **options),
        "merge": lambda **options: firth.merge([made["counts"]] * 2, **options),
        "update": lambda **options: firth.update(made["glove"], few, **options),
        "index": lambda **options: firth.index(few, **options),
        "count_documents": lambda **options: firth.count_documents(few, **options),
        "tfidf": lambda **options: firth.tfidf([[1, 0], [1, 2]], **options),
        "embed": lambda **options: firth.embed(made["index"], few, **options),
        "preview": lambda **options: firth.preview(few, **options),
        "concordance": lambda **options: firth.concordance(few, "cat", **options),
        "compare": lambda **options: firth.compare(TEXTS[::2], TEXTS[1::2], **options),
        "stability": lambda **options: firth.stability(few, "the", samples=2, **options),
    }
    keywords = released["keywords"]
    for name, taken in keywords.items():
        taken = [key for key in taken if key not in REMOVED.get(name, ())]
        if "method" not in taken:
            assert calls[name](**{key: values.get(key) for key in taken}), name
            continue
        of_svd = {*keywords["svd"], *keywords["ppmi"], "measure", "subwords", "subword_weight"}
        of_svd |= {"min_n", "max_n"}
        of_glove = set(keywords["glove"])
        for method, others in (("svd", of_glove - of_svd), ("glove", of_svd - of_glove)):
            options = {key: values.get(key) for key in taken if key not in others}
            assert calls[name](**options | {"method": method}), name


def test_the_stages_keep_their_defaults(released, made):
    for kind, settings in released["stage settings"].items():
        assert (settings | {"documents": "auto"}).items() <= made[kind].settings.items()


def test_attributes_keep_their_types(released, made):
    for kind, attributes in released["attributes"].items():
        found = {name: surface.kinds_of(getattr(made[kind], name)) for name in attributes}
        assert found == attributes


def test_commands_keep_their_arguments_and_flags(released):
    now = surface.flags(program)
    for name, command in released["commands"].items():
        assert now[name]["arguments"][: len(command["arguments"])] == command["arguments"], name
        for flag, (values, repeats, choices) in command["flags"].items():
            if flag[2:].replace("-", "_") in REMOVED.get(name.split()[-1], ()):
                continue
            takes, may_repeat, offered = now[name]["flags"][flag]
            assert (takes, may_repeat or not repeats) == (values, True), (name, flag)
            assert set(choices) <= set(offered or choices), (name, flag)


def test_json_keeps_its_fields(released):
    now = surface.json_fields()
    for line, fields in released["json"].items():
        assert set(fields) <= set(now[line]), line


def test_the_explorer_keeps_its_addresses(released):
    from firth.explorer.server import PAGES

    assert set(released["routes"]) <= {f"/{page}" for page in PAGES}
