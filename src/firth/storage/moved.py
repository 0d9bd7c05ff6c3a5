"""A pickle names the module of each class. These are the names that earlier releases wrote."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# An old name of a public class leads to `firth` itself, which always knows where that class is.
# A module that also had other classes leads first to the module that has those now.
_PUBLIC = """
    comparison comparison.evidence comparison.groups comparison.result previewing progress
    resampling analysis analysis.axes analysis.change analysis.comparison
    analysis.regress analysis.stability evaluation.retrieval models.index
""".split()  # noqa: SIM905
_MOVED = {
    **{f"firth.{name}": "firth" for name in _PUBLIC},
    **{
        f"firth.{name}": f"firth.data.{name}"
        for name in ("counts", "sparse", "table", "tokenizer", "vocabulary")
    },
    "firth.answers": "firth.results.contract",
    "firth.data.answers": "firth.results.contract",
    "firth.weighting.terms": "firth.weighting.tfidf",
    "firth.analysis.evidence": "firth.studies.evidence",
    "firth.analysis.groups": "firth.studies.corpus.groups",
    "firth.analysis.measurement": "firth.studies.measure.result",
    "firth.analysis.senses": "firth.studies.senses.result",
    "firth.analysis.uses": "firth.studies.corpus.uses",
}


class MovedModules:
    """An import hook. It is asked last, and answers an old name with a view of the new module."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        home, public = import_module(_MOVED[module.__name__]), import_module("firth")
        vars(module)["__getattr__"] = lambda name: getattr(
            home if hasattr(home, name) else public, name
        )
